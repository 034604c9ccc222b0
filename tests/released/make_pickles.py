"""Writes a release's pickles with its predictions: ``python make_pickles.py FILE``."""

import pickle
import sys
from pathlib import Path

import numpy as np
import pandas as pd

import mlfs_weka as mw

random = np.random.default_rng(0)
X = pd.DataFrame(random.integers(0, 3, (40, 5)), columns=list("abcde"))
Y = pd.DataFrame({"p": X.a > 0, "q": (X.a > 0) & (X.b > 1)})
data = mw.Dataset(X, Y, hierarchy={"q": "p"})
models = [
    mw.LocalFeatureSelectionBR(k=2).fit(X, Y),
    mw.LocalFeatureSelectionBR(k=2, auto=True).fit(X.to_numpy(), Y.to_numpy()),
    mw.LocalFeatureSelectionBR(k=2).fit(X, np.array(["x", "y", "z"])[X.c]),
    mw.LocalFeatureSelectionLCN(k=2, learner="j48", hierarchy=data.hierarchy).fit(X, Y),
    mw.LocalFeatureSelectionChain(k=2).fit(data),
    mw.GlobalFeatureSelectionBR(k=2).fit(data),
    mw.GlobalFeatureSelectionLCN(k=2).fit(data),
    mw.GlobalFeatureSelectionAdaptation(k=2).fit(data),
]
selector = mw.GlobalFeatureSelector(k=2).fit(data)
# A pickled data frame is pandas's to keep readable, not ours.
del selector.selected_features_
stored = {
    "data": data,
    "models": [(model, model.predict(data.X).tolist()) for model in models],
    "selector": (selector, selector.transform(data).tolist()),
    "problem": next(mw.binary_problems(data, k=2)),
}
Path(sys.argv[1]).write_bytes(pickle.dumps(stored))
