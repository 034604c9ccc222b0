"""select with no option lists the features for which there is evidence, and says how sure it is."""

import csv
import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

import mlfs_weka as mw
from mlfs_weka import _bridge


@pytest.fixture
def random():
    return np.random.default_rng(0)


def normal(random, rows, columns):
    return pd.DataFrame(random.normal(size=(rows, columns))).add_prefix("x")


def labels(random, **margins):
    drawn = {name: own > random.logistic(size=len(own)) for name, own in margins.items()}
    return pd.DataFrame(drawn).astype(int)


def mlfs(capfd, *words):
    assert _bridge.run_cli([str(word) for word in words]) == 0
    return capfd.readouterr()


@pytest.fixture
def clinic(random):
    X = normal(random, 600, 20).assign(
        potassium=random.normal(4.2, 0.6, 600),
        ward=random.choice(["north", "south", "east", "<b>west"], 600),
        glucose=random.choice(["high", "normal"], 600),
    )
    wards = X.ward.map({"north": -3, "south": -1, "east": 1, "<b>west": 3})
    Y = labels(
        random,
        arrhythmia=4 * (X.potassium - 4.2) ** 2 - 1.5 - 1.5 * X.x0,
        infection=wards,
        diabetes=4 * (X.glucose == "high") - 2,
        noise=0 * X.x0,
    )
    return X, Y


def test_the_certainty_is_the_share_of_such_features_that_are_true(random):
    claims = []
    for _ in range(60):
        X = 0.5 * normal(random, 100, 40) + 0.87 * np.repeat(random.normal(size=(100, 10)), 4, 1)
        causes = {f"y{label}": random.choice(X.columns, label % 3, False) for label in range(12)}
        margins = {y: X[own] @ random.normal(0, 1.5, len(own)) for y, own in causes.items()}
        for row in mw.select(X, labels(random, **margins)).table.itertuples():
            named = {row.feature: row.certainty} | row.stand_ins
            claims += [(claim, name in causes[row.label]) for name, claim in named.items()]

    certainty, true = np.array(claims).T
    for low, high in (0, 0.3), (0.3, 0.7), (0.7, 0.95), (0.95, 1):
        own = (low < certainty) & (certainty <= high)
        assert own.sum() > 30
        error = np.sqrt((certainty[own] * (1 - certainty[own])).sum()) / own.sum()
        assert true[own].mean() == pytest.approx(certainty[own].mean(), abs=3 * error + 0.01)


@pytest.mark.parametrize(
    ("rows", "columns", "rate"), [(30, 5, 0.5), (40, 500, 0.5), (500, 100, 0.02)]
)
@pytest.mark.parametrize("sparse", [False, True])
def test_labels_of_noise_have_no_signal(rows, columns, rate, sparse, random):
    X = random.normal(size=(rows, columns))
    Y = random.permuted(np.tile(np.arange(rows) < rate * rows, (100, 1)), axis=1).T
    assert len(mw.select(X > 1.5 if sparse else X, Y).no_signal) >= 95


def test_an_effect_is_the_weight_of_a_standardised_feature_in_any_unit(random):
    X = normal(random, 3000, 10)
    Y = labels(random, y=X.x1 - 0.5 * X.x2)
    causes = X[["x1", "x2"]]
    plain = LogisticRegression(C=1e6).fit((causes - causes.mean()) / causes.std(), Y.y)

    table = mw.select(X * np.logspace(-6, 6, 10) + 3, Y).table
    assert list(table.feature) == ["x1", "x2"]
    assert list(table.effect) == pytest.approx(plain.coef_[0], abs=0.02)


@pytest.mark.parametrize("strength", [2, 1000])
def test_copies_share_the_certainty_and_stand_in_for_each_other(strength, random):
    X = normal(random, 300, 30)
    X = X.assign(twin=-5 * X.x0, near=X.x1 + 0.25 * random.normal(size=300))
    table = mw.select(X, labels(random, a=strength * X.x0, b=strength * X.x1)).table
    first, second = table.itertuples()
    assert {first.feature, *first.stand_ins} == {"x0", "twin"}
    assert [first.certainty, *first.stand_ins.values()] == pytest.approx([0.5, 0.5], abs=0.1)
    assert (second.feature, list(second.stand_ins)) == ("x1", ["near"])


def test_shapes_values_and_missing_cells_are_found_and_named(clinic, random):
    X, Y = clinic
    tested = labels(random, tested=0 * X.x0)
    lists = mw.select(X.assign(x5=X.x5.where(tested.tested == 1)), Y.join(tested))
    assert lists.no_signal == ["noise"]
    assert lists.table.groupby("label").term.agg(set).to_dict() == {
        "arrhythmia": {"spline(potassium)", "x0"},
        "infection": {"ward"},
        "diabetes": {"glucose=high"},
        "tested": {"missing(x5)"},
    }


def test_rows_of_one_patient_and_copies_of_a_row_count_once(random):
    patient = np.repeat(np.arange(40), 8)
    X = normal(random, 40, 60).iloc[patient].reset_index(drop=True)
    Y = (random.random((40, 5)) < 0.5)[patient]
    visits = X + 0.3 * random.normal(size=X.shape)

    assert not mw.select(visits, Y).no_signal
    assert mw.select(visits, Y, groups=patient).table.empty
    assert mw.select(visits.assign(patient=patient), Y, groups="patient").table.empty
    assert mw.select(X, Y).table.empty


