"""Ranking many labels: published splits, and 35,116 library subjects against Omikuji."""

import json
import sys
import tempfile
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import mlfs_weka as mw
from benchmarks._harness import MLFS, ROOT, Figure, data, process

PUBLISHED_P_AT_1 = {
    "bibtex": "62.6 (one-versus-all) and 65.1 (SLEEC)",
    "delicious": "67.4 (Parabel) and 69.6 (FastXML)",
}
# MULAN's file holds the training rows first, and then the 3,185 test rows.
DELICIOUS_TRAINING_ROWS = 12_920
PEER = ROOT / "benchmarks/programs/label_trees.py"


def run() -> Iterator[Figure]:
    for name in PUBLISHED_P_AT_1:
        yield from published_split(name)
    yield from library_records(data("text/tib-train.csv.gz"), data("text/tib-dev.csv.gz"))


def published_split(name: str) -> Iterator[Figure]:
    X, Y, test, truth = _split(name)
    for options in {"budget": 100}, {"auto": True}:
        model = mw.LocalFeatureSelectionBR(**options).fit(X, Y)
        best = np.argsort(-model.predict_proba(test), axis=1, kind="stable")[:, :5]
        hits = np.take_along_axis(truth, best, axis=1)
        detail = (
            f"P@3 {100 * hits[:, :3].mean():.1f}, P@5 {100 * hits.mean():.1f};"
            f" published P@1: {PUBLISHED_P_AT_1[name]}"
        )
        yield Figure(f"{name}, {options}: P@1", 100 * hits[:, 0].mean(), detail)


def _split(name: str) -> tuple[Any, np.ndarray, Any, np.ndarray]:
    if name == "delicious":
        whole, n = mw.load(data("flat/delicious/delicious.arff")), DELICIOUS_TRAINING_ROWS
        return whole.X[:n], whole.Y[:n], whole.X[n:], whole.Y[n:]
    train, test = (
        mw.load(data(f"flat/{name}/{name}-{part}.arff"), labels=data(f"flat/{name}/{name}.xml"))
        for part in ("train", "test")
    )
    return train.X, train.Y, test.X, test.Y


def library_records(train: Path, test: Path) -> Iterator[Figure]:
    """Run both tools from the CSV files to each row's five best tags, on two threads."""
    truth = pd.read_csv(test, dtype=str, keep_default_na=False).tags.str.split(";").map(set)
    with tempfile.TemporaryDirectory() as folder:
        model, trees = Path(folder, "subjects.mlfs"), Path(folder, "trees")
        common = "--model", model, "--threads", 2, "--quiet"
        columns = "--text", "text", "--label-list", "tags"
        trained = process(MLFS, "train", train, *columns, "--budget", 100, *common)
        predicted = process(MLFS, "predict", test, "--top", 5, "--format", "json", *common)
        peer = process(sys.executable, PEER, train, test, trees)
        size = model.stat().st_size / 1e6
        peer_size = sum(file.stat().st_size for file in trees.iterdir()) / 1e6
    first, ndcg = ranking_measures(best_five(predicted.stdout), truth)
    # Omikuji logs to the same stream.
    peer_first, peer_ndcg = ranking_measures(json.loads(peer.stdout.splitlines()[-1]), truth)
    detail = f"P@1 {first:.3f}; Omikuji: P@1 {peer_first:.3f}"
    yield Figure("library records: nDCG@5", ndcg, detail, at_least=round(peer_ndcg, 4))
    ratio = (trained.seconds + predicted.seconds) / peer.seconds
    detail = f"{trained.seconds:.0f} + {predicted.seconds:.0f} s against {peer.seconds:.0f} s"
    yield Figure("library records: time over Omikuji's", ratio, detail, at_most=0.5)
    detail = f"{size:.0f} MB against {peer_size:.0f} MB"
    yield Figure("library records: file over Omikuji's", size / peer_size, detail, at_most=0.1)
    peak = max(trained.peak_megabytes, predicted.peak_megabytes)
    detail = f"Omikuji: {peer.peak_megabytes:.0f} MB"
    yield Figure("library records: peak MB", peak, detail, at_most=4000)


def best_five(printed: str) -> list[list[str]]:
    """Return each row's tags from the JSON lines of ``predict --top 5``."""
    return [[one["label"] for one in json.loads(line)["top"]] for line in printed.splitlines()]


def ranking_measures(
    ranked: Sequence[Sequence[str]], truth: Collection[set[str]]
) -> tuple[float, float]:
    """Return P@1 and nDCG@5. A true tag that training never saw counts as missed."""
    discounts = 1 / np.log2(2 + np.arange(5))
    firsts, gains = [], []
    for best, tags in zip(ranked, truth, strict=True):
        hits = np.array([tag in tags for tag in best])
        firsts.append(hits[:1].sum())
        gains.append(discounts[: len(hits)] @ hits / discounts[: len(tags)].sum())
    return float(np.mean(firsts)), float(np.mean(gains))
