"""A model's second month: training it again, comparing the two, and the rows to look at."""

import json
import random
import re
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from random_models import write_zip
from scipy.stats import bootstrap
from sklearn.metrics import f1_score
from sklearn.preprocessing import MultiLabelBinarizer

import mlfs_weka as mw
from mlfs_weka._cli import main

pytestmark = pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")

WORDS = {"sweet": "honey sugar", "sour": "lemon lime", "salty": "salt brine"}
STORED = Path(__file__).parent.parent / "java/src/test/resources/mlfs/io/model"
FILE = re.compile(r"\w+\.(csv|mlfs|txt|html)")
READING = "--text text --label-list tags"
PLAIN = f"{READING} --learner logistic -k 4"


def notes(count, seed, known=tuple(WORDS), noise=0.0):
    draw, rows = random.Random(seed), []
    for number in range(count):
        tags = draw.sample(sorted(WORDS), draw.choice([1, 1, 2]))
        words = [draw.choice(WORDS[tag].split()) for tag in tags if draw.random() >= noise]
        text = " ".join([*words, draw.choice(["the", "a", "some"]), f"n{seed}x{number}"])
        rows.append((text, ";".join(tag for tag in tags if tag in known)))
    return pd.DataFrame(rows, columns=["text", "tags"])


@pytest.fixture
def mlfs(tmp_path, monkeypatch, capfd):
    """Runs a command among the files of three months, of which the first never says ``salty``."""
    monkeypatch.chdir(tmp_path)
    notes(300, 1, ["sweet", "sour"]).to_csv("one.csv", index=False)
    notes(60, 2).to_csv("two.csv", index=False)
    notes(200, 3, noise=0.2).to_csv("test.csv", index=False)

    def run(line, code=0):
        capfd.readouterr()
        # Java keeps the folder in which it started.
        words = [str(tmp_path / word) if FILE.fullmatch(word) else word for word in line.split()]
        assert main([*words, "--threads", "1"]) == code
        out, err = capfd.readouterr()
        return err if code else out

    return run


def tags_of(model, *texts):
    return mw.Tagger.load(model).tags(list(texts))


@pytest.mark.parametrize("options", [READING, PLAIN])
def test_older_files_do_not_count_against_a_new_label(mlfs, options):
    mlfs(f"train one.csv {options} --model 1.mlfs")
    said = mlfs("train one.csv two.csv --from 1.mlfs --model 2.mlfs")
    assert "New labels: salty." in said and "Rows: 300 before, 360 now." in said
    mlfs("train two.csv one.csv --from 2.mlfs --model 3.mlfs")
    for model in "2.mlfs", "3.mlfs":
        salty = mw.Tagger.load(model).labels.index("salty")
        assert mw.Tagger.load(model).probabilities(["the salt"])[0, salty] > 0.7
    assert "overwrite" in mlfs("train one.csv --from 1.mlfs --model 1.mlfs", 2)


def test_a_new_label_is_what_unknown_cells_would_make_it(mlfs):
    one, two = pd.read_csv("one.csv"), pd.read_csv("two.csv")
    wide = [own[["text"]].join(own.tags.str.get_dummies(";")) for own in (one, two)]
    pd.concat(wide).to_csv("both.csv", index=False, na_rep="?")
    wide[0].to_csv("wide1.csv", index=False)
    wide[1].to_csv("wide2.csv", index=False)
    plain, labels = "--text text --learner logistic -k 4", "--labels salty,sour,sweet"
    mlfs(f"train both.csv {plain} {labels} --model expected.mlfs")
    mlfs(f"train one.csv {PLAIN} --model 1.mlfs")
    mlfs(f"train wide1.csv {plain} --labels sour,sweet --model wide1.mlfs")
    mlfs("train one.csv two.csv --from 1.mlfs --model listed.mlfs")
    mlfs(f"train wide1.csv wide2.csv --from wide1.mlfs {labels} --model wide.mlfs")
    new = mw.load_model("1.mlfs").retrain(one, two)
    assert "New labels: salty." in new.changes_
    new.save("frames.mlfs")

    def answers(model):
        tagger = mw.Tagger.load(model)
        return tagger.probabilities(two.text)[:, np.argsort(tagger.labels)]

    for model in "listed.mlfs", "wide.mlfs", "frames.mlfs":
        np.testing.assert_allclose(answers(model), answers("expected.mlfs"), atol=1e-6)
    assert "The rows are the same." in mlfs("train wide1.csv --from wide1.mlfs --model same.mlfs")
    assert mw.Tagger.load("same.mlfs").identifier == mw.Tagger.load("wide1.mlfs").identifier