def test_a_batch_that_is_kept_or_a_group_takes_its_artefacts_away(random):
    batch = np.repeat(np.arange(6), 100)
    X = normal(random, 600, 30)
    Y = labels(random, y=X.x0 + 0.6 * (batch - 2.5))
    X[["x10", "x11"]] += batch[:, None]

    assert set(mw.select(X, Y)["y"]) > {"x0"}
    assert mw.select(X, Y, groups=batch)["y"] == ["x0"]
    assert mw.select(X.assign(batch=[f"b{b}" for b in batch]), Y, keep="batch")["y"] == ["x0"]


def test_a_child_gets_what_tells_it_from_its_siblings(random):
    X = normal(random, 800, 20)
    Y = labels(random, parent=3 * X.x0, child=3 * X.x1)
    Y["child"] &= Y.parent
    tree = {"child": "parent"}
    assert mw.select(X, Y, hierarchy=tree) == {"parent": ["x0"], "child": ["x1"]}
    assert set(mw.select(X, Y, hierarchy=tree, negatives="all")["child"]) == {"x0", "x1"}


def test_neither_the_unit_of_weights_nor_threads_change_the_evidence(clinic, random):
    weights = random.uniform(0.5, 1.5, 600)
    pd.testing.assert_frame_equal(
        mw.select(*clinic, sample_weight=weights, n_jobs=1).table.drop(columns="stand_ins"),
        mw.select(*clinic, sample_weight=1024 * weights, n_jobs=3).table.drop(columns="stand_ins"),
    )


def test_the_command_and_python_give_the_same_lists_and_page(clinic, tmp_path, capfd):
    file, page, own = tmp_path / "clinic.csv", tmp_path / "page.html", tmp_path / "own.html"
    pd.concat(clinic, axis=1).to_csv(file, index=False)
    command = ["select", file, "--labels", "-4"]
    lists = pickle.loads(pickle.dumps(mw.select(mw.load(file, labels="-4"))))
    lists.save_report(own)

    assert mlfs(capfd, *command, "--report", page).out.splitlines() == repr(lists).splitlines()
    assert "No signal for 1 of 4 labels: noise." in repr(lists)
    printed = pd.read_csv(io.StringIO(mlfs(capfd, *command, "--format", "csv").out))
    same = ["label", "feature", "certainty", "effect"]
    pd.testing.assert_frame_equal(printed[same], lists.table[same])
    noise = json.loads(mlfs(capfd, *command, "--format", "json").out)["labels"][3]
    assert (noise["signal"], noise["features"]) == (False, [])
    text = page.read_text(encoding="utf-8")
    assert text == own.read_text(encoding="utf-8")
    assert (text.count("<figure>"), "<b>" in text) == (2, False)
    assert _bridge.run_cli([*map(str, command), "--report", str(file)]) == 2
    with pytest.raises(mw.InputError, match="not a selection's page"):
        lists.save_report(file)


@pytest.mark.parametrize("options", [{}, {"k": 3}, {"k": 3, "scope": "global"}, {"budget": 3}])
def test_any_selection_has_a_heat_map(options, clinic):
    axes = mw.select(*clinic, **options).plot().axes[0]
    rows = [tick.get_text() for tick in axes.get_yticklabels()]
    columns = [tick.get_text() for tick in axes.get_xticklabels()]
    opacity = pd.DataFrame(axes.images[0].get_array()[..., 3], rows, columns)
    assert opacity.loc["infection"].idxmax() == "ward"
    pyplot.close("all")


def test_the_shape_of_a_bent_feature_is_drawn(clinic):
    panels = {axes.get_xlabel(): axes for axes in mw.select(*clinic).plot("shapes").axes}
    knots, adds = panels["potassium"].lines[0].get_data()
    assert knots[np.argmin(adds)] == pytest.approx(4.2, abs=0.2)
    assert len(panels["ward"].patches) == 4
    pyplot.close("all")


def test_with_k_a_feature_that_scores_nothing_is_filler(clinic):
    lists = mw.select(*clinic, k=3)
    assert list(lists.table.filler) == list(lists.table.score == 0)
    assert lists.table.groupby("label").filler.sum()["noise"] >= 1


def test_a_budget_says_which_labels_with_a_signal_it_outbids(random):
    X = normal(random, 1500, 12)
    Y = labels(random, strong=2 * X.iloc[:, :8].sum(axis=1), weak=0.35 * X.x9, noise=0 * X.x0)
    with pytest.warns(mw.NoticeWarning, match="do have a signal: weak\\. "):
        mw.LocalFeatureSelectionBR(budget=2).fit(X, Y)


def test_each_label_has_its_auc(clinic, tmp_path, capfd):
    train, test, scores = (tmp_path / name for name in ("train.csv", "test.csv", "scores.csv"))
    rows = pd.concat(clinic, axis=1)
    rows[:400].to_csv(train, index=False)
    rows[400:].to_csv(test, index=False)
    words = ["--labels", "-4", "--learner", "logistic", "-k", "all", "--test", test, "--per-label"]
    more = ["--format", "csv", "--predictions", scores, "--probabilities"]
    printed = list(csv.DictReader(io.StringIO(mlfs(capfd, "evaluate", train, *words, *more).out)))
    expected = roc_auc_score(clinic[1][400:], pd.read_csv(scores), average=None)
    assert [float(row["auc"]) for row in printed] == pytest.approx(expected, abs=1e-4)
