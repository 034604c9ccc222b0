"""Ten times the rows, the features or the labels, as whole ``train`` commands on generated data."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks._harness import JAR, Figure, Finished, java, process

# Large enough that the fit, not the start of Java, is what is timed.
BASE = {"rows": 200_000, "features": 2_000, "labels": 60}


def run() -> Iterator[Figure]:
    base = train(BASE)
    for name, size in BASE.items():
        large = train(BASE | {name: 10 * size})
        detail = f"{large.seconds:.1f} s against {base.seconds:.1f} s"
        yield Figure(
            f"time for ten times the {name}", large.seconds / base.seconds, detail, at_most=13
        )
        detail = f"{large.peak_megabytes:.0f} MB against {base.peak_megabytes:.0f} MB"
        ratio = large.peak_megabytes / base.peak_megabytes
        yield Figure(f"memory for ten times the {name}", ratio, detail, at_most=13)


def train(shape: dict[str, int]) -> Finished:
    """Generate a graph's entities, then select 50 features a node and fit, from the file."""
    with tempfile.TemporaryDirectory() as folder:
        arff, model = Path(folder, "graph.arff"), Path(folder, "graph.mlfs")
        java("GeneratedGraph", arff, shape["rows"], shape["features"], shape["labels"])
        return process(
            "java",
            "-Xmx7g",
            "-jar",
            JAR,
            "train",
            arff,
            "-k",
            50,
            "--learner",
            "logistic",
            "--model",
            model,
        )
