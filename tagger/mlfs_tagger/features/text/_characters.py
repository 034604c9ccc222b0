"""The table of characters that ``mlfs.data.text`` uses.

Python's own classes, such as ``\\w``, follow its version of Unicode, and so are of no use here.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

OTHER, WORD, UNSPACED, SYMBOL, MARK = range(5)
SPACE = ord(" ")

#: As in Unicode's stream-safe form. Sorting a run of marks takes the square of its length.
_MOST_MARKS_IN_A_ROW = 30

# Each entry is the first code point of a range, in hexadecimal, and the initial of its class.
_ENTRIES = Path(__file__).with_name("characters.txt").read_text("ascii").split()
STARTS = [int(entry[:-1], 16) for entry in _ENTRIES]

#: The class of each code point.
CLASSES = np.array(["owusm".index(entry[-1]) for entry in _ENTRIES], np.uint8).repeat(
    np.diff([*STARTS, 0x110000])
)


def codes_of(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def with_others_as_spaces(text: str) -> str:
    """Return the text with a space for each character that can be in no term, but line feeds."""
    codes = codes_of(text).copy()
    codes[(CLASSES.take(codes) == OTHER) & (codes != ord("\n"))] = SPACE
    return codes.tobytes().decode("utf-32-le")


def with_few_marks(text: str) -> str:
    """Return the text without the marks that follow thirty others."""
    codes = codes_of(text)
    is_mark = CLASSES.take(codes) == MARK
    if b"\1" * (_MOST_MARKS_IN_A_ROW + 1) not in is_mark.tobytes():
        return text
    places = np.arange(1, len(codes) + 1)
    in_a_row = places - np.maximum.accumulate(places * ~is_mark)
    return codes[in_a_row <= _MOST_MARKS_IN_A_ROW].tobytes().decode("utf-32-le")
