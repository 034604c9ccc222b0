"""What the jar says when the system stops it, and how little memory it needs."""

import json
import os
import subprocess
from pathlib import Path

import pytest

JAR = Path(__file__).resolve().parent.parent / "build/libs/mlfs-weka-cli.jar"


def run(*words, heap="256m", stdout=subprocess.PIPE):
    command = ["java", f"-Xmx{heap}", "-jar", JAR, *words, "--label-list", "tags", "--quiet"]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True)


def write_tags(file, rows, labels):
    file.write_text("x,tags\n" + "".join(f"{row % 2},t{row % labels}\n" for row in range(rows)))
    return file


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="this system has no full device")
def test_a_full_disk_gets_a_message_and_a_closed_pipe_none(tmp_path):
    data = write_tags(tmp_path / "a.csv", 10, 2)
    with Path("/dev/full").open("w") as full:
        done = run("select", data, stdout=full)
    assert done.returncode == 1
    assert done.stderr.startswith("error: Cannot write to standard output")

    reader, writer = os.pipe()
    os.close(reader)
    done = run("select", data, stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (1, "")


def test_a_full_heap_says_how_to_get_more(tmp_path):
    done = run("evaluate", write_tags(tmp_path / "a.csv", 500_000, 500_000), heap="16m")
    assert done.returncode == 1
    assert done.stderr.startswith("error: Java ran out of its 16 MB")


def test_measuring_and_writing_hold_less_than_rows_times_labels(tmp_path):
    """The confidences would take 160 MB."""
    data, said = write_tags(tmp_path / "a.csv", 20_000, 1000), tmp_path / "said.csv"
    options = ["--test", data, "--format", "json", "--predictions", said, "--tags"]
    found = json.loads(run("evaluate", data, "--learner", "logistic", *options, heap="64m").stdout)
    # x tells a label's 20 rows from the 10,000 of the other parity, and ties with the rest.
    assert found["measures"]["macro_auc"]["mean"] == pytest.approx((10_000 + 9_980 / 2) / 19_980)
    assert said.read_text().count("\n") == 20_001
