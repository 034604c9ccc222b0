"""A linear model for each label: the twin of ``NodePredictor``."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlfs_tagger._archive import Archive, Indexes, Reals, Refusal, finite, require
from mlfs_tagger.features._cells import Cells
from mlfs_tagger.features._columns import Columns
from mlfs_tagger.rule import _decisions
from mlfs_tagger.rule._paths import HierarchyPaths
from mlfs_tagger.scores._label_index import LabelIndex
from mlfs_tagger.scores._node_arrays import read_node_arrays
from mlfs_tagger.scores._weighting import TextLength, read_weighting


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
        self._varied = np.flatnonzero(linear)
        self._constant = np.flatnonzero(np.logical_not(linear))
        self._thresholds = finite([node["threshold"] for node in nodes], size, "the thresholds")
        # The threshold of a label that is never to be predicted is the next number after 1.
        for chances in np.nextafter(self._thresholds, 0), self.index.biases[self._constant]:
            require(((chances >= 0) & (chances <= 1)).all(), "a probability is not from 0 to 1")
        self._scaled = np.flatnonzero(["scaling" in node for node in nodes])
        lines = [number for node in nodes for number in node.get("scaling", ())]
        self._scalings = finite(lines, 2 * len(self._scaled), "the scalings").reshape(-1, 2).T
        self._paths = paths if part["hierarchical"] else None
        self._multiplies = part.get("multiplies", False)
        self._competition = None
        if rivalry := part.get("rivalry"):
            self._competition = finite([rivalry["strength"], rivalry["usual"]], 2, "the rivalry")
        self._links = self._read_links(part["chain"], width) if "chain" in part else []
        self._weighting = None
        #: The features that rows must have, in any order and some more than once.
        self.used: Indexes = self.index.features[self.index.features < width]
        if "weighting" in part:
            self._weighting = read_weighting(archive, part["weighting"], columns)
            self.used = np.append(self.used, self._weighting.used)

    def _read_links(self, chain: list[int], width: int) -> list[tuple[int, Indexes, Reals]]:
        """Return each label that depends on earlier ones, with those and their weights."""
        require(sorted(chain) == list(range(len(self._thresholds))), "the chain leaves out a label")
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

    @property
    def is_calibrated(self) -> bool:
        return len(self._scaled) > 0

    @property
    def counts_words(self) -> bool:
        return isinstance(self._weighting, TextLength)

    def weighted(self, cells: Cells) -> Cells:
        return cells if self._weighting is None else cells._replace(values=self._weighting(cells))

    def own(self, cells: Cells) -> Reals:
        """Return, by row and label, the probabilities that are compared with the thresholds."""
        margins = self.index.margins(self.weighted(cells))
        own = _decisions.logistic(margins)
        if len(self._constant):
            own[:, self._constant] = self.index.biases[self._constant]
        for label, earlier, weights in self._links:
            said = own[:, earlier] >= self._thresholds[earlier]
            own[:, label] = _decisions.logistic(margins[:, label] + (said * weights).sum(axis=1))
        if self._competition is not None:
            rivals = self._varied if len(self._constant) else slice(None)
            own[:, rivals] = _decisions.compete(own[:, rivals], *self._competition)
        return own

    def predicted(self, own: Reals) -> NDArray[np.bool_]:
        predicted = own >= self._thresholds
        if self._paths:
            self._paths.cap(predicted)
        return predicted

    def confidences(self, own: Reals) -> Reals:
        if self._paths and self._multiplies:
            return _decisions.beside_decisions(self.calibrated(own), self.predicted(own))
        confidences = _decisions.rescale(own, self._thresholds)
        if self._paths:
            self._paths.cap(confidences)
        return confidences

    def calibrated(self, own: Reals) -> Reals:
        true = own.copy()
        (slopes, intercepts), scaled = self._scalings, own[:, self._scaled]
        log_odds = np.log(scaled / (1 - scaled))
        true[:, self._scaled] = _decisions.logistic(slopes * log_odds + intercepts)
        if self._paths:
            if self._multiplies:
                self._paths.multiply(true)
            self._paths.cap(true)
        return true


def _linear_nodes(part: Mapping[str, Any]) -> list[dict[str, Any]]:
    others = [node for node in part.get("nodes", ()) if node["kind"] not in ("linear", "constant")]
    if others or part["kind"] != "nodes":
        learner = f"the Weka learner {others[0].get('learner')}" if others else part["kind"]
        raise Refusal(
            f"it was trained with {learner}, which needs Java. Open it with mlfs_weka.load_model,"
            " or train a linear model with --auto, --budget or --learner logistic."
        )
    return list(part["nodes"])
