"""A method of one's own, for selection-methods.toml. Replace it with yours."""

import numpy as np
from scipy import sparse

import mlfs_weka as mw


def correlation(X, Y):
    """Each feature's squared correlations with the labels, summed."""
    X = np.nan_to_num(X.toarray() if sparse.issparse(X) else X)
    Y = np.nan_to_num(Y)
    X, Y = X - X.mean(axis=0), Y - Y.mean(axis=0)
    norms = np.outer((X**2).sum(axis=0), (Y**2).sum(axis=0))
    return np.divide((X.T @ Y) ** 2, norms, out=np.zeros_like(norms), where=norms > 0).sum(axis=1)


# A plain function would be given one label at a time, as (X, y).
summed_correlation = mw.GlobalScorer(correlation)
