"""The tagger's speed beside scikit-learn pipelines, and its agreement with Java."""

import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

import mlfs_weka as mw
from benchmarks._harness import MLFS, Figure, data, process, seconds

SETS = ("goemotions", "reuters", "duee")
SINGLE_ROWS = 200
COLD = "import sys; from mlfs_weka import Tagger; Tagger.load(sys.argv[1]).tags([sys.argv[2]])"


def run() -> Iterator[Figure]:
    for name in SETS:
        yield from figures(name)


def figures(name: str) -> Iterator[Figure]:
    train, test = (data(f"text/{name}-{part}.csv.gz") for part in ("train", "test"))
    texts = list(pd.read_csv(test, keep_default_na=False).text)
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model.mlfs"
        reading = ("--text", "text", "--label-list", "tags")
        process(MLFS, "train", train, *reading, "--budget", 100, "--model", model)
        yield _agreement(name, model, test, texts)
        yield _cold_start(name, model, texts[0])
        for kind, peer in _pipelines(train, unspaced=name == "duee").items():
            yield from _speeds(f"{name}, against tf-idf of {kind}", model, peer, texts)


def _agreement(name: str, model: Path, test: Path, texts: list[str]) -> Figure:
    out = model.with_name("said.jsonl")
    process(MLFS, "predict", test, "--model", model, "--out", out)
    said = pd.read_json(out, lines=True).tags
    wrong = sum(a != b for a, b in zip(mw.Tagger.load(model).tags(texts), said, strict=True))
    return Figure(f"{name}, rows tagged otherwise than in Java", wrong, f"of {len(texts)}", None, 0)


def _cold_start(name: str, model: Path, text: str) -> Figure:
    commands = [("-c", COLD, model, text), ("-c", "import numpy")]
    runs = [[process(sys.executable, *words).seconds for words in commands] for _ in range(9)]
    ours, numpy = map(statistics.median, zip(*runs, strict=True))
    detail = f"{ours * 1000:.0f} ms against {numpy * 1000:.0f} ms"
    return Figure(f"{name}, a cold answer over import numpy", ours / numpy, detail, at_most=2)


def _pipelines(train: Path, unspaced: bool) -> dict[str, Any]:
    """Return the quickest usual pipeline, and the one that is about as accurate as the tagger."""
    table = pd.read_csv(train, dtype=str, keep_default_na=False)
    words = TfidfVectorizer(analyzer="char", ngram_range=(1, 2)) if unspaced else TfidfVectorizer()
    both = make_union(
        TfidfVectorizer(ngram_range=(1, 2), min_df=2),
        TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4), min_df=2),
    )
    return {
        kind: make_pipeline(features, OneVsRestClassifier(LinearSVC(C=0.3, tol=1, dual=True))).fit(
            table.text, table.tags.str.get_dummies(";").to_numpy()
        )
        for kind, features in {"words": words, "words, pairs and characters": both}.items()
    }


def _speeds(name: str, model: Path, peer: Any, texts: list[str]) -> Iterator[Figure]:
    def one_by_one(predict: Callable[[list[str]], object]) -> float:
        return seconds(lambda: [predict([text]) for text in texts[:SINGLE_ROWS]]) / SINGLE_ROWS

    def at_once(predict: Callable[[list[str]], object]) -> float:
        return seconds(lambda: predict(texts))

    tagger = mw.Tagger.load(model)
    for what, timed, bound in ("one row", one_by_one, 0.1), ("a batch", at_once, 1):
        runs = [(timed(tagger.tags), timed(peer.predict)) for _ in range(5)]
        ours, theirs = map(statistics.median, zip(*runs, strict=True))
        detail = f"{ours * 1000:.3f} ms against {theirs * 1000:.3f} ms"
        yield Figure(f"{name}, {what}'s share of the time", ours / theirs, detail, at_most=bound)
