"""``--auto`` on raw text: its accuracy, calibration and size. ``text_peer`` gives the time."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_union

import mlfs_weka as mw
from benchmarks._harness import MLFS, Figure, data, process

# The least micro and macro F.
TARGETS = {"duee": (0.925, 0.91), "reuters": (0.885, 0.58), "goemotions": (0.585, 0.49)}


@dataclass(frozen=True)
class Texts:
    """A set's texts and 0/1 labels, for the labels of its training file."""

    train_file: Path
    train: list[str]
    Y: pd.DataFrame
    test: list[str]
    truth: pd.DataFrame

    @classmethod
    def read(cls, name: str) -> "Texts":
        files = [data(f"text/{name}-{part}.csv.gz") for part in ("train", "test")]
        train, test = (pd.read_csv(file, dtype=str, keep_default_na=False) for file in files)
        Y = train.tags.str.get_dummies(";")
        truth = test.tags.str.get_dummies(";").reindex(columns=Y.columns, fill_value=0)
        return cls(files[0], list(train.text), Y, list(test.text), truth)

    def f(self, said: Any, average: str) -> float:
        return float(f1_score(self.truth, said, average=average, zero_division=0))


def run() -> Iterator[Figure]:
    for name in TARGETS:
        yield from figures(name)


def figures(name: str) -> Iterator[Figure]:
    texts = Texts.read(name)
    for average, least in zip(("micro", "macro"), TARGETS[name], strict=True):
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder) / "model.mlfs"
            elapsed = train(texts, model, "--optimize", f"{average}_f1")
            tagger, weights = mw.Tagger.load(model), mw.load_model(model).choices_.k.sum()
        order = [tagger.labels.index(label) for label in texts.Y.columns]
        f = texts.f(tagger.probabilities(texts.test)[:, order] >= 0.5, average)
        yield Figure(f"{name}: {average} F", f, f"trained in {elapsed:.0f} s", at_least=least)
    probabilities = tagger.probabilities(texts.test, calibrated=True)[:, order]
    error = _calibration_error(probabilities, texts.truth.to_numpy())
    yield Figure(f"{name}: expected calibration error", error, at_most=0.03)
    theirs = peer_features().fit_transform(texts.train).shape[1] * texts.Y.shape[1]
    detail = f"{weights:,} against {theirs:,}"
    yield Figure(f"{name}: weights over the peer's", weights / theirs, detail, at_most=0.1)


def train(texts: Texts, model: Path, *options: object) -> float:
    """Return the seconds of the whole command."""
    reading = ("--text", "text", "--label-list", "tags")
    command = ("train", texts.train_file, *reading, "--auto", "--model", model, *options)
    return process(MLFS, *command).seconds


def peer_features() -> Any:
    """Words, their pairs, and runs of one to four characters, each weighted by tf-idf."""
    shared = {"min_df": 2, "sublinear_tf": True}
    return make_union(
        TfidfVectorizer(ngram_range=(1, 2), **shared),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4), **shared),
    )


def _calibration_error(probabilities: np.ndarray, truth: np.ndarray) -> float:
    """Over ten equal bins, of the cells that are given 0.1 or more."""
    likely = probabilities >= 0.1
    bins = np.minimum(9, (10 * probabilities[likely]).astype(int))
    gaps = np.bincount(bins, probabilities[likely] - truth[likely])
    return float(np.abs(gaps).sum() / likely.sum())
