"""Pooled average precision on hierarchies, against published figures and label frequencies."""

from collections.abc import Iterator

import numpy as np
from sklearn.metrics import average_precision_score

import mlfs_weka as mw
from benchmarks._harness import Figure, data

# From secondary copies of the tables of Schietgat et al. (2010) and of later papers.
CLUS_ENS = {
    "eisen_FUN": 0.286,
    "cellcycle_FUN": 0.227,
    "derisi_FUN": 0.187,
    "gasch2_FUN": 0.231,
    "enron_corr": 0.696,
}
OTHER = ("church_FUN", "pheno_FUN", "pheno_GO", "ImCLEF07A")


def run() -> Iterator[Figure]:
    leads = []
    for name in (*CLUS_ENS, *OTHER):
        frequencies, plain, aimed = precisions(name)
        detail = f"{plain:.3f} against {frequencies:.3f}"
        yield Figure(f"{name}: auto above frequencies", plain - frequencies, detail, at_least=1e-3)
        least = round(CLUS_ENS[name] - 0.01, 3) if name in CLUS_ENS else None
        yield Figure(f"{name}: with optimize=micro_auprc", aimed, at_least=least)
        leads += [aimed - CLUS_ENS[name]] if name in CLUS_ENS else []
    yield Figure("mean lead over Clus-Ens", float(np.mean(leads)), at_least=0.01)


def precisions(name: str) -> list[float]:
    """Score the test file by frequencies, by plain ``auto``, and by ``auto`` with this aim."""
    files = sorted(data(f"hierarchical/{name}").glob("*.arff"))
    (test_file,) = (file for file in files if "test" in file.name.lower())
    train, test = mw.load([file for file in files if file != test_file]), mw.load(test_file)
    scores = [np.tile(train.Y.mean(axis=0), (len(test.Y), 1))]
    for aim in "micro_f1", "micro_auprc":
        model = mw.LocalFeatureSelectionLCN(auto=True, optimize=aim).fit(train)
        scores.append(model.predict_proba(test))
    return [average_precision_score(test.Y.ravel(), own.ravel()) for own in scores]
