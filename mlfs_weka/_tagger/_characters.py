"""Regular expressions over the table of characters that ``mlfs.data.text`` uses.

Python's own classes, such as ``\\w``, follow its version of Unicode, and so are of no use here.
"""

import re
from functools import cache, cached_property
from pathlib import Path

_ASCII, _BASIC_PLANE, _ALL = 0x7F, 0xFFFF, 0x10FFFF
_BEYOND_BASIC_PLANE = re.compile("[\U00010000-\U0010ffff]")


@cache
def _ranges() -> list[tuple[int, int, str]]:
    """Return the first and last code point of each range, and the initial of its class."""
    entries = Path(__file__).with_name("characters.txt").read_text("ascii").split()
    starts = [int(entry[:-1], 16) for entry in entries]
    ends = [*starts[1:], _ALL + 1]
    return [(a, b - 1, entry[-1]) for a, b, entry in zip(starts, ends, entries, strict=True)]


class Patterns:
    """The expressions for texts that have no code point above ``highest``.

    Matching slows down with every range beyond the basic plane, and compiling with every character
    within it. So a text gets the narrowest set that will do, and each is compiled on first use.
    """

    def __init__(self, highest: int) -> None:
        self._highest = highest

    def _any_of(self, initials: str, but: str = "") -> str:
        """Return a class of word, unspaced, mark, symbol or other characters, by their initials."""
        ranges = "".join(
            f"{re.escape(chr(first))}-{re.escape(chr(min(last, self._highest)))}"
            for first, last, initial in _ranges()
            if initial in initials and first <= self._highest
        )
        return f"[^{ranges}{but}]" if but else f"[{ranges}]"

    @cached_property
    def unusable(self) -> re.Pattern[str]:
        return re.compile(self._any_of("wums", but=" "))

    @cached_property
    def word(self) -> re.Pattern[str]:
        """A word, where scripts without spaces are absent or count as any other."""
        return re.compile(f"{self._any_of('wu')}{self._any_of('wum')}*")

    @cached_property
    def unspaced(self) -> re.Pattern[str]:
        return re.compile(f"({self._any_of('u')}{self._any_of('um')}*)")

    @cached_property
    def mark(self) -> re.Pattern[str]:
        return re.compile(self._any_of("m"))

    @cached_property
    def letter_with_marks(self) -> re.Pattern[str]:
        return re.compile(f".{self._any_of('m')}*")

    @cached_property
    def symbols(self) -> re.Pattern[str]:
        return re.compile(f"{self._any_of('s')}+")


ASCII = Patterns(_ASCII)
_NARROW, _WIDE = Patterns(_BASIC_PLANE), Patterns(_ALL)


def patterns_for(text: str) -> Patterns:
    if text.isascii():
        return ASCII
    return _WIDE if _BEYOND_BASIC_PLANE.search(text) else _NARROW
