"""Opens a ``Tagger`` that version 0.1.0 pickled, when it was the package ``mlfs_weka._tagger``.

Such a pickle holds that version's own objects. They are read as plain records, and turned back
into a model file of format 2.
"""

import hashlib
import io
import json
import sys
import zipfile
from types import SimpleNamespace
from typing import Any

import numpy as np

import mlfs_tagger

_MODULES = (
    "batches columns hashes label_index matrix_rows named_rows nodes paths tagger vocabulary"
    " weighting"
)
sys.modules.update({f"{__name__}._{name}": sys.modules[__name__] for name in _MODULES.split()})


class _Record:
    pass


Columns = HashTable = HierarchyPaths = LabelIndex = MatrixRows = NamedRows = Nodes = _Record
RowBatches = TextLength = TfIdf = Vocabulary = _Groups = _Record


class Tagger(mlfs_tagger.Tagger):
    def __setstate__(self, state: Any) -> None:
        super().__setstate__(_model_file(SimpleNamespace(**state)))
        self.__class__ = mlfs_tagger.Tagger  # type: ignore[assignment]


def _model_file(old: Any) -> bytes:
    entries: dict[str, bytes] = {}
    columns, parents = old._columns, [[] for _ in old.labels]  # type: ignore[var-annotated]
    for level in old._paths._to_parents:
        for label, *above in np.split(level._members, level._starts[1:]):
            parents[label] = list(map(int, above))
    texts = [{"text_column": name, "tokenizer": rules} for name, rules in columns.texts.items()]
    manifest = {
        "format": 2,
        "options": {"decide": [f"top:{old._top}"]} if old._top else {},
        "hierarchy": [{"name": n, "parents": p} for n, p in zip(old.labels, parents, strict=True)],
        "columns": [
            {"names": [name], "values": values, **(texts[at] if at >= 0 else {})}
            for name, values, at in zip(columns.names, columns.values, columns.origins, strict=True)
        ],
        "input": {"width": columns.width, "positions": columns.positions.tolist()},
        "predictor": _part(old._nodes, "nodes", entries),
    }
    if old._counter:
        manifest["counter"] = _part(old._counter, "counter", entries)
    entries["manifest.json"] = json.dumps(manifest).encode()
    sums = "".join(f"{hashlib.sha256(own).hexdigest()}  {name}\n" for name, own in entries.items())
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as file:
        for name, own in (entries | {"SHA256SUMS": sums.encode()}).items():
            file.writestr(name, own)
    return content.getvalue()


def _part(old: Any, folder: str, entries: dict[str, bytes]) -> dict[str, Any]:
    for name, numbers in _arrays(old.index).items():
        layout = "<i4" if name.endswith("i32") else "<f8"
        entries[f"{folder}/{name}"] = np.asarray(numbers, layout).tobytes()
    nodes: list[Any] = [{"kind": "linear", "threshold": own} for own in old._thresholds.tolist()]
    for label in old._constant:
        nodes[label]["kind"] = "constant"
    for label, line in zip(old._scaled, old._scalings.T.tolist(), strict=True):
        nodes[label]["scaling"] = line
    part = {"kind": "nodes", "nodes": nodes, "hierarchical": bool(old._paths)}
    part["multiplies"] = old._multiplies
    if old._competition is not None:
        part["rivalry"] = dict(zip(("strength", "usual"), old._competition.tolist(), strict=True))
    if linked := [link[0] for link in old._links]:
        part["chain"] = sorted(set(range(len(nodes))) - set(linked)) + linked
    if old._weighting:
        stored = {name.lstrip("_"): own for name, own in vars(old._weighting).items()}
        kept = {name: own for name, own in stored.items() if name not in ("used", "columns")}
        part["weighting"] = entry = f"{folder}/{'tf-idf' if 'idf' in kept else 'text-length'}.json"
        entries[entry] = json.dumps(kept, default=np.ndarray.tolist).encode()
    return part


def _arrays(index: Any) -> dict[str, Any]:
    """Return the terms by label, which the index has by feature. Its weights kept their order."""
    order = np.argsort(index._weight_starts if index._uneven else index.labels, kind="stable")
    return {
        "sizes.i32": np.bincount(index.labels, minlength=len(index.biases)),
        "features.i32": index.features[order],
        "widths.i32": index._widths[order] if index._uneven else np.ones(len(order)),
        "biases.f64": index.biases,
        "missing.f64": index.missing[order],
        "weights.f64": index._weights if index._uneven else index._factors[order],
        "knots.f64": index._knots,
    }
