"""Given labels in the order of a model's own."""

from typing import Any

from scipy import sparse

from mlfs_weka._datasets._assemble import label_cells
from mlfs_weka._datasets._cells import column_names
from mlfs_weka._datasets._dataset import Dataset
from mlfs_weka._datasets._frame_libraries import in_pandas
from mlfs_weka._datasets._raw import tags_in
from mlfs_weka._errors import InputError, suggestion


def true_labels(y: Any, wanted: list[str]) -> Any:
    """Return y, or a Dataset's labels, as a CSC matrix of floats. Names are matched, if any."""
    if isinstance(y, Dataset):
        cells, names = y.Y_sparse.tocsc(), y.label_names
    elif tagged := tags_in(in_pandas(y), wanted):
        cells, names = tagged
    else:
        cells, names = label_cells(y)
        if column_names(y) is None:
            return cells.astype(float)
    places = {name: place for place, name in enumerate(names)}
    if absent := [name for name in wanted if name not in places]:
        if wanted == [f"y{index}" for index in range(len(wanted))]:
            return cells.astype(float)
        raise InputError(f"y lacks the label '{absent[0]}'.{suggestion(absent[0], names)}")
    return sparse.csc_matrix(cells[:, [places[name] for name in wanted]], dtype=float)
