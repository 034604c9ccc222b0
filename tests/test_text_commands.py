"""Raw text on the command line: selecting its terms, and what ``predict`` reads and writes."""

import csv
import io
import json
import subprocess
import sys

import pytest
from scipy import sparse

import mlfs_weka as mw
from mlfs_weka._cli import main

NAMES = {"honey": "sweet;mild", "lemon": "sour", "salt": "salty"}


def mlfs(*arguments):
    return main([*map(str, arguments), "--quiet", "--threads", "1"])


def write(file, rows):
    with file.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out).writerows([("text", "tags"), *rows])
    return file


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    pairs = [sorted({a, b}) for a in NAMES for b in NAMES] * 6
    rows = [(" and ".join(words), json.dumps([NAMES[w] for w in words])) for words in pairs]
    reading = [write(folder / "train.csv", rows), "--text", "text", "--label-list", "tags"]
    assert (
        mlfs("train", *reading, "--learner", "logistic", "-k", 4, "--model", folder / "m.mlfs") == 0
    )
    return folder / "m.mlfs"


@pytest.fixture
def new(tmp_path):
    return write(tmp_path / "new.csv", [("honey and lemon", ""), ("salt", "")])


def table(capfd, *arguments):
    assert mlfs(*arguments) == 0
    return list(csv.DictReader(io.StringIO(capfd.readouterr().out)))


@pytest.mark.parametrize(
    ("spellings", "frames"),
    [
        ({"cat": ["小猫"], "rain": ["下雨"]}, ["今天{}了", "我说{}真好", "{}在外面"]),
        ({"cat": ["ねこ"], "rain": ["シャワー"]}, ["今日は{}です", "{}が好き", "あの{}を見た"]),
        ({"cat": ["แมว"], "rain": ["ฝนตก"]}, ["วันนี้{}มาก", "ฉันชอบ{}", "{}อยู่ที่นี่"]),
        (
            {"cat": ["KEDİ", "Kedi", "kedi"], "rain": ["ISLAK", "Islak", "ıslak"]},  # noqa: RUF001
            ["bir {}", "{} var"],
        ),
    ],
)
def test_one_feature_finds_a_word_in_any_script(spellings, frames, tmp_path, capfd):
    rows = [(f.format(w), tag) for tag, words in spellings.items() for w in words for f in frames]
    file = write(tmp_path / "texts.csv", rows)
    data = mw.load(file, text="text", label_list="tags")
    flags = ["--text", "text", "--label-list", "tags", "-k", 1, "--format", "csv"]
    first, second = table(capfd, "select", file, *flags)
    for best in first, second:
        column = sparse.csr_array(data.X).toarray()[:, data.feature_names.index(best["feature"])]
        # With two labels, the other label's word tells as much.
        assert list(column) in [[tag == own for _, tag in rows] for own in spellings]


def test_a_forbidden_word_stays_out_of_a_tuned_model(model, tmp_path):
    reading = [model.with_name("train.csv"), "--text", "text", "--label-list", "tags"]
    for tuning in ["--auto"], ["--budget", 9]:
        out = tmp_path / "m.mlfs"
        assert mlfs("train", *reading, *tuning, "--ignore", "text:Honey", "--model", out) == 0
        tagger = mw.Tagger.load(out)
        with_it, without = tagger.probabilities(["honey and salt", "qqq and salt"])
        assert list(with_it) == list(without)


def test_a_bare_word_to_ignore_is_shown_its_form(model):
    with pytest.raises(mw.InputError, match=r"no column 'honey'.*text:WORD"):
        mw.load(model.with_name("train.csv"), text="text", label_list="tags", ignore="honey")


def test_tags_read_back(model, new, tmp_path):
    out = tmp_path / "said.csv"
    assert mlfs("predict", new, "--model", model, "--tags", "--id", "text", "--out", out) == 0
    read = mw.load(out, text="text", label_list="tags")
    assert set(read.label_names) == set(NAMES.values())


def test_top_labels_and_contributions(model, new, capfd):
    predict = ["predict", new, "--model", model]
    _, every = table(capfd, *predict, "--probabilities")
    first, second = table(capfd, *predict, "--top", 2, "--explain")
    ranked = sorted(every.items(), key=lambda item: -float(item[1]))
    assert [(second[f"label_{n}"], second[f"probability_{n}"]) for n in (1, 2)] == ranked[:2]
    assert "sour (text:lemon +" in first["contributions"]
    assert "text:honey -" in first["contributions"]
    assert len(table(capfd, *predict, "--top", 99)[0]) == 2 * len(NAMES)


def test_standard_input_to_json_lines(model):
    flags = ["--model", model, "--input-format", "text", "--format", "json"]
    done = subprocess.run(
        [sys.executable, "-c", "import mlfs_weka._cli as c; c.main()", "predict", "-", *flags],
        input=b'salt, "please"\nLEMON\n',
        capture_output=True,
    )
    said = [json.loads(line) for line in done.stdout.splitlines()]
    assert said == [{"tags": ["salty"]}, {"tags": ["sour"]}], done.stderr


def test_out_spares_the_inputs_and_an_older_file(model, new, tmp_path):
    older, wrong = tmp_path / "older.csv", tmp_path / "wrong.csv"
    older.write_text("tags\nkept\n")
    wrong.write_text("body,size\nsalt,1\n")
    before = [file.read_bytes() for file in (model, new, older)]
    for rows, out in (new, model), (new, new), (wrong, older):
        assert mlfs("predict", rows, "--model", model, "--out", out) == 2
    assert [file.read_bytes() for file in (model, new, older)] == before


def test_a_model_from_python_is_told_where_a_file_has_its_tags(tmp_path, capfd):
    rows = [("עם דבש", "sweet"), ("עם לימון", "sour")] * 10
    fitted = mw.LocalFeatureSelectionBR(k=1).fit([text for text, _ in rows], [[t] for _, t in rows])
    fitted.save(saved := tmp_path / "m.mlfs")
    checked, page = write(tmp_path / "checked.csv", rows), tmp_path / "page.html"
    asked = "--precision", 0.7, "--validation", checked, "--label-list", "tags", "--format", "csv"
    assert [row["held"] for row in table(capfd, "decide", saved, *asked)] == ["true", "true"]
    assert (
        mlfs("evaluate", checked, "--model", saved, "--label-list", "tags", "--report", page) == 0
    )
    # Otherwise a browser would draw the weight into the word's own direction.
    assert "<bdi>text:דבש</bdi>" in page.read_text("utf-8")


def test_tables_for_people_stay_short_with_very_many_labels(tmp_path, capfd):
    data = write(tmp_path / "many.csv", [(f"word{n}", f"tag{n:04}") for n in range(1001)])
    saved = tmp_path / "m.mlfs"
    plain = "-k", 1, "--learner", "logistic", "--min-word-count", 1
    for command in [
        ("train", data, "--text", "text", "--label-list", "tags", *plain, "--model", saved),
        ("info", saved),
        ("decide", saved, "--threshold", "tag0999=0.25"),
    ]:
        assert mlfs(*command) == 0
        printed = capfd.readouterr().out
        assert printed.count("\ntag") == 20
        assert "--format csv" in printed
    assert "tag0999" in printed
    assert len(table(capfd, "info", saved, "--format", "csv")) == 1001
    assert (
        main(["predict", str(data), "--model", str(saved), "--out", str(tmp_path / "o.csv")]) == 0
    )
    assert "--tags or --top" in capfd.readouterr().err
