"""``select`` with no option: what it finds of known causes beside abess, and what it costs."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import pairwise

import numpy as np
import pandas as pd

import mlfs_weka as mw
from benchmarks._harness import Figure, data
from benchmarks._known_causes import KINDS, Draw, shared_causes

DRAWS, DRAWS_FOR_THE_TARGET = 3, 10
PUBLIC = {
    "flat/scene/scene-train.arff": {},
    "flat/yeast/yeast.arff": {},
    "flat/enron/enron.arff": {},
    "flat/bibtex/bibtex-train.arff": {},
    "tables/pbmc3k.csv.gz": {"labels": "-8"},
    "text/goemotions-train.csv.gz": {"text": "text", "label_list": "tags"},
}


class Tally:
    """Lists held against the truth, summed over draws."""

    def __init__(self) -> None:
        self.right = self.listed = self.causes = self.draws = self.clean_draws = 0

    def add(self, lists: Mapping[str, Sequence[str]], draw: Draw) -> None:
        self.right += sum(len(own & set(lists[label])) for label, own in draw.causes.items())
        self.listed += sum(map(len, lists.values()))
        self.causes += sum(map(len, draw.causes.values()))
        self.draws += 1
        self.clean_draws += not any(lists[label] for label, own in draw.causes.items() if not own)

    def shares(self) -> dict[str, float]:
        return {
            "recall": self.right / self.causes,
            "precision": self.right / max(1, self.listed),
            "draws with nothing for noise": self.clean_draws / self.draws,
        }


def run() -> Iterator[Figure]:
    claims: list[tuple[float, bool]] = []
    for kind in KINDS:
        held = kind is shared_causes
        ours, peer = Tally(), Tally()
        for seed in range(DRAWS_FOR_THE_TARGET if held else DRAWS):
            draw = kind(np.random.default_rng(seed))
            lists = mw.select(draw.X, draw.Y, groups=draw.groups)
            ours.add(lists, draw)
            peer.add(_abess(draw), draw)
            rows = lists.table.itertuples()
            claims += [(row.certainty, row.feature in draw.causes[row.label]) for row in rows]
        for (name, share), least in zip(ours.shares().items(), (0.95, 0.95, 0.9), strict=True):
            detail = f"abess {peer.shares()[name]:.3f}"
            yield Figure(f"{kind.__name__}, {name}", share, detail, least if held else None)
    yield from _calibration(*np.array(claims).T)
    for file, options in PUBLIC.items():
        yield _cost(mw.load(data(file), **options), file)


def _abess(draw: Draw) -> dict[str, list[str]]:
    """Best subsets by extended BIC, on standardised columns with a dummy for each category."""
    import abess

    X = pd.get_dummies(draw.X, prefix_sep="=", dtype=float)
    X = X.loc[:, X.std() > 0]
    Z = ((X - X.mean()) / X.std()).fillna(0).to_numpy()
    names = X.columns.str.split("=").str[0]
    model = abess.LogisticRegression(support_size=range(16), ic_type="ebic")
    return {
        label: list(names[model.fit(Z, y.to_numpy()).coef_ != 0].unique())
        for label, y in draw.Y.items()
    }


def _calibration(certainties: np.ndarray, right: np.ndarray) -> Iterator[Figure]:
    for low, high in pairwise([0, 0.7, 0.9, 0.99, 1]):
        own = (low < certainties) & (certainties <= high)
        detail = f"of {own.sum()}, whose mean certainty is {certainties[own].mean():.3f}"
        yield Figure(f"true causes at a certainty of {low} to {high}", right[own].mean(), detail)


def _cost(rows: mw.Dataset, name: str) -> Figure:
    fit = _cpu_seconds(lambda: mw.LocalFeatureSelectionBR().fit(rows))
    select = _cpu_seconds(lambda: mw.select(rows))
    detail = f"{select:.1f} s against {fit:.1f} s of CPU"
    return Figure(f"{name}, select in default fits", select / fit, detail, at_most=10)


def _cpu_seconds(work: Callable[[], object]) -> float:
    """Return the lesser of two runs, which leaves out most of Java's compiling."""
    times = []
    for _ in range(2):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)
