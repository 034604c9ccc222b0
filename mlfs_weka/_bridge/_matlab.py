"""MATLAB files of multi-label data: a matrix of features and a matrix of labels."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from mlfs_weka._errors import InputError

_FEATURES = "data", "x", "features", "feature", "fea"
_LABELS = "target", "targets", "y", "labels", "label", "gnd"
_PARTS = "train", "test"


def read(
    path: Path, part: str | None, training: bool, width: int, tell: Callable[[str], None]
) -> list[Any]:
    """Return the features and the labels as CSC matrices. New rows may come without labels.

    ``width`` is the number of features in training, or 0 if that is not known.
    """
    from scipy import io, sparse

    try:
        stored = io.loadmat(path, appendmat=False)
    except NotImplementedError:
        raise InputError(
            f"{path} is a MATLAB file of version 7.3. In MATLAB, save it again with '-v7'."
        ) from None
    matrices = {
        name: value
        for name, value in stored.items()
        if getattr(value, "ndim", 0) == 2 and value.dtype.kind in "biuf"
    }
    parts = [own for own in ("", *_PARTS) if _find(matrices, _FEATURES, own)]
    if part is not None and part not in parts:
        offer = " or ".join(filter(None, parts))
        fix = f"Choose {offer}." if offer else "Drop --sheet."
        raise InputError(f"{path} has no part '{part}'. {fix}")
    if part is None and parts:
        wanted = "train" if training else "test"
        part = wanted if wanted in parts and "" not in parts else parts[0]
        if others := [own for own in parts if own != part]:
            read = f"the part '{part}'" if part else "the whole table"
            tell(f"Read {read} of {path.name}. For another part, give --sheet {others[-1]}.")
    features, labels = (_find(matrices, names, part or "") for names in (_FEATURES, _LABELS))
    if not features or (training and not labels):
        raise InputError(
            f"{path} is a MATLAB file with the matrices {', '.join(matrices) or '(none)'}. Name "
            "the features 'data' and the labels 'target', or 'train_data' and 'train_target'."
        )
    X = sparse.csc_matrix(matrices[features], dtype=float)
    if width and width not in X.shape:
        raise InputError(
            f"In {path}, '{features}' has the shape {X.shape}, but the model was trained on rows "
            f"of {width} features. Give the same features."
        )
    ways = [x.tocsc() for x in (X, X.T) if width in (0, x.shape[1])]
    if not labels:
        return [ways[0], ways[0][:, :0]]
    Y = sparse.csc_matrix(matrices[labels], dtype=float)
    # The field's files hold labels by rows as often as rows by labels.
    fits = [(x, y) for x in ways for y in (Y, Y.T) if x.shape[0] == y.shape[0]]
    if not fits:
        raise InputError(
            f"In {path}, '{features}' has the shape {X.shape} and '{labels}' {Y.shape}, so they "
            "cannot be about the same rows. Save both with one row for each example."
        )
    if len(fits) > 1 and X.shape[0] == Y.shape[0] == Y.shape[1]:
        tell(f"'{labels}' in {path.name} is square. Its columns are taken for the labels.")
    return [matrix.tocsc() for matrix in fits[0]]


def _find(matrices: dict[str, Any], names: tuple[str, ...], part: str) -> str | None:
    plain = {_plain(name): name for name in matrices}
    spellings = (own for name in names for own in (part + name, name + part))
    return next((plain[own] for own in spellings if own in plain), None)


def _plain(name: str) -> str:
    return name.lower().replace("trn", "train").replace("tst", "test").replace("_", "")
