"""The tagger answers as Java does, for every kind of linear model and every form of rows."""

import csv
import itertools
import json
import os
import pickle
import re
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import arff
import numpy as np
import pandas as pd
import pytest
from random_models import random_model, random_rows, write_zip
from scipy import sparse

import mlfs_weka as mw
from mlfs_tagger import Tagger
from mlfs_weka._cli import main

STORED = Path(__file__).parent.parent / "java/src/test/resources/mlfs/io/model"
SHAPES = ("flat", "rivals", "chain", "capped", "product")
RULES = ("threshold", "top:2", "top:99", "metalabeler")


def mlfs(*arguments):
    assert main([*map(str, arguments), "--quiet", "--threads", "1"]) == 0


def java(model, rows, folder, *flags):
    out = folder / "said.jsonl"
    mlfs("predict", rows, "--model", model, "--out", out, *flags)
    return [json.loads(line) for line in out.read_text("utf-8").splitlines()]


def assert_as_java(model, file, rows, folder):
    tagger = Tagger.load(model)
    said = java(model, file, folder, "--probabilities", "--explain")
    assert tagger.tags(rows) == [row["tags"] for row in said]
    for explained, row in zip(tagger.explain(rows), said, strict=True):
        assert explained == {name: pytest.approx(own) for name, own in row["explanation"].items()}
    confident = java(model, file, folder, "--confidences")
    for calibrated, lines, key in (True, said, "probabilities"), (False, confident, "confidences"):
        expected = [list(row[key].values()) for row in lines]
        np.testing.assert_allclose(tagger.probabilities(rows, calibrated), expected, atol=1e-9)
    best = java(model, file, folder, "--top", 3)
    assert tagger.top(rows, 3) == [
        [(each["label"], pytest.approx(each["probability"])) for each in row["top"]] for row in best
    ]
    return tagger


def as_json_lines(rows, file):
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return file


@pytest.fixture
def mixed(tmp_path):
    draw = np.random.default_rng(0)
    random_model(tmp_path / "mixed.mlfs", draw, "rivals", "threshold", "tf-idf")
    return tmp_path / "mixed.mlfs", random_rows(draw, 50)


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(itertools.product(SHAPES, RULES))))
def test_random_models_answer_as_in_java(seed, kind, tmp_path):
    draw = np.random.default_rng(seed)
    random_model(tmp_path / "m.mlfs", draw, *kind, [None, "tf-idf", "text-length"][seed % 3])
    rows = random_rows(draw, 60)
    file = as_json_lines(rows, tmp_path / "r.jsonl")
    assert_as_java(tmp_path / "m.mlfs", file, rows, tmp_path)
    # That file is in format 2, and this one in today's.
    rule = ("--top", 2) if seed % 3 else ("--threshold", "y1=0.3")
    mlfs("decide", tmp_path / "m.mlfs", *rule, "--out", tmp_path / "decided.mlfs")
    assert_as_java(tmp_path / "decided.mlfs", file, rows, tmp_path)


@pytest.mark.parametrize(
    ("version", "name"),
    [
        *((1, name) for name in ("logistic", "linear-svm", "auto", "auto-rivalry", "chain")),
        *((1, name) for name in ("lcn-global", "metalabeler", "top", "text")),
        *((2, name) for name in ("lcn", "lcn-minimum", "auto-bent", "budget", "chain")),
        *((2, name) for name in ("metalabeler", "text-budget", "text-auto")),
        *((3, name) for name in ("trees", "budget", "panel", "chain", "metalabeler")),
        *((3, name) for name in ("text", "text-top")),
    ],
)
def test_stored_formats_give_what_was_recorded(version, name):
    folder = STORED / f"format-{version}"
    recorded = json.loads((folder / f"{name}.json").read_text())
    file = folder / recorded["rows"]
    lines = file.read_text("utf-8").splitlines()
    rows = csv.DictReader(lines)
    if file.suffix == ".arff":
        # The library knows no Clus hierarchies.
        table = arff.loads(re.sub("hierarchical .*", "string", "\n".join(lines)))
        rows = pd.DataFrame(table["data"], columns=[name for name, _ in table["attributes"]])
    found = Tagger.load(folder / f"{name}.mlfs").probabilities(rows, calibrated=False)
    np.testing.assert_allclose(found.T, recorded["confidences"], atol=1e-12)


