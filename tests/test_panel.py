"""Panels, prices and kept columns, as a user meets them."""

import itertools
import json
import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from scipy.special import expit
from sklearn.base import clone
from sklearn.linear_model import LinearRegression, LogisticRegression

import mlfs_weka as mw

BR = mw.LocalFeatureSelectionBR


def mlfs(*words):
    command = [sys.executable, "-m", "mlfs_weka", *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


def table(rows=400, seed=0, width=12):
    """Label a follows g0 and g1, b follows g1 and g2, and c follows g3 weakly."""
    random = np.random.default_rng(seed)
    X = pd.DataFrame(random.normal(size=(rows, width))).add_prefix("g")
    margins = pd.DataFrame({"a": 3 * X.g0 + 2 * X.g1, "b": 2 * X.g1 - 3 * X.g2, "c": X.g3})
    return X, (margins + random.logistic(size=margins.shape) > 0).astype(int)


def chosen(model):
    return set(model.feature_names_in_[model.get_support()])


def test_each_label_uses_what_helps_it_of_one_panel():
    model = BR(columns=3).fit(*table())
    assert chosen(model) == set(model.panel_.column) == {"g0", "g1", "g2"}
    assert model.get_support(indices=True).tolist() == [0, 1, 2]
    best = model.selected_features_.query("rank <= 2").groupby("label").feature.agg(set)
    assert (best["a"], best["b"]) == ({"g0", "g1"}, {"g1", "g2"})


@pytest.mark.parametrize("options", [{}, {"budget": 2}, {"optimize": "macro_f1"}])
def test_no_other_column_changes_a_prediction_or_is_needed(options, tmp_path):
    random = np.random.default_rng(0)
    Y = (random.random((400, 3)) < 0.3).astype(int)
    rates = np.full((400, 40), 0.15)
    rates[:, :9] += np.repeat(Y, 3, axis=1)
    # Rows of unlike depth, which a model that may read all columns weights by their length.
    X = pd.DataFrame(random.poisson(rates * random.gamma(2, 0.5, (400, 1)))).add_prefix("g")
    model = BR(columns=5, **options).fit(X, Y)
    support = model.get_support()
    assert support.sum() == 5
    assert len(model.selected_features_) <= 3 * options.get("budget", 5)
    changed = X.copy()
    changed.loc[:, ~support] = random.poisson(3, (400, 35))
    model.save(tmp_path / "panel.mlfs")
    opened = mw.load_model(tmp_path / "panel.mlfs")
    assert opened.columns == 5
    np.testing.assert_array_equal(opened.get_support(), support)
    expected = model.predict_proba(X)
    for own, rows in itertools.product([model, opened], [changed, X.loc[:, support]]):
        np.testing.assert_array_equal(own.predict_proba(rows), expected)
    served = mw.Tagger(tmp_path / "panel.mlfs").probabilities(X.loc[:, support].to_dict("records"))
    np.testing.assert_allclose(served, expected, atol=1e-9)


@pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")
def test_choosing_among_many_columns_of_noise_flatters_nothing():
    random = np.random.default_rng(0)
    X, Y = random.normal(size=(120, 800)), (random.random((120, 2)) < 0.3).astype(int)
    model = BR(columns=15).fit(X, Y)
    assert model.estimate_["value"] < model.estimate_["constant"] + 0.05
    assert np.abs(model.predict_proba(random.normal(size=(300, 800))) - 0.3).mean() < 0.1


def test_a_column_that_later_ones_make_needless_is_swapped_out():
    random = np.random.default_rng(0)
    X = random.normal(size=(1500, 8))
    X[:, 2] = X[:, 0] + X[:, 1] + random.normal(0, 0.9, 1500)
    Y = np.column_stack([X[:, 0] + X[:, 1] > cut for cut in (-0.5, 0.5)]).astype(int)

    def explained(columns):
        return LinearRegression().fit(X[:, columns], Y).score(X[:, columns], Y)

    assert max(range(8), key=lambda column: explained([column])) == 2
    assert BR(columns=2).fit(X, Y).get_support(indices=True).tolist() == [0, 1]


@pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")
def test_two_columns_that_tell_only_together_enter_a_panel():
    X, _ = table(width=30)
    product = X.g8 * X.g21
    Y = pd.DataFrame({"a": product > 0, "b": product > 1}).astype(int)
    assert chosen(BR(columns=2).fit(X, Y)) == {"g8", "g21"}


def test_k_limits_what_each_label_takes_of_a_panel():
    listed = BR(columns=4, k=1).fit(*table()).selected_features_
    assert listed[["label", "feature"]].to_numpy().tolist() == [
        ["a", "g0"],
        ["b", "g2"],
        ["c", "g3"],
    ]


def test_a_panel_takes_no_copy_of_a_column_that_it_has():
    X, Y = table()
    model = BR(columns=8).fit(X.join(X.add_suffix("_copy")), Y)
    assert len({name.removesuffix("_copy") for name in chosen(model)}) == len(chosen(model))


def test_a_category_a_text_and_a_bent_measurement_are_a_column_each():
    random = np.random.default_rng(0)
    X, _ = table(600)
    X["site"] = random.choice(list("pqrstu"), 600)
    X["ward"] = random.choice([f"w{number}" for number in range(60)], 600)
    words = random.choice([f"word{letter}" for letter in "abcdefghijklmnop"], (600, 6))
    X["note"] = [" ".join(own) + " was written down here" for own in words]
    Y = pd.DataFrame(
        {
            "a": X.site.isin(list("psu")),
            "b": X.note.str.contains("worda|wordb"),
            "c": X.g5.abs() > 1,
        }
    )
    model = BR(columns=3).fit(X, Y.astype(int))
    assert chosen(model) == {"site", "note", "g5"}
    assert model.score(X[["site", "note", "g5"]], Y.astype(int)) > 0.9


def test_a_limit_on_one_text_says_that_it_limits_no_words():
    texts = [f"note {n} on {topic}" for n, topic in enumerate(["fruit", "ball", "rain"] * 20)]
    with pytest.warns(mw.NoticeWarning, match="leaves nothing out.* counts as one.* budget"):
        BR(columns=2).fit(texts, [[text.split()[-1]] for text in texts])


def test_a_panel_serves_the_nodes_of_a_hierarchy():
    X, _ = table(600)
    Y = pd.DataFrame({"up": X.g4 > 0, "left": (X.g4 > 0) & (X.g7 > 0)}).astype(int)
    model = mw.LocalFeatureSelectionLCN(columns=2, hierarchy={"left": ["up"]}).fit(X, Y)
    assert chosen(model) == {"g4", "g7"}
    assert model.score(X, Y) > 0.95


def test_a_group_is_paid_for_once():
    X, Y = table()
    costs = pd.DataFrame({"column": X.columns, "cost": 6.0, "group": ""})
    costs.loc[:2, ["cost", "group"]] = 10, "blood"
    model = BR(costs=costs, max_cost=10).fit(X, Y)
    assert chosen(model) == {"g0", "g1", "g2"}
    assert pickle.loads(pickle.dumps(model)).panel_.cost.tolist() == [10, 0, 0]
    assert len(chosen(clone(model).set_params(columns=2).fit(X, Y))) == 2


def test_cheap_columns_do_not_crowd_out_the_decisive_one():
    X, _ = table(1000)
    Y = pd.DataFrame({"a": 3 * X.g0 + X.g1 > 0, "b": X.g0 > 1}).astype(int)
    model = BR(costs=[10] + [0.01] * 11, max_cost=10).fit(X.to_numpy(), Y)
    assert model.get_support(indices=True).tolist() == [0]
    assert model.panel_.cost.tolist() == [10]


@pytest.mark.filterwarnings("ignore::mlfs_weka.NoticeWarning")
@pytest.mark.parametrize("seed", range(4))
def test_a_panel_keeps_within_both_limits(seed):
    random = np.random.default_rng(seed)
    X, Y = table(150, seed)
    groups = random.choice(["", "", "one", "two"], 12)
    costs = pd.DataFrame({"column": X.columns, "cost": random.integers(0, 9, 12), "group": groups})
    limit = int(random.integers(8, 16))
    model = BR(costs=costs, max_cost=limit, columns=4).fit(X, Y)
    own = costs[model.get_support()]
    paid = own.groupby(own.group.where(own.group != "", own.column)).cost.max().sum()
    assert 0 < len(own) <= 4
    assert model.panel_.cost.sum() == paid <= limit


def test_prices_that_add_up_to_the_limit_fit_and_a_column_without_one_is_left_out():
    with pytest.warns(mw.NoticeWarning, match="without a price are left out of the panel: g1, g4"):
        model = BR(costs={"g0": 0.1, "g2": 0.2, "g3": 0.2}, max_cost=0.3).fit(*table())
    assert chosen(model) == {"g0", "g2"}


def batches(rows=600):
    """Batches shift g5 to g11 and how common the labels are. Only g0 and g1 are causes."""
    X, _ = table(rows, width=30)
    random = np.random.default_rng(1)
    batch = random.integers(6, size=rows)
    shift = np.array([-2, 1, -1, 2, 0, 0.5])[batch]
    X.iloc[:, 5:12] += 1.5 * shift[:, None]
    chances = expit(np.column_stack([X.g0 + shift, X.g1 - shift]))
    Y = pd.DataFrame(random.random((rows, 2)) < chances, columns=["a", "b"]).astype(int)
    return X.assign(batch=[f"B{own}" for own in batch]), Y


@pytest.mark.parametrize("size", [{"budget": 2}, {"k": 2}, {"columns": 3}, {}])
def test_the_others_are_selected_given_a_kept_column(size):
    model = BR(keep="batch", **size).fit(*batches())
    best = model.selected_features_.query("rank <= 2").groupby("label").feature.agg(set)
    assert (best["a"], best["b"]) == ({"batch", "g0"}, {"batch", "g1"})


def test_a_kept_column_is_in_every_label_and_is_not_shrunk():
    random = np.random.default_rng(0)
    X = (random.random((800, 200)) < 0.3) * 1.0
    y = (random.random(800) < expit(0.8 * X[:, 0] + 2 * X[:, 1] - 1)).astype(int)
    Y = np.column_stack([y, X[:, 2]]).astype(int)
    listed = BR(keep=[0], budget=2).fit(X, Y).selected_features_
    assert len(listed.query("feature == 'x0'")) == 2
    weights = listed[listed.label == listed.label[0]].set_index("feature").weight
    free = LogisticRegression(C=np.inf).fit(X[:, :2], y).coef_[0]
    assert weights["x0"] == pytest.approx(free[0], rel=0.15)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": 0}, "whole number"),
        ({"columns": 3, "k": "10%"}, "Give a count"),
        ({"columns": 3, "scorer": "chi2"}, "cannot go with"),
        ({"columns": 3, "learner": "j48"}, "cannot go with"),
        ({"max_cost": 3}, "needs the columns' prices"),
        ({"max_cost": 3, "costs": {"g0": -1}}, "'-1' is no price"),
        ({"max_cost": 3, "costs": {"g0": 4}}, "the cheapest costs 4"),
        ({"max_cost": 3, "costs": {"h": 1}}, "No input column has a price"),
        ({"max_cost": 3, "costs": {"g0": 4}, "keep": "g0"}, "kept columns cost 4"),
        ({"max_cost": 3, "costs": [1, 2]}, "a price for each of the 12 columns"),
        ({"keep": "gg1"}, "no input column 'gg1'.* Did you mean 'g1'"),
        ({"keep": 12}, "has 12 columns"),
        ({"keep": ["g0", "g1"], "columns": 1}, "2 kept columns"),
        ({"keep": "g0,g1", "budget": 1}, "2 kept features"),
    ],
)
def test_what_cannot_be_met_is_refused(options, message):
    with pytest.raises(mw.InputError, match=message):
        BR(**options).fit(*table(30))


