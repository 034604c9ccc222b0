"""Notices for inputs that train without an error, but hardly as the user means them to."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from mlfs_weka._bridge import warn

_SEPARATORS = re.compile(r"[;,|]")
_SAMPLED_ROWS = 1000


def notice_joined_tags(classes: np.ndarray) -> None:
    """``anger;love`` is a class of its own, although it is most likely two tags."""
    names = [name for name in classes.tolist() if isinstance(name, str)]
    parts = [[part.strip(" []'\"") for part in _SEPARATORS.split(name)] for name in names]
    spread = [part for own in parts for part in set(own)]
    if len(set(spread)) == len(spread):
        return
    if joined := [name for name in names if _SEPARATORS.search(name)]:
        separator = _SEPARATORS.findall(joined[0])[0]
        warn(
            f"y is taken as {len(names)} classes, of which each row has one, and {joined[0]!r} is "
            "one of them. If it is several tags, give each row a list of tags, as "
            f"y.str.split({separator!r}) does, or read the table with load(..., label_list=...)."
        )


def notice_small_values(X: Any, options: Mapping[str, Any]) -> None:
    """With the fixed penalty of the linear learners, values as small as tf-idf's barely count."""
    is_tuned = options.get("auto") or options.get("budget")
    if is_tuned or options.get("learner") not in ("logistic", "linear-svm"):
        return
    if not (sparse.issparse(X) or isinstance(X, np.ndarray)) or X.dtype.kind != "f" or X.ndim != 2:
        return
    sample = sparse.csr_matrix(
        (X.tocsr() if sparse.issparse(X) else X)[:_SAMPLED_ROWS], dtype=float
    )
    values = sample.data[sample.data != 0]
    is_text_like = 0 < len(values) < 0.3 * sample.shape[0] * sample.shape[1]
    if is_text_like and values.min() > 0 and values.max() <= 1 + 1e-6 and values.mean() < 0.7:
        warn(
            "X looks like tf-idf: its values are small, and the default penalty underfits them, so "
            "that few labels are predicted. Set auto=True, or give the presence of words, as "
            "CountVectorizer(binary=True) does, or give the texts themselves."
        )
