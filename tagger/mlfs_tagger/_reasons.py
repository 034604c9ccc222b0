"""What each feature adds to a label's margin: the twin of ``Explainer``."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from mlfs_tagger._archive import Reals
from mlfs_tagger.features._columns import Columns
from mlfs_tagger.features.text._own_words import OwnWords
from mlfs_tagger.scores._nodes import Nodes


class Explanation(dict[str, Any]):
    """What each of a row's features adds to one label's log-odds, the strongest first.

    Attributes
    ----------
    base_rate : float or None
        The label's probability for a row that has none of the features; in a hierarchy, given its
        parents. None for a learner that is not linear.
    threshold : float or None
        The probability from which the label is predicted. None if it never is, or if another rule
        decides.
    """

    def __init__(
        self, contributions: Mapping[str, Any], base_rate: float | None, threshold: float | None
    ) -> None:
        super().__init__(contributions)
        self.base_rate, self.threshold = base_rate, threshold

    def __repr__(self) -> str:
        return f"Explanation({dict(self)}, base_rate={self.base_rate}, threshold={self.threshold})"


def reasons(
    nodes: Nodes,
    columns: Columns,
    labels: Sequence[str],
    label: int,
    row: Reals,
    words: Mapping[str, OwnWords],
) -> dict[str, float]:
    """Return the features that the row has, the strongest first.

    ``row`` has a weighted cell for every feature, and after those the earlier labels of a chain.
    A measurement counts by how far it is from the training mean, which is what a missing cell
    stands for, and a category by how far it is from the others. A word counts in full, with its
    pieces. ``words`` has those of the row's texts, by column.
    """
    index = nodes.index
    terms = index.terms_of(label)
    is_category = np.append(np.where(columns.zero_one, 0, columns.value_counts), [0] * len(labels))
    terms = terms[(row[index.features[terms]] != 0) | (is_category[index.features[terms]] > 0)]
    texts = list(columns.texts)
    features = index.features[terms]
    cells = row[features]
    width = len(columns.names)
    found = []
    for term, feature, cell, added in zip(
        terms.tolist(),
        features.tolist(),
        cells.tolist(),
        index.contributions(terms, cells).tolist(),
        strict=True,
    ):
        values = columns.values[feature] if feature < width else None
        if cell != cell:
            continue
        if values and not columns.zero_one[feature]:
            each = index.contributions(np.full(len(values), term), np.arange(float(len(values))))
            found.append((f"{columns.names[feature]}={values[int(cell)]}", added - each.mean()))
        elif values is None:
            found.append((labels[feature - width], added))
        elif (origin := columns.origins[feature]) >= 0 and (text := texts[origin]) in words:
            own = words[text].of(columns.names[feature][len(text) + 1 :])
            found += [(f"{text}:{word}", added / len(own)) for word in own]
        else:
            found.append((columns.names[feature], added if values else added - index.missing[term]))
    if trees := nodes.trees.get(label):
        for feature, added in zip(trees.features.tolist(), trees.contributions(row), strict=True):
            name, cell = columns.names[feature], row[feature]
            if is_category[feature] and cell == cell:
                name += f"={columns.values[feature][int(cell)]}"
            found.append((name, added))
    sums: dict[str, float] = {}
    for name, added in found:
        sums[name] = sums.get(name, 0) + float(added)
    return {name: sums[name] for name in sorted(sums, key=lambda n: -abs(sums[n])) if sums[name]}
