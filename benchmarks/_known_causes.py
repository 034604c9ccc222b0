"""Generated data of several kinds, in which each label's causes are known."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.random import Generator

LABELS_WITH_CAUSES, LABELS_OF_NOISE = 6, 2


class Draw(NamedTuple):
    X: pd.DataFrame
    Y: pd.DataFrame
    causes: dict[str, set[str]]
    groups: Any = None


def _correlated(random: Generator, rows: int, columns: int, correlation: float) -> np.ndarray:
    """Standard normal columns, correlated within runs of ten."""
    common = random.normal(size=(rows, columns // 10))[:, np.arange(columns) // 10]
    own = random.normal(size=(rows, columns))
    return np.sqrt(correlation) * common + np.sqrt(1 - correlation) * own


def _draw(
    random: Generator,
    cells: Any,
    terms: np.ndarray,
    count: int,
    size: float,
    *,
    base: float = -1,
    pool: Any = None,
    signs: tuple[int, ...] = (-1, 1),
    noise: Callable[[], Any] | None = None,
) -> Draw:
    """Labels whose log odds are ``base`` and ``count`` of the terms, each times ``size``."""
    X = pd.DataFrame(cells).add_prefix("x")
    labels, causes = {}, {}
    for label in range(LABELS_WITH_CAUSES + LABELS_OF_NOISE):
        own = random.choice(
            terms.shape[1] if pool is None else pool,
            count if label < LABELS_WITH_CAUSES else 0,
            replace=False,
        )
        margin = base + terms[:, own] @ (size * random.choice(signs, len(own)))
        labels[f"y{label}"] = margin > (noise() if noise else random.logistic(size=len(X)))
        causes[f"y{label}"] = set(X.columns[own])
    return Draw(X, pd.DataFrame(labels).astype(int), causes)


def shared_causes(random: Generator) -> Draw:
    """300 rows of 1,000 correlated columns in any unit. Each label has 5 of the same 15 causes."""
    Z = _correlated(random, 300, 1000, 0.7)
    pool = 10 * random.permutation(100)[:15] + random.integers(10, size=15)
    return _draw(random, Z * 10 ** random.uniform(-2, 3, 1000), Z, 5, 1.2, pool=pool)


def own_causes(random: Generator) -> Draw:
    """The same, but the labels have nothing in common."""
    Z = _correlated(random, 300, 1000, 0.7)
    return _draw(random, Z, Z, 5, 1.2)


def few_rows(random: Generator) -> Draw:
    Z = _correlated(random, 60, 500, 0.3)
    return _draw(random, Z, Z, 2, 3, base=0)


def many_rows(random: Generator) -> Draw:
    Z = _correlated(random, 10_000, 50, 0.7)
    return _draw(random, Z, Z, 10, 0.25)


def rare_labels(random: Generator) -> Draw:
    Z = _correlated(random, 2000, 200, 0.3)
    return _draw(random, Z, Z, 3, 1, base=-5)


def separable(random: Generator) -> Draw:
    Z = _correlated(random, 200, 300, 0.7)
    return _draw(random, Z, Z, 3, 100, base=0)


def u_shapes(random: Generator) -> Draw:
    Z = _correlated(random, 500, 200, 0.5)
    return _draw(random, Z, Z**2 - 1, 3, 1)


def skewed(random: Generator) -> Draw:
    Z = _correlated(random, 400, 200, 0.5)
    return _draw(random, np.exp(1.5 * Z), Z, 4, 1.2)


def missing_cells(random: Generator) -> Draw:
    Z = _correlated(random, 600, 200, 0.3)
    return _draw(random, np.where(random.random(Z.shape) < 0.15, np.nan, Z), Z, 4, 1.2)


def words(random: Generator) -> Draw:
    """2,000 words whose frequencies fall by Zipf's law. The causes are in 1% to 10% of the rows."""
    present = random.random((3000, 2000)) < 2 / np.arange(4, 2004)
    return _draw(random, present * 1.0, present, 6, 3, base=-3, pool=np.arange(16, 200), signs=(1,))


def counts(random: Generator) -> Draw:
    cells = random.poisson(np.exp(1.5 * _correlated(random, 800, 500, 0.4) - 1))
    return _draw(random, cells, np.log1p(cells) - 0.5, 4, 1.5)


def categories(random: Generator) -> Draw:
    codes = random.integers(5, size=(800, 100))
    effects = random.permuted(np.tile(np.linspace(-1, 1, 5), (100, 1)), axis=1)
    cells = pd.DataFrame(np.array(list("abcde"))[codes]).astype("category")
    return _draw(random, cells, effects[np.arange(100), codes], 4, 1.2)


def patients(random: Generator) -> Draw:
    """150 patients with 6 rows each, which are much alike and have the patient's labels."""
    Z = _correlated(random, 150, 100, 0.3)
    draw = _draw(random, Z, Z, 2, 2)
    groups = np.repeat(np.arange(150), 6)
    X, Y = (table.iloc[groups].reset_index(drop=True) for table in (draw.X, draw.Y))
    return Draw(X + 0.3 * random.normal(size=X.shape), Y, draw.causes, groups)


def batches(random: Generator) -> Draw:
    """8 batches, which shift every label's rate and half of the columns."""
    groups = np.repeat(np.arange(8), 80)
    Z = _correlated(random, 640, 100, 0.3)
    shifted = Z + (random.normal(size=(8, 100)) * (np.arange(100) % 2))[groups]

    def noise() -> np.ndarray:
        return random.logistic(size=640) + random.normal(size=8)[groups]

    return _draw(random, shifted, Z, 3, 1, noise=noise)._replace(groups=groups)


KINDS = (
    shared_causes,
    own_causes,
    few_rows,
    many_rows,
    rare_labels,
    separable,
    u_shapes,
    skewed,
    missing_cells,
    words,
    counts,
    categories,
    patients,
    batches,
)
