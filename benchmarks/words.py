"""The default model on columns of words, against an expert's scikit-learn recipe and chance."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

import mlfs_weka as mw
from benchmarks._harness import Figure, data
from benchmarks._peers import TUNED_COSTS, Pooled, expert_recipe, of_estimator, pooled

# The least micro F.
TARGETS = {
    "enron/enron.arff": 0.618,
    "medical/medical.arff": 0.835,
    "bibtex/bibtex.arff": 0.513,
    "slashdot/SLASHDOT-F.arff": 0.604,
}


def run() -> Iterator[Figure]:
    yield _shuffled(mw.load(data("flat/enron/enron.arff")))
    for path, least in TARGETS.items():
        name, loaded = path.split("/")[0], mw.load(data(f"flat/{path}"))
        recipe = pooled(expert_recipe, loaded.X, loaded.Y)
        tuned = pooled(partial(expert_recipe, costs=TUNED_COSTS), loaded.X, loaded.Y)
        ours = _default(loaded.X, loaded.Y)
        detail = f"{ours}; the recipe: {recipe}; with a tuned C: {tuned}"
        yield Figure(
            f"{name}: micro F", ours.micro, detail, at_least=max(least, recipe.micro, tuned.micro)
        )
        detail = f"{ours.cpu_seconds:.1f} s against {recipe.cpu_seconds:.1f} s"
        ratio = ours.cpu_seconds / recipe.cpu_seconds
        yield Figure(f"{name}: CPU time over the recipe's", ratio, detail, at_most=1 / 3)
        for_macro = _default(loaded.X, loaded.Y, optimize="macro_f1")
        yield Figure(f"{name}: macro F when aimed at", for_macro.macro, at_least=recipe.macro)


def _default(X: Any, Y: np.ndarray, **options: Any) -> Pooled:
    return pooled(of_estimator(mw.LocalFeatureSelectionBR(n_jobs=1, **options)), X, Y)


def _shuffled(loaded: mw.Dataset) -> Figure:
    Y = np.random.default_rng(0).permutation(loaded.Y)
    ours, chance = _default(loaded.X, Y).micro, pooled(_best_constant, loaded.X, Y).micro
    # A margin for the noise of 1,702 rows.
    detail = f"{ours:.3f} against {chance:.3f}"
    return Figure("shuffled enron: micro F above chance", ours - chance, detail, at_most=0.005)


def _best_constant(X: Any, Y: np.ndarray, test: Any) -> np.ndarray:
    """Give every row the commonest labels, as many as are best for micro F in training."""
    counts = np.sort(Y.sum(axis=0))[::-1]
    f = counts.cumsum() / (counts.sum() + len(Y) * np.arange(1, len(counts) + 1))
    return np.tile(Y.sum(axis=0) >= counts[f.argmax()], (test.shape[0], 1))
