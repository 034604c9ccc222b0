"""The selection methods on bibtex: the time for 50 features, and its growth with the rows."""

from collections.abc import Iterator
from typing import Any

from scipy import sparse

import mlfs_weka as mw
from benchmarks._harness import JAR, Figure, data, process, seconds

BIBTEX = "flat/bibtex/bibtex.arff"
RANKERS = "mrmr", "jmi", "cmim", "pmu", "d2f", "scls", "lp-chi2", "ml-relieff"


def run() -> Iterator[Figure]:
    for name in RANKERS:
        done = process("java", "-jar", JAR, "select", data(BIBTEX), "-k", 50, "--scorer", name)
        yield Figure(f"seconds of select -k 50 --scorer {name}", done.seconds, at_most=60)
    bibtex = mw.load(data(BIBTEX))
    X, Y = sparse.csr_matrix(bibtex.X), sparse.csr_matrix(bibtex.Y)
    repeated = sparse.vstack([X] * 10), sparse.vstack([Y] * 10)
    for name in RANKERS:
        once, tenfold = _seconds(name, X, Y), _seconds(name, *repeated)
        detail = f"{tenfold:.2f} s against {once:.2f} s"
        yield Figure(f"{name}, time for ten times the rows", tenfold / once, detail, at_most=13)


def _seconds(name: str, X: Any, Y: Any) -> float:
    """Return the median of three runs, which leaves out the one that Java's compiler slows."""
    labels = Y.toarray()
    selector = mw.GlobalFeatureSelector(k=50, scorer=name)
    return seconds(lambda: selector.fit(X, labels), runs=3)
