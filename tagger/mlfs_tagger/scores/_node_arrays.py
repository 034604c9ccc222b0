"""All nodes' numbers end to end, as format 2 stores them and as format 1 is made to give them."""

from itertools import chain
from typing import NamedTuple

import numpy as np

from mlfs_tagger._archive import Archive, Indexes, Reals, require


class NodeArrays(NamedTuple):
    """A term is one feature of one node. A constant node has no terms."""

    #: For each node, its bias or its constant probability.
    biases: Reals
    #: For each node, the number of its terms.
    sizes: Indexes
    #: For each term, its feature, the number of its weights, and what a missing cell adds.
    features: Indexes
    widths: Indexes
    missing: Reals
    weights: Reals
    #: One for each weight of a numeric feature that has several.
    knots: Reals


def read_node_arrays(archive: Archive, folder: str, linear: list[bool]) -> NodeArrays:
    if archive.format == 1:
        return _from_json(archive, folder, linear)
    sizes, features = archive.integers(f"{folder}/sizes"), archive.integers(f"{folder}/features")
    require(
        len(sizes) == len(linear) and sizes.min() >= 0 and sizes.sum() == len(features),
        f"the sizes of {folder} do not fit",
    )
    return NodeArrays(
        archive.reals(f"{folder}/biases"),
        sizes * linear,
        features[np.repeat(linear, sizes)],
        archive.integers(f"{folder}/widths"),
        archive.reals(f"{folder}/missing"),
        archive.reals(f"{folder}/weights"),
        archive.reals(f"{folder}/knots"),
    )


def _from_json(archive: Archive, folder: str, linear: list[bool]) -> NodeArrays:
    biases, sizes, features, weights, missing = [], [], [], [], []
    for label, is_linear in enumerate(linear):
        node = archive.json(f"{folder}/{label}.json")
        biases.append(node["bias" if is_linear else "probability"])
        sizes.append(len(node["weights"]) if is_linear else 0)
        if is_linear:
            own = sorted((node.get("ranking") or archive.manifest["global"])["features"])
            require(len(own) == sizes[-1], f"{folder}/{label} lacks weights for its features")
            features += own
            weights += node["weights"]
            missing += node["missing"]
    return NodeArrays(
        np.array(biases, np.float64),
        np.array(sizes, np.intp),
        np.array(features, np.intp),
        np.array(list(map(len, weights)), np.intp),
        np.array(missing, np.float64),
        np.array(list(chain.from_iterable(weights)), np.float64),
        np.empty(0),
    )
