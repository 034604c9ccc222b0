"""Rows that give a model little to go on, and explanations, in Java and in the tagger alike."""

import csv
import gzip
import io
import json
import pickle
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from random_models import random_model, random_rows
from scipy.special import logit

import mlfs_weka as mw
from mlfs_weka._cli import main

STORED = Path(__file__).parent.parent / "java/src/test/resources/mlfs/io/model"
ALL_KINDS = "words,pairs,symbols,pieces,opening"
EMPTY = ["", " \t", "\u200b\u00ad"]
TEXTS = [*EMPTY, "øøø", "Honey lemons, honeycomb!", "^ ** 加蜂蜜了 Straße salty", "the salt"]


def mlfs(*arguments):
    assert main([*map(str, arguments), "--threads", "1"]) == 0


def predicted(model, rows, folder, *flags):
    (folder / "r.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    mlfs("predict", folder / "r.jsonl", "--model", model, "--out", folder / "said.jsonl", *flags)
    return [json.loads(line) for line in (folder / "said.jsonl").read_text("utf-8").splitlines()]


def assert_alike(model, rows, folder):
    tagger = mw.Tagger.load(model)
    said = predicted(model, rows, folder, "--explain", "--top", 99)
    assert tagger.tags(rows) == [row["tags"] for row in said]
    assert tagger.base_rates_only(rows).tolist() == ["base_rates_only" in row for row in said]
    for own, row in zip(tagger.explain(rows, tagger.labels), said, strict=True):
        assert own == {name: pytest.approx(each) for name, each in row["explanation"].items()}
        assert {name: own[name].base_rate for name in own} == pytest.approx(row["base_rates"])
        assert {name: own[name].threshold for name in own} == pytest.approx(row["thresholds"])
    return tagger


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    """Nearly every row is ``common``, so its base rate is above any threshold."""
    draw, rows = random.Random(0), []
    for _ in range(150):
        words = draw.sample(["honey", "lemon", "salt!", "加蜂蜜了", "straße", "the", "a"], 3)
        tags = ["sweet"] * ("honey" in words) + ["common"] * (draw.random() < 0.9)
        rows.append((" ".join(words), ";".join(tags)))
    file = tmp_path_factory.mktemp("notes") / "notes.csv"
    pd.DataFrame(rows, columns=["text", "tags"]).to_csv(file, index=False)
    return file


def trained(notes, folder, *flags):
    reading = "--text", "text", "--label-list", "tags", "--tokens", ALL_KINDS
    mlfs("train", notes, *reading, *flags, "--model", folder / "m.mlfs")
    return folder / "m.mlfs"


PLAIN = "--learner", "logistic", "-k", "all"


@pytest.mark.parametrize("flags", [(), PLAIN, (*PLAIN, "--decide", "top:1")])
def test_an_empty_text_gets_no_tags_and_an_unknown_one_is_marked(notes, flags, tmp_path):
    model = trained(notes, tmp_path, *flags)
    tagger = assert_alike(model, [{"text": text} for text in TEXTS], tmp_path)
    estimator = mw.load_model(model)
    assert tagger.tags([*TEXTS[:4], None]) == [[], [], [], ["common"], []]
    assert estimator.predict_tags(TEXTS) == tagger.tags(TEXTS)
    for marked in tagger.base_rates_only(TEXTS), estimator.base_rates_only(TEXTS):
        assert marked[:5].tolist() == [True, True, True, True, False]
    for numbers in (
        tagger.probabilities(EMPTY, calibrated=False),
        estimator.predict_proba(EMPTY, calibrated=False),
    ):
        assert (numbers < 0.5).all()


def test_a_stored_model_still_answers_an_empty_text(tmp_path):
    for name in "format-1/text", "format-2/text-budget":
        mlfs("decide", STORED / f"{name}.mlfs", "--top", 1, "--out", tmp_path / "m.mlfs")
        (column,) = mw.Tagger.load(tmp_path / "m.mlfs").columns
        assert assert_alike(tmp_path / "m.mlfs", [{column: ""}], tmp_path).tags([""])[0]


def test_words_and_the_base_rate_add_up_to_the_probability(notes, tmp_path):
    model, text = trained(notes, tmp_path, *PLAIN), "Honeyed lemons honeycomb"
    tagger, estimator = mw.Tagger.load(model), mw.load_model(model)
    probability = tagger.probabilities([text])[0, tagger.labels.index("sweet")]
    for explainer in tagger, estimator:
        own = explainer.explain([text], "sweet")[0]["sweet"]
        assert set(own) == {"text:honeyed", "text:lemons", "text:honeycomb"}
        assert own["text:honeyed"] == pytest.approx(own["text:honeycomb"])
        assert logit(own.base_rate) + sum(own.values()) == pytest.approx(logit(probability))
        assert own.threshold == 0.5
        assert pickle.loads(pickle.dumps(own)).base_rate == own.base_rate


def test_the_table_shows_the_base_rate_and_the_threshold(notes, tmp_path, capfd):
    model = trained(notes, tmp_path, *PLAIN)
    (tmp_path / "new.csv").write_text("text\nøøø\n", "utf-8")
    capfd.readouterr()
    mlfs("predict", tmp_path / "new.csv", "--model", model, "--tags", "--explain")
    (row,) = csv.DictReader(io.StringIO(capfd.readouterr().out))
    assert (row["explanation"], row["thresholds"]) == ("common (base rate)", "common 0.500")
    assert row["base_rates"].startswith("common 0.") and row["base_rates_only"] == "1"
    mlfs("predict", tmp_path / "new.csv", "--model", model, "--tags")
    assert "1 row rest on base rates alone" in capfd.readouterr().err


@pytest.mark.parametrize("shape", ["rivals", "chain", "product"])
def test_mixed_columns_are_judged_alike(shape, tmp_path):
    draw = np.random.default_rng(2)
    random_model(tmp_path / "m.mlfs", draw, shape, "threshold", "text-length")
    rows = random_rows(draw, 20)
    nothing = dict.fromkeys(rows[0])
    rows += [nothing, nothing | {"fresh": 0, "title": "x"}, nothing | {"size": 0, "count": 0}]
    tagger = assert_alike(tmp_path / "m.mlfs", rows, tmp_path)
    assert tagger.base_rates_only(rows[-3:]).tolist() == [True, True, False]


def test_predict_says_which_columns_look_unlike_the_training_rows(notes, tmp_path, capfd):
    draw = np.random.default_rng(0)

    def table(count):
        return pd.DataFrame({"mg": draw.lognormal(size=count), "age": draw.normal(size=count)})

    X = table(300)
    estimator = mw.LocalFeatureSelectionBR(k=2, learner="logistic").fit(X, X > 1)
    estimator.save(tmp_path / "numbers.mlfs")
    with pytest.warns(mw.NoticeWarning, match="unlike the training rows in 'mg', so"):
        estimator.predict(table(50).eval("mg = mg / 1000"))
    texts = trained(notes, tmp_path, *PLAIN)
    for model, rows, named in [
        (tmp_path / "numbers.mlfs", table(30), None),
        (tmp_path / "numbers.mlfs", table(3000), None),
        (tmp_path / "numbers.mlfs", table(50).assign(age=None), "'age'"),
        (texts, pd.read_csv(notes)[:40], None),
        (texts, pd.DataFrame({"text": ["hyvää huomenta"] * 40}), "'text'"),
    ]:
        rows.to_csv(tmp_path / "new.csv", index=False)
        capfd.readouterr()
        mlfs("predict", tmp_path / "new.csv", "--model", model)
        said = capfd.readouterr().err
        assert f"unlike the training rows in {named}," in said if named else "unlike" not in said


def test_the_taggers_that_a_release_pickled_still_answer():
    file = Path(__file__).with_name("released") / "0.1.0-taggers.pickle.gz"
    for tagger, rows, tags, numbers in pickle.loads(gzip.decompress(file.read_bytes())):
        assert type(tagger) is mw.Tagger
        assert pickle.loads(pickle.dumps(tagger)).tags(rows) == tags
        np.testing.assert_allclose(tagger.probabilities(rows, calibrated=False), numbers, atol=1e-9)