def test_options_and_decisions_are_kept_unless_others_are_given(mlfs):
    def thresholds(model):
        (own,) = mw.Tagger.load(model).explain(["a"], ["sweet", "sour", "salty"])
        return [label.threshold for label in own.values()]

    mlfs(f"train one.csv {READING} --budget 3 --tokens words --model 1.mlfs")
    mlfs("decide 1.mlfs --threshold 0.8 --threshold sour=0.1 --out 1.mlfs")
    mlfs("decide 1.mlfs --threshold sour=0.3 --out 1.mlfs")
    mlfs("train one.csv two.csv --from 1.mlfs --model 2.mlfs")
    assert mw.load_model("2.mlfs").budget == 3
    said = mlfs("train one.csv two.csv --from 2.mlfs -k 2 --model 3.mlfs")
    assert "budget from 3 to the default" in said and "k from the default to 2" in said
    assert thresholds("2.mlfs") == thresholds("3.mlfs") == [0.8, 0.3, 0.8]

    mlfs("decide 2.mlfs --precision sweet=0.6 --validation test.csv --out held.mlfs")
    mlfs("train one.csv two.csv --from held.mlfs --model 4.mlfs")
    assert thresholds("4.mlfs") == thresholds("held.mlfs") != thresholds("2.mlfs")
    mlfs("decide 2.mlfs --top 2 --out top.mlfs")
    mlfs("train one.csv two.csv --from top.mlfs --model 5.mlfs")
    assert [len(tags) for tags in tags_of("5.mlfs", "honey")] == [2]


def test_the_hierarchy_is_kept(mlfs, tmp_path):
    (tmp_path / "tree.txt").write_text("taste sweet\ntaste sour\n")
    mlfs(f"train one.csv {PLAIN} --labels tree.txt --add-ancestors --model 1.mlfs")
    mlfs("train one.csv two.csv --from 1.mlfs --model 2.mlfs")
    assert list(map(set, tags_of("2.mlfs", "honey", "salt"))) == [{"taste", "sweet"}, {"salty"}]


def test_a_renamed_label_keeps_its_parent_and_its_threshold(mlfs, tmp_path):
    (tmp_path / "tree.txt").write_text("taste sweet\ntaste sour\n")
    mlfs(f"train one.csv {PLAIN} --labels tree.txt --add-ancestors --model 1.mlfs")
    mlfs("decide 1.mlfs --threshold sour=0.25 --out 2.mlfs")
    mlfs("train one.csv --from 2.mlfs --rename-label sour=tart --model 3.mlfs")
    tagger = mw.Tagger.load("3.mlfs")
    assert sorted(tagger.labels) == ["sweet", "tart", "taste"]
    assert tagger.tags(["lemon"], most_specific=True) == [["tart"]]
    assert tagger.explain(["lemon"])[0]["tart"].threshold == 0.25


def test_merged_labels_are_neither_new_nor_changed(mlfs):
    mlfs(f"train two.csv {PLAIN} --model 1.mlfs")
    mlfs("train two.csv --from 1.mlfs --rename-label sour=tart --model 2.mlfs")
    mlfs("train two.csv --from 2.mlfs --rename-label salty=tart --model 3.mlfs")
    assert sorted(mw.Tagger.load("3.mlfs").labels) == ["sweet", "tart"]
    assert "the same tags" in mlfs("evaluate test.csv --model 1.mlfs --model 2.mlfs")
    said = json.loads(mlfs("evaluate test.csv --model 1.mlfs --model 3.mlfs --format json"))
    assert sorted(label["label"] for label in said["labels"] if label["old"]) == ["sweet", "tart"]


def test_a_released_model_keeps_what_it_ignored(mlfs):
    with zipfile.ZipFile(STORED / "format-2/text-budget.mlfs") as file:
        entries = {name: file.read(name) for name in file.namelist() if name != "SHA256SUMS"}
    manifest = json.loads(entries["manifest.json"])
    manifest["options"] |= {"text": ["text"], "label-list": ["tags"], "ignore": ["leak,text:lime"]}
    write_zip("1.mlfs", entries | {"manifest.json": json.dumps(manifest).encode()})
    pd.read_csv("two.csv").eval("leak = tags").to_csv("rows.csv", index=False)
    assert "Give them again" in mlfs("train rows.csv --from 1.mlfs --model 2.mlfs", 2)
    mlfs("train rows.csv --from 1.mlfs --ignore text:lime --model 2.mlfs")
    assert mw.Tagger.load("2.mlfs").columns == ["text"]


def test_forbidden_words_do_not_come_back(mlfs):
    mlfs(f"train one.csv {PLAIN} --ignore text:honey --model 1.mlfs")
    assert "Give them again" in mlfs("train one.csv --from 1.mlfs --model 2.mlfs", 2)
    assert "honey" not in mlfs("train one.csv --from 1.mlfs --ignore text:honey --model 2.mlfs")


def test_a_class_that_the_old_file_names_needs_trust(mlfs):
    scorer = "weka.attributeSelection.GainRatioAttributeEval"
    mlfs(f"train one.csv {PLAIN} --scorer {scorer} --model 1.mlfs")
    assert "could run any code" in mlfs("train one.csv --from 1.mlfs --model 2.mlfs", 2)
    mlfs("train one.csv --from 1.mlfs --trust --model 2.mlfs")
    assert mw.Tagger.load("2.mlfs").identifier == mw.Tagger.load("1.mlfs").identifier


