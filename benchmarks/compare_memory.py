"""``mlfs compare`` with one aggregation on Arts1 (7,484 by 23,146) in a heap of 1 GB."""

import tempfile
from collections.abc import Iterator

from benchmarks._harness import MLFS, Figure, data, process


def run() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        file = data("flat/Arts1/Arts1.arff.gz")
        command = (MLFS, "compare", file, "--aggregation", "mean", "--out", folder)
        done = process(*command, env={"MLFS_HEAP": "1g"}, check=False)
    yield Figure(
        "exit code of compare on Arts1 in a 1 GB heap",
        abs(done.exit_code),
        f"{done.seconds:.0f} s; the whole process peaked at {done.peak_megabytes:.0f} MB",
        at_most=0,
    )
