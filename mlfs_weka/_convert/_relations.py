"""The features of a graph's entities: which properties lead from and to each."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from scipy import sparse

from mlfs_weka._convert._pairs import Pairs
from mlfs_weka._convert._types import EntityTypes
from mlfs_weka._convert._vocabulary import SUBPROPERTY_OF, is_schema, local_name, short_names
from mlfs_weka._errors import InputError, suggestion
from mlfs_weka._rdf._triples import Triple

_MOST_FEATURES = 2_000_000
_ANY_CLASS = -1

Relation = tuple[str, str, int]


def read_relations(
    triples: Iterable[Triple], types: EntityTypes, qualified: bool, ignore: Sequence[str]
) -> tuple[sparse.csr_array, list[str]]:
    """Return the 0/1 matrix of entities by features, and the features' names in sorted order.

    A feature is ``out:property`` or ``in:property``. If ``qualified``, it also names a class that
    the entity at the other end is stated to have: ``out:property:Class``.
    """
    columns: dict[Relation, int] = {}
    cells = Pairs()
    properties: set[str] = set()
    subproperties: dict[str, set[str]] = defaultdict(set)
    starts, classes = memoryview(types.stated.indptr), memoryview(types.stated.indices)

    def link(row: int, direction: str, predicate: str, other: int | None) -> None:
        if not qualified:
            cells.add(row, columns.setdefault((direction, predicate, _ANY_CLASS), len(columns)))
        # The other end of a loop is the entity itself, whose classes are its labels.
        elif other is not None and other != row:
            for kind in classes[starts[other] : starts[other + 1]]:
                cells.add(row, columns.setdefault((direction, predicate, kind), len(columns)))
        if len(columns) > _MOST_FEATURES:
            raise InputError(
                f"Over the limit of {_MOST_FEATURES:,} features. Use fewer properties."
            )

    for subject, predicate, target in triples:
        properties.add(predicate)
        if is_schema(predicate):
            if predicate == SUBPROPERTY_OF and target is not None:
                subproperties[target].add(subject)
            continue
        start, end = types.rows.get(subject), types.rows.get(target or "")
        if start is not None:
            link(start, "out", predicate, end)
        if end is not None:
            link(end, "in", predicate, start)

    dropped = _ignored(ignore, properties) | _below_schema(subproperties)
    names = short_names({predicate for _, predicate, _ in columns})
    named = sorted(
        (":".join([way, names[iri], *([] if kind == _ANY_CLASS else [types.names[kind]])]), column)
        for (way, iri, kind), column in columns.items()
        if iri not in dropped
    )
    matrix = cells.matrix(len(types.rows), len(columns))
    return matrix[:, [column for _, column in named]], [name for name, _ in named]


def _ignored(typed: Sequence[str], properties: set[str]) -> set[str]:
    ignored = set()
    for name in typed:
        if not (found := {iri for iri in properties if name.strip("<>") in (iri, local_name(iri))}):
            near = suggestion(name, sorted(map(local_name, properties)))
            raise InputError(
                f"The graph has no property '{name}', which --ignore names. Give its IRI or the "
                f"last part of it.{near}"
            )
        ignored |= found
    return ignored


def _below_schema(subproperties: dict[str, set[str]]) -> set[str]:
    """A subproperty of rdf:type would leak the labels just as well."""
    below: set[str] = set()
    waiting = [iri for iri in subproperties if is_schema(iri)]
    while waiting:
        found = subproperties[waiting.pop()] - below
        below |= found
        waiting += found
    return below
