"""The first day of a tagger: few rows, the labels' names, and a column of embeddings."""

import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

import mlfs_weka as mw
from benchmarks._harness import MLFS, Figure, data, process
from benchmarks.many_labels import best_five, ranking_measures

ENCODER = "Xenova/all-MiniLM-L6-v2"
TEST_ROWS = 1500


class Trial(NamedTuple):
    """A set, with the micro and macro F that names must reach, and that vectors must if more."""

    stem: str
    rows: int
    with_names: tuple[float, float]
    with_vectors: tuple[float, float] | None = None


TRIALS = [
    Trial("nlupp-banking-low", 104, (0.69, 0.70), (0.745, 0.74)),
    Trial("goemotions", 300, (0.45, 0.22)),
    Trial("reuters", 300, (0.79, 0.46)),
]


def run() -> Iterator[Figure]:
    encoder = Encoder()
    for trial in TRIALS:
        yield from few_rows(trial, encoder)
    yield from library_records()


class Encoder:
    """MiniLM's sentence vectors: the mean of the states of a text's first 128 tokens."""

    def __init__(self) -> None:
        import onnxruntime
        from huggingface_hub import hf_hub_download
        from tokenizers import Tokenizer

        self._tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(128)
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = 1
        weights = hf_hub_download(ENCODER, "onnx/model.onnx")
        self._session = onnxruntime.InferenceSession(weights, settings)

    def __call__(self, texts: Sequence[str]) -> list[np.ndarray]:
        return [self._vector(text) for text in texts]

    def _vector(self, text: str) -> np.ndarray:
        ids = np.array([self._tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        total = self._session.run(None, inputs)[0][0].sum(axis=0)
        return total / np.linalg.norm(total)


def few_rows(trial: Trial, encoder: Encoder) -> Iterator[Figure]:
    train, test = drawn(f"{trial.stem}-train", trial.rows), drawn(f"{trial.stem}-test", TEST_ROWS)
    tags = sorted({tag for own in (*train.tags, *test.tags) for tag in own})
    listed = pd.DataFrame({"tag": tags})

    def figures(name: str, found: Sequence[float], least: Sequence[float] = ()) -> Iterator[Figure]:
        for place, measure in enumerate(("micro F", "macro F")):
            bound = round(least[place], 4) if least else None
            yield Figure(f"{trial.stem}, {name}: {measure}", found[place], at_least=bound)

    def measured(columns: list[str], vocabulary: pd.DataFrame | None) -> tuple[float, float]:
        return f_measures(
            tagged(train[columns], train.tags, test[columns], vocabulary), test.tags, tags
        )

    codes = {tag: f"Q{place:04}" for place, tag in enumerate(tags)}
    coded, truth = ([[codes[tag] for tag in own] for own in part.tags] for part in (train, test))
    said = tagged(train[["text"]], coded, test[["text"]], None)
    yield from figures("codes for tags", f_measures(said, truth, list(codes.values())))
    yield from figures("no option", measured(["text"], None))
    named = measured(["text"], listed)
    yield from figures("the list of tags", named, trial.with_names)

    for part in train, test:
        part["vector"] = encoder(list(part.text))
    yield from figures("with the rows' vectors", measured(["text", "vector"], listed))
    listed["vector"] = encoder([re.sub("[_-]", " ", tag) for tag in tags])
    both = measured(["text", "vector"], listed)
    yield from figures("with the tags' vectors too", both, trial.with_vectors or named)


def drawn(stem: str, rows: int) -> pd.DataFrame:
    table = pd.read_csv(data(f"text/{stem}.csv.gz"), dtype=str, keep_default_na=False)
    table = table.sample(min(rows, len(table)), random_state=0).reset_index(drop=True)
    return table.assign(tags=[[tag for tag in own.split(";") if tag] for own in table.tags])


def tagged(
    X: pd.DataFrame, y: Sequence[list[str]], new: pd.DataFrame, vocabulary: pd.DataFrame | None
) -> list[list[str]]:
    rows = mw.load(X.assign(tags=list(y)), text="text", label_list="tags")
    return mw.LocalFeatureSelectionBR(vocabulary=vocabulary).fit(rows).predict_tags(new)


def f_measures(
    said: Sequence[list[str]], truth: Sequence[list[str]], tags: list[str]
) -> tuple[float, float]:
    """Return micro and macro F. A tag that is never true or predicted counts 0."""
    predicted, true = (np.array([np.isin(tags, own) for own in rows]) for rows in (said, truth))
    hits, claimed = (predicted & true).sum(axis=0), predicted.sum(axis=0) + true.sum(axis=0)
    return 2 * hits.sum() / claimed.sum(), float(np.mean(2 * hits / np.maximum(claimed, 1)))


def library_records() -> Iterator[Figure]:
    """The subjects' tags are codes, and their names come from a vocabulary."""
    test = data("text/tib-dev.csv.gz")
    truth = pd.read_csv(test, dtype=str, keep_default_na=False).tags.str.split(";").map(set)
    ndcgs, times = [], []
    for naming in [], ["--vocabulary", data("text/tib-labels.csv.gz")]:
        with tempfile.TemporaryDirectory() as folder:
            common = "--model", Path(folder, "subjects.mlfs"), "--threads", 2, "--quiet"
            columns = "--text", "text", "--label-list", "tags", "--budget", 100
            trained = process(
                MLFS, "train", data("text/tib-train.csv.gz"), *columns, *naming, *common
            )
            predicted = process(MLFS, "predict", test, "--top", 5, "--format", "json", *common)
        ndcgs.append(ranking_measures(best_five(predicted.stdout), truth)[1])
        times.append(trained.seconds + predicted.seconds)
    yield Figure(
        "library records with names: nDCG@5", ndcgs[1], f"{ndcgs[0]:.3f} without", at_least=0.52
    )
    detail = f"{times[1]:.0f} s against {times[0]:.0f} s"
    yield Figure(
        "library records: time with names over without", times[1] / times[0], detail, at_most=1.25
    )
