"""The sizes that are tried: counts, shares and ranges of them."""

import re
from collections.abc import Iterable, Sequence
from itertools import count, takewhile
from typing import Any

from mlfs_weka._errors import InputError

#: The paper gives no grid. This one reproduces its D2 on most datasets.
DEFAULT_GRID = tuple(f"{share}%" for share in range(5, 45, 5))

_RANGE = re.compile(r"(\d+)(%?)\s*-\s*(\d+)(%?)(?:\s*:\s*(x?)(\d+)%?)?")
_LONGEST_RANGE = 10_000

# Beyond this width, the paper's grid starts at over 100 features, where the scopes differ little.
_WIDE = 2_000
_FEWEST, _LEAST_REACH = 5, 640


def grid_for(features: int) -> Sequence[str]:
    """The paper's grid, or for wide data one that doubles from a few features to beyond 5%."""
    if features <= _WIDE:
        return DEFAULT_GRID
    last = _LEAST_REACH
    while last < features * share_of(DEFAULT_GRID[0], features):
        last *= 2
    return [f"{_FEWEST}-{last}:x2"]


def spelled_out(sizes: Iterable[Any]) -> list[str]:
    """A text for each size. An entry may be a comma list, or a range such as 1-50 or 5-640:x2."""
    return [size for part in _parts(sizes) for size in _expanded(part)]


def has_range(sizes: Iterable[Any]) -> bool:
    return any(map(_RANGE.fullmatch, _parts(sizes)))


def share_of(k: str, features: int) -> float:
    if k.endswith("%"):
        return float(f"{k[:-1]}e-2")
    return 1.0 if k == "all" else min(1.0, float(k) / max(1, features))


def grid_of(ks: Iterable[str], features: int) -> dict[str, float]:
    """Each k's share, rising. Of several k that keep the same share, the first stands for all."""
    by_share: dict[float, str] = {}
    for k in ks:
        by_share.setdefault(share_of(k, features), k)
    return {k: share for share, k in sorted(by_share.items())}


def _parts(sizes: Iterable[Any]) -> list[str]:
    return [part.strip() for size in sizes for part in str(size).split(",")]


def _expanded(text: str) -> list[str]:
    if not (match := _RANGE.fullmatch(text)):
        return [text]
    first, last, step = int(match[1]), int(match[3]), int(match[6] or 1)
    stands_still = step < 2 or not first if match[5] else not step
    if first > last or stands_still or (match[2] and not match[4]):
        raise InputError(
            f"'{text}' is no range. Give the least and the most, and perhaps a step, as in 1-50, "
            "10-100:10 or 5-40%:5, or a factor, as in 5-640:x2."
        )
    if match[5]:
        sizes = takewhile(last.__ge__, (first * step**power for power in count()))
        return [f"{size}{match[4]}" for size in sizes]
    if (last - first) // step >= _LONGEST_RANGE:
        raise InputError(f"The range '{text}' is too long to try. Give it a step, as in 10-100:10.")
    return [f"{size}{match[4]}" for size in range(first, last + 1, step)]
