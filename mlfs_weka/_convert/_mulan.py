"""Writes a dataset as MULAN's pair of files."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from mlfs_weka._bridge import Arrays, check
from mlfs_weka._convert._arff import SIGNATURE, arff_lines
from mlfs_weka._convert._labels_xml import NAMESPACE, xml_lines
from mlfs_weka._errors import InputError
from mlfs_weka._files import check_output, write_whole


def output_files(path: str | os.PathLike[str], inputs: Sequence[Path] = ()) -> tuple[Path, Path]:
    """Return the ARFF and the XML file for ``path``, having checked that they may be written."""
    data = Path(path).expanduser()
    if data.suffix.lower() != ".arff":
        raise InputError(f"Cannot write {data}: the output is ARFF. Give a name ending in .arff.")
    check_output(data, "an ARFF file", SIGNATURE, inputs)
    # A list of labels beside an ARFF file of ours is ours too.
    mark = NAMESPACE if data.exists() and data.stat().st_size else SIGNATURE
    check_output(data.with_suffix(".xml"), "a list of labels", mark, inputs)
    return data, data.with_suffix(".xml")


def write_mulan(
    data: Arrays, path: str | os.PathLike[str], read_with: Mapping[str, Any]
) -> list[str]:
    """Write ``path`` and the XML beside it. Return what the user should be told.

    Of the columns that are no features, it keeps those that ``read_with`` gives a role. Raw text
    is left out: its words are features already, and Weka's learners refuse it.
    """
    data_file, xml_file = output_files(path)
    roles = check(read_with)
    named = {name for option in ("id", "groups", "fold-column") for name in roles[option]}
    id_columns = {name: cells for name, cells in (data.asides or {}).items() if name in named}
    described, label_names = data.features or (), data.label_names
    hierarchy = data.hierarchy or {}
    labels = sparse.csr_array(data.Y, dtype=float)
    cells = sparse.hstack([sparse.csr_array(data.X, dtype=float), labels], format="csr")
    cells.eliminate_zeros()
    wanted = [*(feature.name for feature in described), *id_columns]
    names = _distinct(wanted, label_names)
    features, ids = names[: len(described)], names[len(described) :]
    columns = [(name, own.values or []) for name, own in zip(features, described, strict=True)]
    columns += [(label, ["0", "1"]) for label in label_names]
    counts = np.bincount(labels.indices[labels.data == 1], minlength=len(label_names)).tolist()
    write_whole(
        {
            xml_file: xml_lines(dict(zip(label_names, counts, strict=True)), hierarchy),
            # MEKA finds the labels by the -C.
            data_file: arff_lines(
                f"{data.name}: -C -{len(label_names)}",
                columns,
                cells,
                list(zip(ids, id_columns.values(), strict=True)),
                data.weights,
            ),
        }
    )

    notices = []
    if renamed := [(old, new) for old, new in zip(wanted, names, strict=True) if old != new]:
        notices.append(
            f"ARFF needs distinct names, so {len(renamed)} of the columns got a number: "
            f"'{renamed[0][0]}' is now '{renamed[0][1]}'."
        )
    if several := sum(len(parents) > 1 for parents in hierarchy.values()):
        notices.append(
            f"MULAN's XML holds only a tree, but {several} of the labels have several parents. "
            "MULAN sees each under its parent with the most rows. The other links are kept in "
            f"{xml_file.name} for mlfs, which reads the whole DAG back."
        )
    return notices


def _distinct(names: Sequence[str], reserved: Sequence[str]) -> list[str]:
    taken, original = set(reserved), set(names)
    distinct = []
    for name in names:
        free, number = name, 1
        while free in taken or (number > 1 and free in original):
            number += 1
            free = f"{name}_{number}"
        taken.add(free)
        distinct.append(free)
    return distinct
