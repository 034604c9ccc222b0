"""No writer loses a user's file, widens its mode, or lets a spreadsheet run their text."""

import csv
import io
import json
import os
import shutil
from pathlib import Path

import pandas as pd
import pytest
from study_samples import in_this_folder, no_figures, write_arff  # noqa: F401

import mlfs_weka as mw
from mlfs_weka._cli import main
from mlfs_weka._study.report.table import to_csv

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
    return main([*in_this_folder(words), "--quiet"])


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


TRAIN = ["train", "notes.csv", *TEXT, "--learner", "logistic", "-k", 1]
EVALUATE = ["evaluate", *TRAIN[1:], "--folds", 2]
PREDICT = ["predict", "notes.csv", "--model", "m.mlfs"]
WRITERS = {
    "model": [*TRAIN, "--model"],
    "decided model": ["decide", "m.mlfs", "--threshold", 0.4, "--out"],
    "page": [*EVALUATE, "--report"],
    "predictions": [*PREDICT, "--out"],
    "explained predictions": [*PREDICT, "--top", 1, "--explain", "--out"],
    "JSON predictions": [*PREDICT, "--probabilities", "--explain", "--format", "json", "--out"],
    "tested predictions": [*EVALUATE, "--tags", "--show-fold", "--predictions"],
}


@pytest.mark.parametrize("writer", WRITERS)
def test_an_output_replaces_only_its_own_kind(writer, notes):
    assert mlfs(*TRAIN, "--model", "m.mlfs") == 0
    for name, words in WRITERS.items():
        assert mlfs(*words, Path(name)) == 0
    notes.to_csv("table", index=False)
    notes.to_json("lines", orient="records", lines=True)
    Path("labelled").write_text("size,sour,sweet\n7,0,1\n")
    shutil.make_archive("archive", "zip", base_dir="table")
    for name in [*WRITERS, "table", "lines", "labelled", "archive.zip", "notes.csv"]:
        before = Path(name).read_bytes()
        if name.split()[-1] == writer.split()[-1]:
            assert mlfs(*WRITERS[writer], Path(name)) == 0
        else:
            assert mlfs(*WRITERS[writer], Path(name)) == 2
            assert Path(name).read_bytes() == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")
@pytest.mark.parametrize("writer", WRITERS)
def test_a_command_keeps_the_mode_and_writes_through_a_link(writer):
    assert mlfs(*TRAIN, "--model", "m.mlfs") == 0
    target = Path("elsewhere/file")
    target.parent.mkdir()
    Path("link").symlink_to(target)
    assert mlfs(*WRITERS[writer], Path("link")) == 0
    target.write_text("")
    target.chmod(0o640)
    assert mlfs(*WRITERS[writer], Path("link")) == 0
    assert Path("link").is_symlink() and target.stat().st_size
    assert target.stat().st_mode & 0o777 == 0o640


def test_an_estimator_saves_over_no_table(notes):
    model = mw.LocalFeatureSelectionBR(learner="logistic", k=1).fit([[0], [1]], [[0], [1]])
    with pytest.raises(mw.InputError, match="something other than a model"):
        model.save("notes.csv")
    assert pd.read_csv("notes.csv").equals(notes)


def test_text_stays_text_and_is_read_back(notes, capfd):
    ids = ["=1+1", "+44", "-x", "@a", "'=1", "'plain", "-5", "-1.5e3", "\uff1d1", "a=b"]
    written = ["'=1+1", "'+44", "'-x", "'@a", "''=1", "'plain", "-5", "-1.5e3", "'\uff1d1", "a=b"]
    assert [row[0] for row in rows_of(to_csv([{"id": cell} for cell in ids]))[1:]] == written
    notes.replace({"sweet": "=sweet"}).to_csv("notes.csv", index=False)
    pd.DataFrame({"id": ids, "text": "honey"}).to_json("new.jsonl", orient="records", lines=True)
    assert mlfs(*TRAIN, "--model", "m.mlfs") == 0
    predict = ["predict", "--model", "m.mlfs", "--id", "id"]
    for flags in [], ["--tags"], ["--top", 1, "--explain"]:
        capfd.readouterr()
        assert mlfs(*predict, "new.jsonl", *flags) == 0
        rows = rows_of(capfd.readouterr().out)
        assert [row[0] for row in rows[1:]] == written
        assert "'=sweet" in rows[0] + rows[1]
        assert not any(cell.startswith("=") for row in rows for cell in row)
    Path("back.csv").write_text(
        "id,text\n" + "".join(f"{cell},honey\n" for cell in written), "utf-8"
    )
    assert mlfs(*predict, "back.csv", "--format", "json") == 0
    said = [json.loads(line) for line in capfd.readouterr().out.splitlines()]
    assert said == [{"id": cell, "tags": ["=sweet"]} for cell in ids]


def test_the_page_masks_forbidden_words_and_says_that_it_quotes(notes):
    secret = "PATIENT42 (Stra\u00adße) met John  Doe, 张三说 honey; john stays"
    notes.loc[len(notes)] = secret, "sour"
    notes.to_csv("notes.csv", index=False)
    Path("words.txt").write_text("strasse\njohn doe\n张三\n", "utf-8")
    forbidding = ["--ignore", "text:patient42", "--ignore-words", "words.txt"]
    assert mlfs(*TRAIN, *forbidding, "--model", "m.mlfs") == 0
    saved = ["evaluate", "notes.csv", "--model", "m.mlfs"]
    for words in [*EVALUATE, *forbidding], [*saved, *forbidding], saved:
        assert mlfs(*words, "--report", "page.html") == 0
        page = Path("page.html").read_text("utf-8")
        assert page.index("quotes rows") < page.index("<h2>")
        assert not any(word in page.lower() for word in ("patient42", "ße", "doe,", "张"))
        assert ("███ (███) met ███, ███说 honey; john stays" in page) == (words != saved)
