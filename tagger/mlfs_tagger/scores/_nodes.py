"""A linear model for each label: the twin of ``NodeScores``."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mlfs_tagger._archive import Archive, Indexes, Reals, Refusal, finite, require, thresholds
from mlfs_tagger.features._cells import Cells
from mlfs_tagger.features._columns import Columns
from mlfs_tagger.scores._label_index import LabelIndex
from mlfs_tagger.scores._node_arrays import read_node_arrays
from mlfs_tagger.scores._paths import HierarchyPaths
from mlfs_tagger.scores._trees import Trees

_LEAST_SUM = 1e-3


class Nodes:
    """Binary relevance, a local classifier per node, or a chain."""

    def __init__(
        self,
        archive: Archive,
        folder: str,
        part: Mapping[str, Any],
        columns: Columns,
        paths: HierarchyPaths,
    ) -> None:
        nodes = _linear_nodes(part)
        size, width = len(nodes), len(columns.names)
        linear = [node["kind"] == "linear" for node in nodes]
        link_values = np.full(size if "chain" in part else 0, 2)
        self.index = LabelIndex(
            read_node_arrays(archive, folder, linear), np.append(columns.value_counts, link_values)
        )
        self.trees = {
            label: Trees(
                archive.json(f"{folder}/{label}.trees.json"),
                self.index.features[self.index.terms_of(label)],
            )
            for label, node in enumerate(nodes)
            if node.get("trees")
        }
        self._varied = np.flatnonzero(linear)
        self._constant = np.flatnonzero(np.logical_not(linear))
        thresholds(self.index.biases[self._constant], len(self._constant), "the constant scores")
        self.are_probabilities: bool = part.get("probabilities", True)
        self._scaled = np.flatnonzero(["scaling" in node for node in nodes])
        lines = [number for node in nodes for number in node.get("scaling", ())]
        self._scalings = finite(lines, 2 * len(self._scaled), "the scalings").reshape(-1, 2).T
        self.paths = paths if part["hierarchical"] else None
        self.multiplies = bool(self.paths and part.get("multiplies"))
        self._competition = None
        if stored := part.get("competition"):
            self._competition = finite([stored["strength"], stored["usual"]], 2, "the competition")
        self._links = self._read_links(part["chain"], width) if "chain" in part else []
        #: By label, the score from which a chain's later links take it as present.
        self.passed_from = np.full(size, 0.5)
        if "chain" in part:
            self.passed_from = thresholds(part["passed_from"], size, "the links' thresholds")
        #: The features that rows must have, in any order and some more than once.
        self.used: Indexes = self.index.features[self.index.features < width]

    def _read_links(self, chain: list[int], width: int) -> list[tuple[int, Indexes, Reals]]:
        """Return each label that depends on earlier ones, with those and their weights."""
        require(sorted(chain) == list(range(len(self.index.biases))), "the chain lacks a label")
        places = np.argsort(chain)
        links = []
        for label in chain:
            terms = self.index.terms_of(label)
            terms = terms[self.index.features[terms] >= width]
            earlier = self.index.features[terms] - width
            require((places[earlier] < places[label]).all(), "a link of the chain uses a later one")
            if len(terms):
                links.append((label, earlier, self.index.contributions(terms, np.ones(len(terms)))))
        return links

    def own(self, cells: Cells) -> Reals:
        """Return the scores by row and label, before they are calibrated."""
        margins = self.index.margins(cells)
        for label, trees in self.trees.items():
            margins[:, label] += trees.margins(cells) if len(trees.features) else 0
        own = _logistic(margins)
        if len(self._constant):
            own[:, self._constant] = self.index.biases[self._constant]
        for label, earlier, weights in self._links:
            said = own[:, earlier] >= self.passed_from[earlier]
            own[:, label] = _logistic(margins[:, label] + (said * weights).sum(axis=1))
        if self._competition is not None:
            rivals = self._varied if len(self._constant) else slice(None)
            own[:, rivals] = _compete(own[:, rivals], *self._competition)
        return own

    def scores(self, own: Reals) -> Reals:
        return self.along_paths(self.calibrated(own))

    def calibrated(self, own: Reals) -> Reals:
        """Return each label's probability given its parents."""
        if not len(self._scaled):
            return own
        true, (slopes, intercepts) = own.copy(), self._scalings
        true[:, self._scaled] = _logistic(slopes * _log_odds(own[:, self._scaled]) + intercepts)
        return true

    def uncalibrated(self, by_label: Reals) -> Reals:
        own, (slopes, intercepts) = by_label.copy(), self._scalings
        own[self._scaled] = _logistic((_log_odds(own[self._scaled]) - intercepts) / slopes)
        return np.where(by_label > 1, by_label, own)

    def along_paths(self, given_parents: Reals) -> Reals:
        if not self.paths:
            return given_parents
        whole = given_parents.copy()
        if self.multiplies:
            self.paths.multiply(whole)
        self.paths.cap(whole)
        return whole


def _logistic(margins: Reals) -> Reals:
    return 1 / (1 + np.exp(-margins))


def _log_odds(probabilities: Reals) -> Reals:
    return np.log(probabilities / (1 - probabilities))


def _compete(probabilities: Reals, strength: float, usual: float) -> Reals:
    """Shift each label's odds by the sum of the others' probabilities, as ``Competition`` does."""
    others = probabilities.sum(axis=1, keepdims=True) - probabilities
    favour = probabilities * np.exp(strength * (usual - np.log(others + _LEAST_SUM)))
    return favour / (favour + (1 - probabilities))


def _linear_nodes(part: Mapping[str, Any]) -> list[dict[str, Any]]:
    others = [node for node in part.get("nodes", ()) if node["kind"] not in ("linear", "constant")]
    if others or part["kind"] != "nodes":
        learner = f"the Weka learner {others[0].get('learner')}" if others else part["kind"]
        raise Refusal(
            f"it was trained with {learner}, which needs Java. Open it with mlfs_weka.load_model,"
            " or train a linear model by naming no learner, or logistic."
        )
    return list(part["nodes"])
