"""Follows probabilities down a hierarchy, a level at a time: the twin of ``HierarchyPaths``."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlfs_tagger._archive import Indexes, Reals, indexes, require


class _Groups:
    """For each of some labels, a group of labels whose values are to be combined into its own."""

    def __init__(self, groups: Iterable[Sequence[int]]) -> None:
        listed = list(groups)
        self._labels = np.array([group[0] for group in listed], np.intp)
        self._members = np.array(list(chain.from_iterable(listed)), np.intp)
        self._starts = np.cumsum([0, *map(len, listed)])[:-1]

    def combine(self, operation: np.ufunc, values: NDArray[Any]) -> None:
        if len(self._labels):
            members = values[:, self._members]
            values[:, self._labels] = operation.reduceat(members, self._starts, axis=1)


class HierarchyPaths:
    def __init__(self, parents_by_label: Sequence[Sequence[int]]) -> None:
        indexes(list(chain.from_iterable(parents_by_label)), len(parents_by_label), "the parents")
        parents = [sorted(set(own)) for own in parents_by_label]
        levels = _levels(parents)
        #: Every label, each after its parents, in the order that settles ties.
        self.top_down: Indexes = np.array(list(chain.from_iterable(levels)), np.intp)
        self._to_parents = [_Groups([n, *parents[n]] for n in level) for level in levels[1:]]
        self._to_only_parent = [
            _Groups([n, *parents[n]] for n in level if len(parents[n]) == 1) for level in levels[1:]
        ]
        self._to_ancestors = _Groups(
            [n, *_ancestors(n, parents)] for n, own in enumerate(parents) if len(own) > 1
        )

    def cap(self, values: NDArray[Any]) -> None:
        """Lower each value, in place, to the least on the way to it."""
        for level in self._to_parents:
            level.combine(np.minimum, values)

    def multiply(self, probabilities: Reals) -> None:
        """Multiply each probability, in place, by those of its ancestors, each once."""
        for groups in self._to_ancestors, *self._to_only_parent:
            groups.combine(np.multiply, probabilities)


def _levels(parents: Sequence[Sequence[int]]) -> list[list[int]]:
    children: dict[int, list[int]] = {}
    for label, own in enumerate(parents):
        for parent in own:
            children.setdefault(parent, []).append(label)
    waiting = list(map(len, parents))
    levels = [[label for label, count in enumerate(waiting) if not count]]
    while levels[-1]:
        levels.append([])
        for child in chain.from_iterable(children.get(label, ()) for label in levels[-2]):
            waiting[child] -= 1
            if not waiting[child]:
                levels[-1].append(child)
    require(not any(waiting), "the hierarchy has a cycle")
    return levels[:-1]


def _ancestors(label: int, parents: Sequence[Sequence[int]]) -> list[int]:
    found: set[int] = set()
    level = set(parents[label])
    while level:
        found |= level
        level = {parent for above in level for parent in parents[above]} - found
    return sorted(found)
