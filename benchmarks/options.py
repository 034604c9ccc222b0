"""What chains, decision rules, balancing and the aggregations do to micro and macro F."""

from collections.abc import Iterator

import mlfs_weka as mw
from benchmarks._harness import Figure, data
from benchmarks._peers import of_estimator, pooled

SETS = "medical/medical.arff", "enron/enron.arff", "slashdot/SLASHDOT-F.arff", "yeast/yeast.arff"


def run() -> Iterator[Figure]:
    for path in SETS:
        loaded = mw.load(data(f"flat/{path}"))
        top = f"top:{round(loaded.Y.sum(axis=1).mean())}"
        models = {
            "plain": mw.LocalFeatureSelectionBR(learner="logistic"),
            "chain": mw.LocalFeatureSelectionChain(),
            "metalabeler": mw.LocalFeatureSelectionBR(learner="logistic", decide="metalabeler"),
            top: mw.LocalFeatureSelectionBR(learner="logistic", decide=top),
            "balanced": mw.LocalFeatureSelectionBR(balanced=True),
        }
        for name in "mean", "max", "coverage":
            models[f"global {name}"] = mw.GlobalFeatureSelectionBR(
                learner="logistic", aggregation=name
            )
        for name, model in models.items():
            result = pooled(of_estimator(model), loaded.X, loaded.Y)
            yield Figure(f"{path.split('/')[0]}, {name}: micro F", result.micro, str(result))
