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
C_HMCNN = {
    "eisen_FUN": 0.306,
    "cellcycle_FUN": 0.255,
    "derisi_FUN": 0.195,
    "gasch2_FUN": 0.258,
}
OTHER = ("church_FUN", "pheno_FUN", "pheno_GO", "ImCLEF07A")


def run() -> Iterator[Figure]:
    found = {}
    for name in (*CLUS_ENS, *OTHER):
        frequencies, found[name] = precisions(name)
        least = CLUS_ENS[name] - 0.01 if name in CLUS_ENS else frequencies + 0.001
        yield Figure(name, found[name], f"frequencies have {frequencies:.3f}", at_least=least)
    for title, published, least in ("Clus-Ens", CLUS_ENS, 0.01), ("C-HMCNN", C_HMCNN, -0.009):
        lead = np.mean([found[name] - theirs for name, theirs in published.items()])
        yield Figure(f"mean lead over {title}", float(lead), at_least=least)


def precisions(name: str) -> list[float]:
    """Score the test file by the labels' frequencies, and by the default model."""
    files = sorted(data(f"hierarchical/{name}").glob("*.arff"))
    (test_file,) = (file for file in files if "test" in file.name.lower())
    train, test = mw.load([file for file in files if file != test_file]), mw.load(test_file)
    frequencies = np.tile(train.Y.mean(axis=0), (len(test.Y), 1))
    ours = mw.LocalFeatureSelectionLCN().fit(train).predict_proba(test)
    return [average_precision_score(test.Y.ravel(), own.ravel()) for own in (frequencies, ours)]
