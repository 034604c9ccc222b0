"""The typed entities of a graph, their classes and the hierarchy of those."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

import numpy as np
from scipy import sparse

from mlfs_weka._convert._pairs import Pairs
from mlfs_weka._convert._vocabulary import CLASS_TYPES, SUBCLASS_OF, TYPE, is_class, short_names
from mlfs_weka._errors import InputError
from mlfs_weka._rdf._triples import Triple

_DEEPEST = 100
_MOST_LABELS = 1_000_000


@dataclass(frozen=True)
class EntityTypes:
    """Classes come in alphabetical order, and entities in the order of their first type.

    ``stated`` is entities by classes. ``ancestors`` holds each class and all those above it.
    """

    rows: dict[str, int]
    names: list[str]
    stated: sparse.csr_array
    parents: list[set[int]]
    ancestors: list[set[int]]

    def labels(self, top: int | None) -> tuple[sparse.csr_array, list[str], dict[str, list[str]]]:
        """Return the closed label matrix, names and hierarchy of the ``top`` most frequent."""
        closure = Pairs()
        for child, above in enumerate(self.ancestors):
            for ancestor in above:
                closure.add(child, ancestor)
        closed = self.stated @ closure.matrix(len(self.names), len(self.names))
        counts = np.bincount(closed.indices, minlength=len(self.names))
        # Among equally frequent classes the higher goes first, so none is kept without its parents.
        ranked = sorted(range(len(self.names)), key=lambda c: (-counts[c], len(self.ancestors[c])))
        kept = sorted(ranked[:top])
        if len(kept) > _MOST_LABELS:
            raise InputError(f"Over the limit of {_MOST_LABELS:,} labels. Give --top-types.")
        hierarchy = {
            self.names[child]: [self.names[parent] for parent in sorted(self.parents[child])]
            for child in kept
            if self.parents[child]
        }
        return closed[:, kept], [self.names[label] for label in kept], hierarchy


def read_types(triples: Iterable[Triple], source: str, with_empty_classes: bool) -> EntityTypes:
    """Collect the types, with or without the classes that are declared but have no entity."""
    rows: dict[str, int] = {}
    stated: dict[str, int] = {}
    declared: set[str] = set()
    typed = Pairs()
    links: dict[str, set[str]] = defaultdict(set)
    for subject, predicate, target in triples:
        if predicate == TYPE and target is not None and is_class(target):
            typed.add(rows.setdefault(subject, len(rows)), stated.setdefault(target, len(stated)))
        elif predicate == SUBCLASS_OF or (predicate == TYPE and target in CLASS_TYPES):
            declared.add(subject)
            if target is not None and target != subject and is_class(target):
                links[subject].add(target)
    if not rows:
        raise InputError(
            f"{source} gives no entity a class by rdf:type. Name a graph that does with --types."
        )

    empty = sorted(filter(is_class, declared)) if with_empty_classes else []
    ancestors = _ancestors([*stated, *empty], links, source)
    names = short_names(ancestors)
    classes = sorted(ancestors, key=names.__getitem__)
    position = {iri: index for index, iri in enumerate(classes)}
    matrix = typed.matrix(len(rows), len(stated)).tocoo()
    columns = np.array([position[iri] for iri in stated])[matrix.col]

    def nearest(iri: str) -> set[str]:
        """Graphs often spell out links to grandparents, which would turn a tree into a DAG."""
        return links[iri].difference(*(ancestors[parent] - {parent} for parent in links[iri]))

    return EntityTypes(
        rows,
        [names[iri] for iri in classes],
        sparse.csr_array((matrix.data, (matrix.row, columns)), shape=(len(rows), len(classes))),
        [{position[parent] for parent in nearest(iri)} for iri in classes],
        [{position[above] for above in ancestors[iri]} for iri in classes],
    )


def _ancestors(
    classes: Iterable[str], links: dict[str, set[str]], source: str
) -> dict[str, set[str]]:
    """Return, for the classes and all above them, the class itself and its ancestors."""
    reached: dict[str, list[str]] = {}
    waiting = list(classes)
    while waiting:
        if (iri := waiting.pop()) not in reached:
            reached[iri] = sorted(links[iri])
            waiting += reached[iri]
    try:
        top_down = list(TopologicalSorter(reached).static_order())
    except CycleError as error:
        cycle = " is under ".join(f"<{iri}>" for iri in reversed(error.args[1]))
        raise InputError(
            f"{source}: rdfs:subClassOf has a cycle: {cycle}. Remove one of these links."
        ) from None
    ancestors: dict[str, set[str]] = {}
    depths: dict[str, int] = {}
    for iri in top_down:
        depths[iri] = 1 + max((depths[parent] for parent in links[iri]), default=0)
        if depths[iri] > _DEEPEST:
            raise InputError(
                f"{source}: over the limit of {_DEEPEST} levels of classes at <{iri}>."
            )
        ancestors[iri] = {iri}.union(*(ancestors[parent] for parent in links[iri]))
    return ancestors
