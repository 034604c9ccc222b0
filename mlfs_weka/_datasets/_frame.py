"""A dataset as a pandas DataFrame."""

from typing import Any

import numpy as np
import pandas as pd

from mlfs_weka._bridge import JavaDataset


def to_frame(data: JavaDataset, sparse: bool, labels: np.ndarray) -> pd.DataFrame:
    cells = data.feature_matrix()
    columns: list[Any] = []
    for index, feature in enumerate(data.features):
        own = slice(cells.indptr[index], cells.indptr[index + 1])
        column = np.zeros(data.rows)
        column[cells.indices[own]] = cells.data[own]
        if feature.values and feature.values != ["0", "1"]:
            codes = np.nan_to_num(column, nan=-1).astype(int)
            columns.append(pd.Categorical.from_codes(codes, feature.values))
        elif feature.input and feature.input[1] == "DATE":
            columns.append(pd.to_datetime(np.round(column * 86_400e3), unit="ms"))
        else:
            columns.append(pd.arrays.SparseArray(column, fill_value=0.0) if sparse else column)
    # Named afterwards, because a feature may have a label's name.
    frame = pd.DataFrame(dict(enumerate([*columns, *labels.T])))
    frame.columns = [*(feature.name for feature in data.features), *data.label_names]
    return frame
