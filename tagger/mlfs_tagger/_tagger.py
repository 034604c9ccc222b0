"""The public face of serving."""

import os
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from mlfs_tagger._archive import Archive, Indexes, Reals, content_of, opened, require
from mlfs_tagger._errors import InputError, suggestion
from mlfs_tagger._evidence import Evidence
from mlfs_tagger._labels import distinct_names, without_ancestors
from mlfs_tagger._reasons import Explanation, reasons
from mlfs_tagger.features._batches import RowBatches
from mlfs_tagger.features._cells import Cells
from mlfs_tagger.features._columns import Columns
from mlfs_tagger.features.text._own_words import OwnWords
from mlfs_tagger.rule._rule import Rule
from mlfs_tagger.scores._nodes import Nodes
from mlfs_tagger.scores._paths import HierarchyPaths
from mlfs_tagger.scores._weighting import TextLength, read_weighting

#: A batch's tables of rows by labels are small enough to stay in the processor's cache.
_BATCH_CELLS = 1 << 15


class Tagger:
    """A saved linear model that predicts with NumPy alone, as it would in Java.

    Open one with :meth:`load`. Threads and forked processes can share it.

    The ``rows`` of every method are one of these:

    - strings, for a model whose only input is one text;
    - dicts by column name, or a data frame. None is a missing value, and other keys are ignored;
    - a NumPy or SciPy matrix with the columns of the training data, in their order.

    Attributes
    ----------
    labels : list of str
        The labels' names, in the order of the columns of :meth:`probabilities`.
    names : dict
        By tag, the label's name from the vocabulary that it was trained with, or else the tag.
    columns : list of str
        The keys that a dict must have.
    identifier : str
        The same for two model files only if they hold the same model.
    estimate : dict or None
        For a model that tuned itself: the ``measure``, its ``value`` on held-out rows, and what
        the best ``constant`` answer gets.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._open(content_of(path), os.fspath(path))

    def __getstate__(self) -> bytes:
        """A pickle holds the model's file, which every later version opens."""
        return self._content

    def __setstate__(self, content: bytes) -> None:
        self._open(content, "in this pickle")

    def _open(self, content: bytes, name: str) -> None:
        self._content = content
        with opened(content, name) as archive:
            used = self._read(archive)
        batch_rows = max(1, _BATCH_CELLS // (len(self.labels) + 32))
        counts_words = isinstance(self._weighting, TextLength)
        self._batches = RowBatches(self._columns, used, counts_words, batch_rows)
        self.columns: list[str] = list(self._batches.named.names)

    def _read(self, archive: Archive) -> Indexes:
        """Take the model's parts, and return the features that they use."""
        manifest = archive.manifest
        self.labels: list[str] = [label["name"] for label in manifest["hierarchy"]]
        self._places = {name: place for place, name in enumerate(self.labels)}
        require(len(self._places) == len(self.labels) > 0, "the labels' names are not distinct")
        self.identifier: str = archive.identifier
        self.estimate: dict[str, Any] | None = manifest.get("estimate")
        self._columns = columns = Columns(manifest)
        entry = manifest["features"].get("weighting")
        self._weighting = read_weighting(archive, entry, columns) if entry else None
        paths = HierarchyPaths([label["parents"] for label in manifest["hierarchy"]])
        self._parents = {
            label["name"]: [self.labels[parent] for parent in label["parents"]]
            for label in manifest["hierarchy"]
            if label["parents"]
        }
        self.names: dict[str, str] = distinct_names(
            {
                label["name"]: [*label.get("vocabulary", {}).get("names", ()), label["name"]][0]
                for label in manifest["hierarchy"]
            }
        )
        self._nodes = Nodes(archive, "nodes", manifest["scores"], columns, paths)
        require(len(self._nodes.index.biases) == len(self.labels), "a label has no node")
        self._evidence = Evidence(columns, self._nodes.used)
        self._rule = Rule(
            archive, manifest["rule"], columns, self._nodes, paths.top_down, self._evidence
        )
        used = np.zeros(len(columns.names), bool)
        for part in filter(None, (self._weighting, self._nodes, self._rule)):
            used[part.used] = True
        return np.flatnonzero(used)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Open a model file, which runs no code and starts no JVM.

        Raises
        ------
        InputError
            If the file cannot be read or is damaged, or if its learner is not linear.
        """
        return cls(path)

    def tags(
        self, rows: Any, *, names: bool = False, most_specific: bool = False
    ) -> list[list[str]]:
        """Return each row's tags, in the order of ``labels``, or with ``names`` their names.

        ``most_specific`` leaves out those that lie above another of the row's. If the model reads
        only text, an empty text gets none.
        """
        tags: list[list[str]] = []
        with np.errstate(all="ignore"):
            for cells in self._batches(rows):
                batch: list[list[str]] = [[] for _ in range(cells.row_count)]
                places, labels = self._rule.predicted(cells, self._own(cells)).nonzero()
                for row, label in zip(places.tolist(), labels.tolist(), strict=True):
                    batch[row].append(self.labels[label])
                tags += batch
        if most_specific:
            tags = [without_ancestors(row, self._parents) for row in tags]
        return [[self.names[tag] for tag in row] for row in tags] if names else tags

    def probabilities(self, rows: Any, calibrated: bool = True) -> NDArray[np.float64]:
        """Return each label's probability, as an array of rows by labels. No threshold changes it.

        With ``calibrated=False`` it is instead a number that is 0.5 or more exactly for the labels
        that a row gets. A plain model of ``linear-svm`` or of balanced classes has only that.
        """
        if calibrated and not self._nodes.are_probabilities:
            raise InputError(
                "This model's numbers are no probabilities: it was trained with balanced classes,"
                " or by a learner that gives only margins. Ask for them with calibrated=False, or"
                " train it again with auto, which calibrates them."
            )
        with np.errstate(all="ignore"):
            batches = [
                self._numbers(cells, self._own(cells), calibrated) for cells in self._batches(rows)
            ]
        return np.concatenate(batches) if batches else np.empty((0, len(self.labels)))

    def top(self, rows: Any, n: int, calibrated: bool = True) -> list[list[tuple[str, float]]]:
        """Return each row's ``n`` likeliest labels with their :meth:`probabilities`, best first.

        A model that has no probabilities gives the numbers of ``calibrated=False``.
        """
        calibrated = calibrated and self._nodes.are_probabilities
        if not isinstance(n, int | np.integer) or n < 1:
            raise InputError(f"n is {n!r}. Give a whole number from 1.")
        count = min(n, len(self.labels))
        tops = []
        with np.errstate(all="ignore"):
            for cells in self._batches(rows):
                own = self._own(cells)
                scores = self._nodes.scores(own)
                numbers = scores if calibrated else self._rule.confidences(cells, own)
                for row, shown in zip(scores, numbers, strict=True):
                    best = np.flatnonzero(row >= np.partition(row, -count)[-count])
                    best = best[np.argsort(-row[best], kind="stable")[:count]]
                    tops.append([(self.labels[label], float(shown[label])) for label in best])
        return tops

    def explain(
        self, rows: Any, labels: str | Iterable[str] | None = None
    ) -> list[dict[str, Explanation]]:
        """Return, for each row and each label that it gets, what its features add to the log-odds.

        The strongest come first, and a negative one counts against the label. Pieces are summed
        into the text's own words. Each label's dict also has the attributes ``base_rate`` and
        ``threshold``. Name ``labels`` to have those explained, whether a row gets them or not.
        """
        asked = None if labels is None else self._places_of(labels)
        explained = []
        with np.errstate(all="ignore"):
            (base_rates,) = self._nodes.calibrated(self._nodes.own(self._evidence.bare_row()))
            for cells in self._batches(rows):
                weighted = self._weighted(cells)
                own = self._nodes.own(weighted)
                starts = np.searchsorted(cells.rows, np.arange(cells.row_count + 1))
                passed_on = own >= self._nodes.passed_from
                for row, predicted in enumerate(self._rule.predicted(cells, own)):
                    dense = np.append(np.zeros(len(self._columns.names)), passed_on[row])
                    span = slice(starts[row], starts[row + 1])
                    dense[weighted.features[span]] = weighted.values[span]
                    wanted = np.flatnonzero(predicted).tolist() if asked is None else asked
                    words = self._own_words(cells, row)
                    explained.append(
                        {self.labels[n]: self._explain(n, dense, words, base_rates) for n in wanted}
                    )
        return explained

    def base_rates_only(self, rows: Any) -> NDArray[np.bool_]:
        """Return for each row whether its answer rests on the labels' base rates alone.

        Such a row has none of the model's terms, and its other cells are missing.
        """
        batches = map(self._evidence.base_rates_only, self._batches(rows))
        return np.concatenate([np.empty(0, bool), *batches])

    def __repr__(self) -> str:
        return f"<Tagger of {len(self.labels)} labels>"

    def _own_words(self, cells: Cells, row: int) -> dict[str, OwnWords]:
        return {
            name: OwnWords(text, self._columns.texts[name])
            for name, texts in cells.texts.items()
            if (text := texts[row]) is not None
        }

    def _explain(
        self, label: int, row: Reals, words: dict[str, OwnWords], base_rates: Reals
    ) -> Explanation:
        found = reasons(self._nodes, self._columns, self.labels, label, row, words)
        return Explanation(found, float(base_rates[label]), self._rule.threshold(label))

    def _places_of(self, labels: str | Iterable[str]) -> list[int]:
        names = [labels] if isinstance(labels, str) else list(labels)
        for name in names:
            if name not in self._places:
                raise InputError(f"There is no label {name!r}.{suggestion(str(name), self.labels)}")
        return [self._places[name] for name in names]

    def _weighted(self, cells: Cells) -> Cells:
        return cells if self._weighting is None else cells._replace(values=self._weighting(cells))

    def _own(self, cells: Cells) -> Reals:
        return self._nodes.own(self._weighted(cells))

    def _numbers(self, cells: Cells, own: Reals, calibrated: bool) -> Reals:
        return self._nodes.scores(own) if calibrated else self._rule.confidences(cells, own)
