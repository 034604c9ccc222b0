"""Notices for inputs that train without an error, but hardly as the user means them to."""

import re

import numpy as np

from mlfs_weka._bridge import warn

_SEPARATORS = re.compile(r"[;,|]")


def notice_lookalike_tags(names: list[str]) -> None:
    by_look: dict[str, str] = {}
    for name in names:
        if (other := by_look.setdefault(name.casefold(), name)) != name:
            warn(
                f"Some labels differ only in letter case, such as {other!r} and {name!r}. They are "
                "kept apart; spell them alike if they are the same."
            )
            return


def notice_joined_tags(classes: np.ndarray) -> None:
    """``anger;love`` is a class of its own, although it is most likely two tags."""
    names = [name for name in classes.tolist() if isinstance(name, str)]
    parts = [[part.strip(" []'\"") for part in _SEPARATORS.split(name)] for name in names]
    spread = [part for own in parts for part in set(own)]
    if len(set(spread)) == len(spread):
        return
    if joined := [name for name in names if _SEPARATORS.search(name)]:
        separator = _SEPARATORS.findall(joined[0])[0]
        warn(
            f"y is taken as {len(names)} classes, of which each row has one, and {joined[0]!r} is "
            "one of them. If it is several tags, give each row a list of tags, as "
            f"y.str.split({separator!r}) does, or read the table with load(..., label_list=...)."
        )
