"""What it costs to use the Java core from Python, and whether predicting streams, on bibtex."""

import statistics
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import jpype
import numpy as np
import pandas as pd
from scipy import sparse

import mlfs_weka as mw
from benchmarks._harness import JAR, Figure, data, process, seconds
from benchmarks._peers import chi2_by_product

BIBTEX = "flat/bibtex/bibtex.arff"
HEAPS = (32, 48, 64, 96, 128, 192, 256, 384, 512, 1024)
# Even the smaller input must fill several batches, or its heap would be that of a part of one.
COPIES = 3
PREDICT = """
import sys, scipy.sparse as sparse, mlfs_weka as mw
X = sparse.vstack([sparse.load_npz(sys.argv[2])] * int(sys.argv[3]))
assert len(mw.load_model(sys.argv[1]).predict(X)) == X.shape[0]
"""


def run() -> Iterator[Figure]:
    bibtex = mw.load(data(BIBTEX))
    yield _scoring(bibtex.X, bibtex.Y)
    yield _fitting(bibtex)
    yield _one_row()
    yield from _predicting(bibtex)


def _in_turns(first: Callable[[], object], second: Callable[[], object], runs: int) -> list[float]:
    """Return both median times, after as many runs again for Java's compiler."""
    pairs = [(seconds(first), seconds(second)) for _ in range(2 * runs)]
    return [statistics.median(times) for times in zip(*pairs[runs:], strict=True)]


def _scoring(X: Any, Y: np.ndarray) -> Figure:
    np.testing.assert_allclose(mw.score_features(X, Y, "chi2"), chi2_by_product(X, Y), atol=1e-8)
    ours, peer = _in_turns(
        lambda: mw.score_features(X, Y, "chi2"), lambda: chi2_by_product(X, Y), runs=25
    )
    detail = f"{ours * 1000:.1f} ms against {peer * 1000:.1f} ms"
    return Figure("score_features, times as fast as a sparse product", peer / ours, detail, 1)


def _fitting(bibtex: mw.Dataset) -> Figure:
    # The same JVM and so the same compiled code, but one call on data that is in Java already.
    trainer = jpype.JClass("mlfs.learning.Trainer")(jpype.JClass("mlfs.common.Options").DEFAULTS)
    loaded, job = bibtex._java.handle, jpype.JClass("mlfs.common.Job").silent
    python, java = _in_turns(
        lambda: mw.LocalFeatureSelectionBR(learner="logistic").fit(bibtex.X, bibtex.Y),
        lambda: trainer.train(loaded, job()),
        runs=5,
    )
    detail = f"{python:.2f} s against {java:.2f} s"
    return Figure("a fit from Python over the fit in Java", python / java, detail, at_most=1.2)


def _one_row() -> Figure:
    def predicting(words: int) -> Callable[[], object]:
        drawn = np.random.default_rng(0).integers(0, words, (5000, 150))
        texts = [" ".join(f"w{word}" for word in row) for row in drawn]
        model = mw.LocalFeatureSelectionBR(k=50, learner="logistic").fit(texts, drawn[:, :5] % 2)
        row = pd.DataFrame({"text": texts[:1]})
        return lambda: model.predict(row)

    many, few = _in_turns(predicting(165_000), predicting(1650), runs=200)
    detail = f"{many * 1000:.1f} ms for 165,000 generated words, {few * 1000:.1f} ms for 1,650"
    return Figure(
        "one row of a data frame, with 100 times the words", many / few, detail, at_most=2
    )


def _predicting(bibtex: mw.Dataset) -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        model, matrix, arff = (Path(folder, name) for name in ("m.mlfs", "X.npz", "rows.arff"))
        mw.LocalFeatureSelectionBR(k=50, learner="logistic").fit(bibtex).save(model)
        sparse.save_npz(matrix, bibtex.X)
        header, mark, rows = data(BIBTEX).read_text(encoding="utf-8").partition("@data")

        def with_jar(copies: int, heap: str) -> int:
            arff.write_text(header + mark + rows * copies, encoding="utf-8")
            command = "-jar", JAR, "predict", arff, "--model", model, "--tags"
            return process("java", f"-Xmx{heap}", *command, check=False).exit_code

        def with_python(copies: int, heap: str) -> int:
            command = sys.executable, "-c", PREDICT, model, matrix, copies
            return process(*command, env={"MLFS_HEAP": heap}, check=False).exit_code

        for name, predict in ("the jar", with_jar), ("Python", with_python):
            few = next(heap for heap in HEAPS if predict(COPIES, f"{heap}m") == 0)
            many = next(h for h in HEAPS if h >= few and predict(10 * COPIES, f"{h}m") == 0)
            detail = f"{many} MB for {10 * COPIES * len(bibtex):,} rows, {few} MB for a tenth"
            title = f"heap to predict ten times the rows from {name}"
            yield Figure(title, many / few, detail, at_most=1)
