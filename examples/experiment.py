"""Local against global selection with scikit-learn's tools, then a saved tagger.

    python examples/experiment.py [DATA]

DATA is any file that ``mlfs`` reads. Without it, the data is generated.
"""

import sys

import numpy as np
from sklearn.model_selection import GridSearchCV, KFold

import mlfs_weka as mw


def generated(rows: int = 600, labels: int = 8, features: int = 200) -> mw.Dataset:
    """Every label has three telling features of its own; the rest is noise."""
    random = np.random.default_rng(1)
    Y = random.random((rows, labels)) < 0.25
    X = random.random((rows, features)) < 0.05
    X[:, : 3 * labels] |= Y.repeat(3, axis=1) & (random.random((rows, 3 * labels)) < 0.7)
    return mw.Dataset(X, Y, name="generated")


def main() -> None:
    data = mw.load(sys.argv[1:]) if sys.argv[1:] else generated()
    print(data)

    # With an empty hierarchy, a classifier per node is binary relevance.
    models = {
        "local": mw.LocalFeatureSelectionLCN(hierarchy=data.hierarchy, learner="logistic"),
        "global": mw.GlobalFeatureSelectionLCN(hierarchy=data.hierarchy, learner="logistic"),
    }
    shares, folds = ["2%", "5%", "20%"], KFold(5, shuffle=True, random_state=0)
    searches = {}
    print("micro F ", *(f"{share:>6}" for share in shares))
    for scope, model in models.items():
        search = GridSearchCV(model, {"k": shares}, scoring="f1_micro", cv=folds, refit=False)
        searches[scope] = search.fit(data.X, data.Y)
        print(f"{scope:8}", *(f"{f1:6.3f}" for f1 in search.cv_results_["mean_test_score"]))

    # Fitted on the dataset itself, the model knows the names of the features and labels.
    tagger = models["local"].set_params(**searches["local"].best_params_).fit(data)
    print(tagger.selected_features_.query("rank <= 3").head(12).to_string(index=False))
    tagger.save("tagger.mlfs")
    print("Saved tagger.mlfs, for mw.load_model or `mlfs predict`.")


if __name__ == "__main__":
    main()
