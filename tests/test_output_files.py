"""No writer loses a user's file, widens its mode, or lets a spreadsheet run their text."""

import csv
import io
import os
from pathlib import Path

import pandas as pd
import pytest
from study_samples import AWKWARD_NAMES, no_figures, write_arff  # noqa: F401

import mlfs_weka as mw
from mlfs_weka._cli import main

pytestmark = [
    pytest.mark.usefixtures("no_figures"),
    pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning"),
]
TEXT = ["--text", "text", "--label-list", "tags"]
QUICK = {"k": 1, "folds": 2, "aggregation": "mean", "baseline": False}


@pytest.fixture(autouse=True)
def notes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    texts = [f"{word} tea {row}" for row in range(12) for word in ("honey", "lemon")]
    table = pd.DataFrame({"text": texts, "tags": ["sweet", "sour"] * 12})
    table.to_csv("notes.csv", index=False)
    return table


def mlfs(*words):
    return main([*map(str, words), "--quiet"])


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def test_a_dataset_saves_what_convert_writes(notes):
    assert mlfs("convert", "notes.csv", "converted.arff", *TEXT) == 0
    mw.load("notes.csv", text="text", label_list="tags").save("saved.arff")
    for suffix in "arff", "xml":
        assert Path(f"saved.{suffix}").read_text() == Path(f"converted.{suffix}").read_text()
    mw.Dataset(list(notes.text), [[tag] for tag in notes.tags]).save("saved.arff")
    assert "STRING" not in Path("saved.arff").read_text()


@pytest.mark.parametrize(
    ("name", "mine"),
    [
        ("out.xml", "<mine/>"),
        ("out.xml", '<labels xmlns="http://mulan.sourceforge.net/labels"/>'),
        ("out.arff", "@relation mine"),
    ],
)
def test_converting_and_saving_leave_the_users_files(name, mine):
    Path(name).write_text(mine)
    assert mlfs("convert", "notes.csv", "out.arff", *TEXT) == 2
    with pytest.raises(mw.InputError, match=f"{name} exists"):
        mw.load("notes.csv", text="text", label_list="tags").save("out.arff")
    assert [path.read_text() for path in Path().glob("out.*")] == [mine]


def test_a_report_sets_aside_what_the_user_wrote_or_edited():
    out = Path("out")
    out.mkdir()
    (out / "results.json").write_text('{"mine": 1}')
    compared = mw.compare(write_arff(Path("set.arff")), out=out, **QUICK)
    (out / "methods.tex").write_text("edited")
    compared.save(out)
    kept = {path.name: path.read_text() for path in out.glob("*.[0-9]")}
    assert kept == {"results.json.1": '{"mine": 1}', "methods.tex.1": "edited"}
    with pytest.raises(mw.InputError, match="is not a page"):
        compared.to_html("notes.csv")
    assert compared.to_html(out / "report.html") == (out / "report.html").read_text("utf-8")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize("name", ["out.arff", "out.html"])
def test_a_save_keeps_the_mode_and_writes_through_a_link(name):
    target = Path("elsewhere", name)
    target.parent.mkdir()
    target.touch()
    target.chmod(0o640)
    Path(name).symlink_to(target)
    data = mw.load("notes.csv", text="text", label_list="tags")
    savers = {
        "out.arff": data.save,
        "out.html": lambda path: mw.compare(data, **QUICK).to_html(path),
    }
    savers[name](name)
    assert Path(name).is_symlink() and target.stat().st_size
    assert target.stat().st_mode & 0o777 == 0o640


def test_compare_prints_no_formula(capfd):
    words = ["-k", 1, "--folds", 2, "--aggregation", "mean", "--name", "infogain==1+1"]
    assert mlfs("compare", write_arff(Path("set.arff")), *words, "--format", "csv") == 0
    header, *rows = rows_of(capfd.readouterr().out)
    assert {row[header.index("scorer")] for row in rows} == {"'=1+1"}