def test_two_models_are_compared_as_scikit_learn_and_scipy_do(mlfs):
    test = pd.read_csv("test.csv")
    test.loc[:9, "tags"] += ";bitter"
    test.to_csv("test.csv", index=False)
    mlfs(f"train one.csv {PLAIN} --model 1.mlfs")
    mlfs("train one.csv two.csv --from 1.mlfs --model 2.mlfs")
    both = "evaluate test.csv --model 1.mlfs --model 2.mlfs"
    said = json.loads(mlfs(f"{both} --format json --predictions changed.csv"))

    tags = test.tags.str.split(";").tolist()
    binarizer = MultiLabelBinarizer().fit(tags)
    truth = binarizer.transform(tags)
    old, new = (binarizer.transform(tags_of(f"{n}.mlfs", *test.text)) for n in (1, 2))
    micro, macro = said["measures"][:2]
    for found, average in (micro, "micro"), (macro, "macro"):
        expected = [f1_score(truth, own, average=average, zero_division=0) for own in (old, new)]
        assert [found["old"], found["new"]] == pytest.approx(expected)

    def gain(rows):
        f = [2 * (own & truth)[rows].sum() / (own + truth)[rows].sum() for own in (old, new)]
        return f[1] - f[0]

    peer = bootstrap([np.arange(200)], gain, n_resamples=2000, method="percentile", random_state=0)
    assert [micro["low"], micro["high"]] == pytest.approx(peer.confidence_interval, abs=0.008)
    assert said["verdict"].startswith("The new model is better")
    assert (said["labels"][0]["label"], said["labels"][0]["old"]) == ("salty", 0)
    changed = np.flatnonzero((old != new).any(axis=1))
    written = pd.read_csv("changed.csv")
    assert sorted(written.row - 1) == changed.tolist()
    assert written.gain.tolist() == [row["gain"] for row in said["changed_rows"]]
    assert written.gain.sum() == (old != truth).sum() - (new != truth).sum()

    first, second = mw.load_model("1.mlfs"), mw.load_model("2.mlfs")
    data = mw.load("test.csv", text="text", label_list="tags")
    for rows in ("test.csv",), (data,), (test.text.tolist(), tags):
        comparison = first.compare(second, *rows)
        assert comparison.measures.reset_index().to_dict("records") == said["measures"]
        assert sorted(comparison.changed_rows.index) == changed.tolist()
    assert "is worse" in mlfs("evaluate test.csv --model 2.mlfs --model 1.mlfs")
    assert "the same tags" in mlfs("evaluate test.csv --model 1.mlfs --model 1.mlfs")
    assert "more than twice" in mlfs(f"{both} --model 1.mlfs", 2)
    assert "about one model" in mlfs(f"{both} --report page.html", 2)


def test_the_rows_to_label_are_doubtful_and_make_a_training_file(mlfs):
    mlfs(f"train two.csv {PLAIN} --model 1.mlfs")
    sure = ["honey sugar lemon lime salt brine"] * 3
    pool = [*sure, "", "honey lemon salt", "=the", "honey lemon salt", "honey sugar"]
    pd.DataFrame({"text": pool}).to_csv("pool.csv", index=False)
    tagger = mw.Tagger.load("1.mlfs")
    table = mw.load_model("1.mlfs").rows_to_label(pool, 99)
    assert sorted(table.index) == [0, 4, 5, 7]
    nearest = np.abs(tagger.probabilities(table.text) - 0.5).min(axis=1)
    assert nearest[0] == nearest.min()
    assert table.tags.tolist() == tagger.tags(table.text)

    wanted = "predict pool.csv --model 1.mlfs --to-label 3"
    lines = mlfs(f"{wanted} --format json").splitlines()
    assert list(map(json.loads, lines)) == table[:3].to_dict("records")
    mlfs(f"{wanted} --out next.csv")
    assert "63 now" in mlfs("train two.csv next.csv --from 1.mlfs --model 2.mlfs")
    assert "next.csv exists" in mlfs(f"{wanted} --out next.csv", 2)


def test_planted_mistakes_come_first(mlfs):
    rows = notes(300, 4)
    rows.loc[[10, 20], ["text", "tags"]] = [["the honey lemon", "sour"], ["a salt", "salty;sour"]]
    rows.to_csv("rows.csv", index=False)
    mlfs(f"evaluate rows.csv {PLAIN} --mislabelled suspects.csv")
    found = pd.read_csv("suspects.csv", keep_default_na=False).set_index("row").sort_index()
    assert found[["text", "missing", "surplus"]].to_dict("index") == {
        11: {"text": "the honey lemon", "missing": "sweet", "surplus": ""},
        21: {"text": "a salt", "missing": "", "surplus": "sour"},
    }
    estimator = mw.LocalFeatureSelectionBR(k=4, learner="logistic")
    table = estimator.mislabelled(rows.text.tolist(), rows.tags.str.split(";").tolist())
    assert table.suspicion.sort_index().tolist() == pytest.approx(found.suspicion.tolist())
    assert "exists" in mlfs(f"evaluate rows.csv {PLAIN} --mislabelled one.csv", 2)
