"""The default model on raw text, against a tuned scikit-learn tagger. Both use one thread."""

import time
from collections.abc import Iterator

import numpy as np

import mlfs_weka as mw
from benchmarks._harness import Figure
from benchmarks._texts import Texts, svm_tagger

# By set and training rows, the least micro F beside the peer's own.
TARGETS = {
    ("goemotions", 1500): 0.0,
    ("reuters", 1000): 0.0,
    ("duee", None): 0.937,
    ("reuters", None): 0.886,
    ("goemotions", None): 0.581,
}


def run() -> Iterator[Figure]:
    yield _steadiness(Texts.read("goemotions", 1500))
    for (name, rows), least in TARGETS.items():
        yield from figures(name, rows, least)


def figures(name: str, rows: int | None, least: float) -> Iterator[Figure]:
    texts, title = Texts.read(name, rows), f"{name}, {rows or 'all'} rows"
    start = time.process_time()
    model = mw.LocalFeatureSelectionBR(n_jobs=1).fit(texts.train, texts.Y)
    said = model.predict(texts.test)
    middle = time.process_time()
    peer = texts.f(svm_tagger(texts), "micro")
    ours, theirs = middle - start, time.process_time() - middle
    micro, estimate = texts.f(said, "micro"), (model.estimate_ or {})["value"]
    detail = f"the peer has {peer:.3f}; macro F {texts.f(said, 'macro'):.3f}"
    yield Figure(f"{title}: micro F", micro, detail, at_least=max(least, peer))
    yield Figure(f"{title}: estimate less test", estimate - micro, at_most=0.02)
    detail = f"{ours:.1f} s against {theirs:.1f} s"
    yield Figure(f"{title}: CPU time over the peer's", ours / theirs, detail, at_most=1 / 3)
    error = _calibration_error(np.asarray(model.predict_proba(texts.test)), texts.truth.to_numpy())
    yield Figure(f"{title}: expected calibration error", error, at_most=0.03)
    yield Figure(f"{title}: features a label keeps", model.choices_.k.mean())


def _steadiness(texts: Texts) -> Figure:
    """The share of test rows whose tags change when 1% to 2% of the training rows are left out."""
    rows, random = np.array(texts.train, object), np.random.default_rng(0)
    usual = mw.LocalFeatureSelectionBR().fit(texts.train, texts.Y).predict(texts.test)
    changed = []
    for share in np.linspace(0.01, 0.02, 5):
        kept = np.sort(random.permutation(len(rows))[round(share * len(rows)) :])
        model = mw.LocalFeatureSelectionBR().fit(list(rows[kept]), texts.Y.iloc[kept])
        changed.append(np.any(np.asarray(model.predict(texts.test) != usual), axis=1).mean())
    detail = ", ".join(f"{share:.3f}" for share in changed)
    return Figure("rows whose tags change", float(np.mean(changed)), detail, at_most=0.05)


def _calibration_error(probabilities: np.ndarray, truth: np.ndarray) -> float:
    """Over ten equal bins, of the cells that are given 0.1 or more."""
    likely = probabilities >= 0.1
    bins = np.minimum(9, (10 * probabilities[likely]).astype(int))
    gaps = np.bincount(bins, probabilities[likely] - truth[likely])
    return float(np.abs(gaps).sum() / likely.sum())
