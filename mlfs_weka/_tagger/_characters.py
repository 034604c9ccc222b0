"""Regular expressions over the table of characters that ``mlfs.data.text`` uses.

Python's own classes, such as ``\\w``, follow its version of Unicode, and so are of no use here.
"""

import re
from bisect import bisect
from functools import cached_property
from pathlib import Path

_BASIC_PLANE, _ALL = 0xFFFF, 0x10FFFF
_BEYOND_BASIC_PLANE = re.compile("[\U00010000-\U0010ffff]")

# Each entry is the first code point of a range, in hexadecimal, and the initial of its class.
_ENTRIES = Path(__file__).with_name("characters.txt").read_text("ascii").split()
STARTS = [int(entry[:-1], 16) for entry in _ENTRIES]


def class_of(character: str) -> str:
    """Return the initial of word, unspaced, mark, symbol or other."""
    return _ENTRIES[bisect(STARTS, ord(character)) - 1][-1]


class Patterns:
    """The expressions for texts that have no code point above ``highest``.

    Matching slows down with every range beyond the basic plane, so only texts that need those
    get them. Compiling is slow too, so each expression waits for its first use.
    """

    def __init__(self, highest: int) -> None:
        self._highest = highest

    def _ranges(self, initials: str) -> str:
        return "".join(
            f"{re.escape(chr(start))}-{re.escape(chr(min(end - 1, self._highest)))}"
            for start, end, entry in zip(STARTS, [*STARTS[1:], _ALL + 1], _ENTRIES, strict=True)
            if entry[-1] in initials and start <= self._highest
        )

    def _any_of(self, initials: str) -> str:
        return f"[{self._ranges(initials)}]"

    @cached_property
    def unusable(self) -> re.Pattern[str]:
        return re.compile(f"[^ {self._ranges('wums')}]")

    @cached_property
    def word(self) -> re.Pattern[str]:
        """A word, where scripts without spaces are absent or count as any other."""
        return re.compile(f"{self._any_of('wu')}{self._any_of('wum')}*")

    @cached_property
    def unspaced(self) -> re.Pattern[str]:
        return re.compile(f"{self._any_of('u')}{self._any_of('um')}*")

    @cached_property
    def word_or_stretch(self) -> re.Pattern[str]:
        return re.compile(f"{self._any_of('w')}{self._any_of('wm')}*|{self.unspaced.pattern}")

    @cached_property
    def mark(self) -> re.Pattern[str]:
        return re.compile(self._any_of("m"))

    @cached_property
    def letter_with_marks(self) -> re.Pattern[str]:
        return re.compile(f".{self._any_of('m')}*")

    @cached_property
    def symbols(self) -> re.Pattern[str]:
        return re.compile(f"{self._any_of('s')}+")


_NARROW, _WIDE = Patterns(_BASIC_PLANE), Patterns(_ALL)


def patterns_for(text: str) -> Patterns:
    return _WIDE if _BEYOND_BASIC_PLANE.search(text) else _NARROW
