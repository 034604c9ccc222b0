"""The measures of ``evaluate``, against scikit-learn's on the confidences that it writes."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from mlfs_weka._cli import main

LABELS = list("abcdefg")


def evaluate(folder, capfd, X, Y, *options):
    """Yield each fold's measures with its truth and its confidences."""
    data, said = folder / "data.csv", folder / "said.csv"
    pd.DataFrame(X).add_prefix("x").join(pd.DataFrame(Y, columns=LABELS)).to_csv(data, index=False)
    command = ["evaluate", str(data), "--labels=-7", "-k", "3", "--folds", "2", "--format", "json"]
    command += ["--predictions", str(said), "--probabilities", "--show-fold", *options]
    assert main(command) == 0
    folds = json.loads(capfd.readouterr().out)["per_fold"]
    table = pd.read_csv(said, dtype=str).astype(float)
    assert len(folds) == 2
    for number, measures in enumerate(folds, 1):
        rows = table.fold == number
        yield measures, Y[rows], table.loc[rows, LABELS].to_numpy()


def generate():
    random = np.random.default_rng(0)
    X = random.normal(size=(240, 7))
    return X, (X + random.normal(size=X.shape) > np.linspace(0, 2, 7)).astype(float)


@pytest.mark.parametrize("learner", ["logistic", "j48"])
def test_areas_are_scikit_learns_with_ties_and_unknown_labels(learner, tmp_path, capfd):
    X, Y = generate()
    Y[:, -1] = 0
    Y[::7, 1] = Y[::5, 2] = np.nan
    for found, truth, scores in evaluate(tmp_path, capfd, X > 0, Y, "--learner", learner):
        known = ~np.isnan(truth)
        pooled = truth[known], scores[known]
        assert len(np.unique(pooled[1])) < len(pooled[1]) / 5
        by_label = [
            metrics.roc_auc_score(truth[known[:, i], i], scores[known[:, i], i]) for i in range(6)
        ]
        expected = {
            "micro_auc": metrics.roc_auc_score(*pooled),
            "micro_auprc": metrics.average_precision_score(*pooled),
            "macro_auc": np.mean(by_label),
        }
        assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-12)


def test_rankings_are_scikit_learns_without_ties(tmp_path, capfd):
    for found, truth, scores in evaluate(tmp_path, capfd, *generate()):
        labelled = truth.any(axis=1)
        assert not labelled.all()
        hits = np.take_along_axis(truth, np.argsort(-scores), axis=1)
        expected = {
            "one_error": 1 - hits[:, 0].mean(),
            "coverage": metrics.coverage_error(truth, scores) - labelled.mean(),
            "ranking_loss": metrics.label_ranking_loss(truth, scores),
            **{f"precision_at_{k}": hits[:, :k].mean() for k in (1, 3, 5)},
            **{f"ndcg_at_{k}": metrics.ndcg_score(truth, scores, k=k) for k in (3, 5)},
        }
        assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-12)