@pytest.fixture
def files(tmp_path):
    X, Y = batches(300)
    X.join(Y).to_csv(tmp_path / "cells.csv", index=False)
    rows = ["g0;2,5;kit", "g1;;kit", *(f"g{number};1,5;" for number in range(2, 30))]
    (tmp_path / "costs.csv").write_text("\r\n".join(["Column;Cost;Group", *rows]), "utf-8-sig")
    return tmp_path / "cells.csv", tmp_path / "costs.csv"


def test_the_command_line_trains_a_priced_panel_given_the_groups(files, tmp_path):
    cells, costs = files
    model = tmp_path / "panel.mlfs"
    options = ["--labels", "a,b", "--groups", "batch", "--keep", "batch", "--costs", costs]
    done = mlfs("train", cells, *options, "--max-cost", 3, "--model", model, "--format", "json")
    panel = json.loads(done.stdout)["panel"]
    assert {own["column"] for own in panel["columns"]} == {"batch", "g0", "g1"}
    assert panel["cost"] == 2.5
    assert str(tmp_path) not in str(mw.load_model(model).get_params())
    pd.read_csv(cells)[["g1", "batch", "g0"]].to_csv(tmp_path / "new.csv", index=False)
    few, full = (mlfs("predict", rows, "--model", model) for rows in (tmp_path / "new.csv", cells))
    assert few.stdout == full.stdout


def test_compare_draws_panels_against_columns_and_cost(files, tmp_path):
    cells, costs = files
    sizes = {"columns": [2, 4], "max_cost": [2.5, 6], "costs": costs, "keep": "batch"}
    out = tmp_path / "report"
    mw.compare(cells, labels="a,b", folds=2, aggregation="mean", baseline=False, out=out, **sizes)
    curves = pd.read_csv(out / "curves.csv").set_index("scope")
    assert curves.k["global"].tolist() == curves.k["columns"].tolist() == [2, 4]
    assert (curves.distinct_features["columns"] <= curves.k["columns"]).all()
    assert curves.k["max-cost"].tolist() == [2.5, 6]
    assert (curves.cost["max-cost"] <= curves.k["max-cost"]).all()
    assert (curves.cost["local"] > 0).all()
    methods = (out / "methods.tex").read_text("utf-8")
    assert "panels of at most 2 and 4 input columns" in methods
    assert "every label had batch" in methods
    assert "costs.csv" not in methods
