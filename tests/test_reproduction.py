"""The sources' studies, and ratios that were measured with plain Weka 3.9.7."""

from pathlib import Path

import pytest

import mlfs_weka as mw
from mlfs_weka._study.plan import planning, study_file

EXAMPLES = sorted((Path(__file__).parent.parent / "examples").glob("*.toml"))


@pytest.mark.parametrize(
    ("name", "learner", "micro", "macro"),
    [
        ("flags", "j48", 0.992, 0.955),
        ("flags", "naive-bayes", 1.002, 1.008),
        ("emotions", "naive-bayes", 1.041, 1.030),
    ],
)
def test_ratios_are_plain_wekas(public_data, name, learner, micro, macro):
    found = mw.compare(
        public_data / f"flat/{name}/{name}.arff",
        learner=learner,
        baseline=False,
        aggregation="mean",
        empty_labels="one",
    )
    ratios = [found.ratios[name] for name in ("micro_f1", "macro_f1_harmonic")]
    assert ratios == pytest.approx([micro, macro], abs=0.0005)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_example_studies_are_valid_and_name_real_files(public_data, path):
    entries = study_file.read(path).entries
    planning.check(entries[0].factors)
    files = [file for entry in entries for file in entry.files]
    assert {file.name for file in files if not file.exists()} <= {"mutagenesis.arff"}
