"""What each feature adds to a label's margin: the twin of ``Explainer``."""

from collections.abc import Sequence

import numpy as np

from mlfs_tagger._archive import Reals
from mlfs_tagger.features._columns import Columns
from mlfs_tagger.scores._label_index import LabelIndex


def reasons(
    index: LabelIndex, columns: Columns, labels: Sequence[str], label: int, row: Reals
) -> dict[str, float]:
    """Return the features that the row has, the strongest first.

    ``row`` has a weighted cell for every feature, and after those the earlier labels of a chain.
    A measurement counts by how far it is from the training mean, which is what a missing cell
    stands for, and a category by how far it is from the others. A word counts in full.
    """
    terms = index.terms_of(label)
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
        elif cell and values is None:
            found.append((labels[feature - width], added))
        elif cell:
            found.append((columns.names[feature], added if values else added - index.missing[term]))
    found.sort(key=lambda reason: -abs(reason[1]))
    return {name: float(added) for name, added in found if added}
