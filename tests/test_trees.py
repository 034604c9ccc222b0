"""Tables whose labels follow rules."""

import hashlib
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.metrics import f1_score

import mlfs_weka as mw


def clinic(rows, seed):
    """Labels of two features that tell nothing apart, of a rule on three, and of a straight sum."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.normal(size=(rows, 40)), columns=[f"x{i}" for i in range(40)])
    X["site"] = pd.Categorical(random.choice(["north", "south", "west"], rows))
    Y = pd.DataFrame(
        {
            "together": (X.x0 > 0) != (X.x1 > 0),
            "rule": np.where(X.site == "south", X.x2 > 0.5, X.x2 < -0.5) & (X.x3 > -1),
            "sum": X.x4 + X.x5 + X.x6 + X.x7 + 0.3 * random.normal(size=rows) > 0,
        }
    ).astype(int)
    X.loc[random.random(rows) < 0.1, "x3"] = np.nan
    return X, Y


@pytest.fixture(scope="module")
def model():
    return mw.LocalFeatureSelectionBR().fit(*clinic(1500, 0))


def test_each_label_is_learnt_as_well_as_by_scikit_learns_boosting(model):
    (X, Y), (new, truth) = clinic(1500, 0), clinic(2000, 1)
    said = np.asarray(model.predict(new))
    for place, label in enumerate(Y):
        peer = HistGradientBoostingClassifier(max_iter=40, max_leaf_nodes=8).fit(X, Y[label])
        theirs = f1_score(truth[label], peer.predict(new))
        assert f1_score(truth[label], said[:, place]) > max(0.93, theirs - 0.01)


def test_only_labels_that_gain_have_trees_and_they_list_their_features(model):
    assert ["trees" in learner for learner in model.choices_.learner] == [True, True, False]
    best = model.selected_features_.groupby("label").head(2)
    assert set(best[best.label == "together"].feature) == {"x0", "x1"}


def test_a_feature_in_trees_names_its_partner_and_its_average_shape(model):
    listed = model.selected_features_.set_index(["label", "feature"])
    assert listed.term["together", "x0"] == "trees(x0, with x1)"
    adds = [float(point.split()[0]) for point in listed["shape"]["rule", "x3"].split("; ")]
    assert adds[0] < 0 < adds[-1]


def test_a_named_learner_and_a_budget_stay_linear():
    X, Y = clinic(300, 0)
    for options in {"budget": 5}, {"learner": "logistic", "auto": True}:
        fitted = mw.LocalFeatureSelectionBR(**options).fit(X, Y)
        assert set(fitted.choices_.learner) == {"logistic"}


@pytest.mark.parametrize("options", [{"columns": 4}, {"k": 2}])
def test_trees_read_no_column_beyond_the_size(options):
    X, Y = clinic(600, 0)
    fitted = mw.LocalFeatureSelectionBR(**options).fit(X, Y[["rule", "sum"]])
    read = set(fitted.selected_features_.feature)
    assert len(read) <= 4
    others = X.assign(**{name: 0.0 for name in X.columns[:-1] if name not in read})
    np.testing.assert_array_equal(fitted.predict_proba(others), fitted.predict_proba(X))


def test_the_tagger_serves_and_explains_trees_as_java_does(model, tmp_path):
    model.save(tmp_path / "m.mlfs")
    tagger, new = mw.Tagger.load(tmp_path / "m.mlfs"), clinic(200, 2)[0]
    new.loc[::7, "site"] = None
    new.loc[::5, "x0"] = 0.0
    np.testing.assert_allclose(tagger.probabilities(new), model.predict_proba(new), atol=1e-9)
    np.testing.assert_array_equal(
        mw.load_model(tmp_path / "m.mlfs").predict_proba(new), model.predict_proba(new)
    )
    explained = tagger.explain(new[:20])
    assert any("together" in row for row in explained)
    for ours, java in zip(explained, model.explain(new[:20]), strict=True):
        assert list(ours) == list(java)
        for label in ours:
            assert ours[label] == pytest.approx(dict(java[label]))


def test_a_tree_that_loops_is_refused(model, tmp_path):
    model.save(tmp_path / "m.mlfs")
    with zipfile.ZipFile(tmp_path / "m.mlfs") as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    trees = json.loads(entries["nodes/0.trees.json"])
    trees["inside"][0] = trees["missing"][0] = 0
    entries["nodes/0.trees.json"] = json.dumps(trees).encode()
    del entries["SHA256SUMS"]
    sums = "".join(f"{hashlib.sha256(own).hexdigest()}  {name}\n" for name, own in entries.items())
    with zipfile.ZipFile(tmp_path / "loop.mlfs", "w") as archive:
        for name, content in {**entries, "SHA256SUMS": sums}.items():
            archive.writestr(name, content)
    for open_model in mw.load_model, mw.Tagger.load:
        with pytest.raises(ValueError, match="leads nowhere"):
            open_model(tmp_path / "loop.mlfs")
