"""``auto=True`` against an expert's scikit-learn recipe, the default model, and chance."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

import mlfs_weka as mw
from benchmarks._harness import Figure, data
from benchmarks._peers import TUNED_COSTS, Pooled, expert_recipe, of_estimator, pooled

# The least micro and macro F.
TEXT = {
    "medical/medical.arff": (0.815, 0.46),
    "enron/enron.arff": (0.605, 0.25),
    "bibtex/bibtex.arff": (0.505, 0.42),
    "slashdot/SLASHDOT-F.arff": (0.585, 0.41),
}
OTHER = (
    "flat/emotions/emotions.arff",
    "flat/yeast/yeast.arff",
    "flat/scene/scene-*.arff",
    "hierarchical/eisen_FUN/*.arff",
    "hierarchical/enron_corr/*.arff",
)


def run() -> Iterator[Figure]:
    for path, (micro, macro) in TEXT.items():
        name, loaded = path.split("/")[0], mw.load(data(f"flat/{path}"))
        recipe = pooled(expert_recipe, loaded.X, loaded.Y)
        tuned = pooled(partial(expert_recipe, costs=TUNED_COSTS), loaded.X, loaded.Y)
        for_micro, kept = _auto(loaded, "micro_f1")
        for_macro, _ = _auto(loaded, "macro_f1")
        yield Figure(f"{name}: micro F", for_micro.micro, f"recipe: {recipe}", at_least=micro)
        lead = for_micro.micro - tuned.micro
        yield Figure(f"{name}: micro F above the recipe with a tuned C", lead, str(tuned), 0)
        yield Figure(f"{name}: macro F", for_macro.macro, at_least=macro)
        slowest = max(for_micro.seconds, for_macro.seconds)
        detail = f"{for_micro.seconds:.1f} s and {for_macro.seconds:.1f} s"
        yield Figure(f"{name}: time over the recipe's", slowest / recipe.seconds, detail, at_most=1)
        yield Figure(f"{name}: features a label keeps", kept, f"of {loaded.X.shape[1]}")
    for pattern in OTHER:
        loaded = mw.load(*sorted(data("").glob(pattern)))
        default = pooled(
            of_estimator(
                mw.LocalFeatureSelectionLCN(hierarchy=loaded.hierarchy, learner="logistic")
            ),
            loaded.X,
            loaded.Y,
        )
        for aim in "micro", "macro":
            ours, theirs = getattr(_auto(loaded, f"{aim}_f1")[0], aim), getattr(default, aim)
            title = f"{pattern.split('/')[1]}: {aim} F above the default's"
            yield Figure(title, ours - theirs, f"{ours:.3f} against {theirs:.3f}", at_least=0)
    yield _shuffled(mw.load(data("flat/enron/enron.arff")))


def _auto(loaded: mw.Dataset, aim: str) -> tuple[Pooled, float]:
    """Return the scores, and the mean number of features that a label kept in the last fold."""
    model = mw.LocalFeatureSelectionLCN(hierarchy=loaded.hierarchy, auto=True, optimize=aim)
    return pooled(of_estimator(model), loaded.X, loaded.Y), model.choices_.k.mean()


def _shuffled(loaded: mw.Dataset) -> Figure:
    Y = np.random.default_rng(0).permutation(loaded.Y)
    ours = pooled(of_estimator(mw.LocalFeatureSelectionBR(auto=True)), loaded.X, Y).micro
    chance = pooled(_best_constant, loaded.X, Y).micro
    # A margin for the noise of 1,702 rows.
    return Figure(
        "shuffled enron: micro F above chance",
        ours - chance,
        f"{ours:.3f} against {chance:.3f}",
        at_most=0.005,
    )


def _best_constant(X: Any, Y: np.ndarray, test: Any) -> np.ndarray:
    """Give every row the commonest labels, as many as are best for micro F in training."""
    counts = np.sort(Y.sum(axis=0))[::-1]
    f = counts.cumsum() / (counts.sum() + len(Y) * np.arange(1, len(counts) + 1))
    return np.tile(Y.sum(axis=0) >= counts[f.argmax()], (test.shape[0], 1))
