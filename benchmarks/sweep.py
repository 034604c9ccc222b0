"""The paper's sweep on medical as whole commands, against the same sweep written on plain Weka."""

import tempfile
from collections.abc import Iterator

from benchmarks._harness import MLFS, Figure, data, java, process


def run() -> Iterator[Figure]:
    arff, xml = data("flat/medical/medical.arff"), data("flat/medical/medical.xml")
    for learner in "j48", "naive-bayes":
        plain = java("PlainSweep", arff, xml, learner)
        # Without --aggregation, compare also measures a rival that plain Weka's sweep lacks.
        for name, more in ("the sweep alone", ("--aggregation", "mean")), ("with a rival", ()):
            with tempfile.TemporaryDirectory() as folder:
                options = "--learner", learner, "--no-baseline", "--out", folder, *more
                ours = process(MLFS, "compare", arff, *options)
            detail = f"{ours.seconds:.1f} s, report included, against {plain.seconds:.1f} s"
            ratio = plain.seconds / ours.seconds
            yield Figure(
                f"{learner}, {name}: times as fast as plain Weka", ratio, detail, at_least=15
            )
        checksums = zip(
            plain.stdout.split(), java("OurSweep", arff, learner).stdout.split(), strict=True
        )
        differing = sum(theirs != own for theirs, own in checksums)
        yield Figure(f"{learner}, settings of 16 with other predictions", differing, at_most=0)
