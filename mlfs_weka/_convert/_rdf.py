"""Makes a dataset of a knowledge graph, as the paper does to predict the types of entities."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mlfs_weka._bridge import Arrays, Feature
from mlfs_weka._convert._relations import read_relations
from mlfs_weka._convert._types import read_types
from mlfs_weka._errors import InputError
from mlfs_weka._rdf._triples import Triple, rdf_format, triples

_ID_COLUMN = "id"


@dataclass(frozen=True)
class GraphOptions:
    types: Sequence[Path] = ()
    qualified: bool = False
    top_types: int | None = None
    ignore: Sequence[str] = ()
    drop_empty: bool = False
    encoding: str | None = None
    progress: bool = False


def read_graph(files: Sequence[Path], options: GraphOptions) -> Arrays:
    """Read the files twice, for types and then for features, so that no triple is kept."""
    every_file = [*files, *options.types]
    for file in every_file:
        if not file.is_file():
            raise InputError(f"{file} does not exist, or is no file. Check the path.")
        if rdf_format(file) is None:
            raise InputError(f"{file} is not named like RDF. Give a .nt, .ttl or .rdf file.")

    def stream(paths: Sequence[Path]) -> Iterator[Triple]:
        for path in paths:
            blank_prefix = f"_:g{every_file.index(path)}b"
            yield from triples(path, options.encoding, blank_prefix, options.progress)

    typing_files = options.types or files
    types = read_types(
        stream(typing_files),
        ", ".join(map(str, typing_files)),
        with_empty_classes=not options.top_types,
    )
    X, feature_names = read_relations(stream(files), types, options.qualified, options.ignore)
    if not feature_names:
        raise InputError(
            f"{files[0]} gives no features: no property is left that links a typed entity"
            f"{' to another' if options.qualified else ''}. Check --features, --types and --ignore."
        )
    Y, label_names, hierarchy = types.labels(options.top_types)
    entities = list(types.rows)
    if options.drop_empty:
        kept = np.flatnonzero(np.diff(X.indptr))
        X, Y, entities = X[kept], Y[kept], [entities[row] for row in kept]
    return Arrays(
        X.tocsc().astype(float),
        Y.tocsc().astype(float),
        [Feature(name, ["0", "1"]) for name in feature_names],
        label_names,
        hierarchy,
        asides={_ID_COLUMN: entities},
        name=files[0].name.partition(".")[0] or "graph",
    )