@pytest.mark.parametrize(
    ("name", "flags"),
    [
        ("goemotions", ["--budget", 20, "--tokens", "words,pairs,symbols,pieces,opening"]),
        ("duee", ["--auto", "-k", 20]),
        ("reuters", ["--budget", 5]),
    ],
)
def test_trained_taggers_answer_as_in_java(name, flags, public_data, tmp_path):
    model, data = tmp_path / "m.mlfs", public_data / f"text/{name}-test.csv.gz"
    reading = ["--text", "text", "--label-list", "tags", "--sample", 400]
    mlfs("train", data, *reading, *flags, "--model", model)
    texts = pd.read_csv(data, keep_default_na=False).text[:200]
    file = as_json_lines([{"text": text} for text in texts], tmp_path / "r.jsonl")
    assert any(assert_as_java(model, file, texts, tmp_path).tags(texts))


@pytest.mark.parametrize("options", [{"k": 4, "learner": "logistic"}, {"budget": 3}])
def test_a_matrix_gives_what_the_estimator_gives(options, tmp_path):
    draw = np.random.default_rng(1)
    X = draw.poisson(0.4, (200, 30)).astype(float)
    X[:, :10] = X[:, :10] > 0
    Y = X[:, [3, 17, 25]] + draw.normal(0, 0.3, (200, 3)) > 0.5
    estimator = mw.LocalFeatureSelectionBR(n_jobs=1, **options).fit(X, Y)
    estimator.save(tmp_path / "m.mlfs")
    tagger = Tagger.load(tmp_path / "m.mlfs")
    X[::7, [3, 17]] = np.nan
    X[1::7, 3] = 5
    expected = estimator.predict_proba(X)
    for form in np.asarray, np.ndarray.tolist, sparse.coo_matrix, sparse.csr_array, pd.DataFrame:
        np.testing.assert_allclose(tagger.probabilities(form(X)), expected, atol=1e-12)
    with pytest.raises(mw.InputError, match="rows of 30 columns"):
        tagger.tags(X[:, 1:])
    with pytest.raises(mw.InputError, match=r"Row 0 .* has inf"):
        tagger.tags(X + np.inf)


def test_forms_of_named_rows(mixed):
    tagger, rows = Tagger.load(mixed[0]), mixed[1]
    expected = tagger.probabilities(rows)
    frame = pd.DataFrame(rows).assign(unused=1).iloc[:, ::-1]
    for form in iter(rows), tuple(rows), frame, frame.convert_dtypes():
        assert np.array_equal(tagger.probabilities(form), expected)
    assert np.array_equal(tagger.probabilities(rows * 40), np.tile(expected, (40, 1)))
    assert tagger.tags([]) == []
    assert tagger.probabilities([]).shape == (0, len(tagger.labels))
    as_words = {name: cell for name, cell in rows[0].items() if name != "title"}
    assert np.array_equal(
        tagger.probabilities([as_words | {"title:salt": 1, "title:other": 1}]),
        tagger.probabilities([as_words | {"title": "salt"}]),
    )
    assert list(tagger.explain(rows, labels=["y3", "y0"])[0]) == ["y3", "y0"]
    with pytest.warns(mw.NoticeWarning, match="'colour' has values"):
        unseen = tagger.probabilities([rows[0] | {"colour": "pink"}])
    assert np.array_equal(unseen, tagger.probabilities([rows[0] | {"colour": None}]))


def test_forms_of_rows_for_one_text():
    tagger = Tagger(STORED / "format-1/text.mlfs")
    (column,) = tagger.columns
    texts = ["not sweet at all", "CRÈME with honey " * 2000, "", "honey\nlemon"] * 3
    expected = np.vstack([tagger.probabilities([text]) for text in texts])
    frame = pd.DataFrame({"id": 1, column: texts})
    for form in texts, frame, frame[column], frame.replace("", None), frame.to_dict("records"):
        assert np.array_equal(tagger.probabilities(form), expected)


