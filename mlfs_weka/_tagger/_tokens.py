"""Cuts a folded text into tokens: words, stretches of a script without spaces, and symbols."""

from collections.abc import Sequence
from operator import add

from mlfs_weka._tagger._characters import class_of, patterns_for

# Translating and splitting is several times as fast as matching.
_ONLY_WORDS, _ONLY_SYMBOLS = (
    bytes(code if class_of(chr(code)) == kept else ord(" ") for code in range(256)) for kept in "ws"
)


def words_of(text: str, any_script: bool) -> tuple[list[str], list[str]]:
    """Return the words with the stretches among them, in order, and then the stretches alone."""
    if text.isascii():
        return text.encode().translate(_ONLY_WORDS).decode().split(), []
    patterns = patterns_for(text)
    if any_script and (stretches := patterns.unspaced.findall(text)):
        return patterns.word_or_stretch.findall(text), stretches
    return patterns.word.findall(text), []


def symbols_of(text: str) -> list[str]:
    """Return the runs of punctuation and emoji."""
    if text.isascii():
        return text.encode().translate(_ONLY_SYMBOLS).decode().split()
    return patterns_for(text).symbols.findall(text)


def letters_of(stretch: str) -> Sequence[str]:
    """Return the letters of a stretch, each with its marks."""
    patterns = patterns_for(stretch)
    return patterns.letter_with_marks.findall(stretch) if patterns.mark.search(stretch) else stretch


def count_distinct(words: list[str], stretches: list[str]) -> int:
    """Return a text's length. A stretch's words are its letters, and each two in a row."""
    distinct = set(words).difference(stretches) if stretches else set(words)
    for letters in map(letters_of, stretches):
        distinct.update(letters, map(add, letters, letters[1:]))
    return len(distinct)