def test_wrong_rows_are_named(mixed):
    tagger, (row, *_) = Tagger.load(mixed[0]), mixed[1]
    renamed = {name.title() if name == "title" else name: cell for name, cell in row.items()}
    for rows, message in [
        ("honey", r"one str. Give a list"),
        (row, r"one dict"),
        (["honey"], "a text alone is not enough"),
        ([row, renamed], "Row 1 .* lacks the column 'title'.* Did you mean 'Title'"),
        ([row | {"size": "big"}], "'size' held numbers in training, but now has 'big'"),
        ([row | {"body": b"honey"}], "'body' is of type bytes"),
        ([row, 3], "Row 1 .* type int"),
        (pd.concat([pd.DataFrame([row])] * 2, axis=1), "two columns of one name"),
    ]:
        with pytest.raises(mw.InputError, match=message):
            tagger.tags(rows)


def test_models_that_need_java_are_refused():
    for name in "j48", "mlknn":
        with pytest.raises(mw.InputError, match=f"trained with .*{name}, which needs Java"):
            Tagger.load(STORED / f"format-1/{name}.mlfs")


def test_no_damage_goes_unnoticed(mixed, tmp_path):
    path, rows = mixed
    whole, broken = path.read_bytes(), tmp_path / "broken.mlfs"
    expected = Tagger.load(path).probabilities(rows[:3])
    refused = 0
    for at in range(0, len(whole), 13):
        for content in whole[:at], whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :]:
            broken.write_bytes(content)
            try:
                assert np.array_equal(Tagger.load(broken).probabilities(rows[:3]), expected)
            except mw.InputError as error:
                refused += "broken.mlfs" in str(error)
    assert refused > 1.5 * len(whole) / 13
    with pytest.raises(mw.InputError, match=r"absent\.mlfs: No such file"):
        Tagger.load(tmp_path / "absent.mlfs")


def test_edits_are_refused(mixed, tmp_path):
    with zipfile.ZipFile(mixed[0]) as file:
        entries = {name: file.read(name) for name in file.namelist()}
    sums, manifest = entries.pop("SHA256SUMS"), entries["manifest.json"]
    edited = tmp_path / "edited.mlfs"
    for name, content, message in [
        ("manifest.json", manifest.replace(b'"format": 2', b'"format": 4'), "newer"),
        ("manifest.json", manifest.replace(b'"tokenizer": 2', b'"tokenizer": 9'), "Upgrade"),
        ("manifest.json", manifest.replace(b'"parents": []', b'"parents": [0]'), "cycle"),
        ("manifest.json", b"[]", "damaged"),
        ("nodes/weights.f64", entries["nodes/weights.f64"][8:], "the weights"),
        ("nodes/biases.f64", np.full(7, np.nan).tobytes(), "the biases"),
        ("nodes/features.i32", b"\xff" * len(entries["nodes/features.i32"]), "out of range"),
    ]:
        write_zip(edited, entries | {name: content})
        with pytest.raises(mw.InputError, match=message):
            Tagger.load(edited)
    with zipfile.ZipFile(edited, "w") as file:
        for name, content in (entries | {"nodes/knots.f64": b"", "SHA256SUMS": sums}).items():
            file.writestr(name, content + b" " * (name == "manifest.json"))
    with pytest.raises(mw.InputError, match="does not match its checksum"):
        Tagger.load(edited)


def test_threads_and_pickles_share_a_tagger(mixed):
    expected = Tagger.load(mixed[0]).explain(mixed[1])
    tagger = Tagger.load(mixed[0])
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda row: tagger.explain([row])[0], mixed[1] * 4)) == expected * 4
    assert pickle.loads(pickle.dumps(tagger)).explain(mixed[1]) == expected


def test_serving_imports_nothing_heavy_and_survives_a_fork():
    script = f"""
import multiprocessing, sys
from mlfs_weka import Tagger
tagger = Tagger.load({str(STORED / "format-1/text.mlfs")!r})
def tags(text):
    return tagger.tags([text])[0]
texts = ["not sweet at all", "CR\\xc8ME with honey"]
expected = tagger.tags(texts)
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(tags, texts) == expected != [[], []]
assert not {{"pandas", "sklearn", "scipy", "jpype", "weka"}} & set(sys.modules)
"""
    environment = os.environ | {"PATH": "", "JAVA_HOME": ""}
    subprocess.run([sys.executable, "-c", script], env=environment, check=True)
