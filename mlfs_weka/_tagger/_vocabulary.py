"""Finds a model's terms in a text, as ``TermScanner`` and ``Vocabulary`` do in Java."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from operator import add

from mlfs_weka._tagger._characters import ASCII, Patterns, patterns_for
from mlfs_weka._tagger._folding import SPACED, fold

_PIECE_SIZES = (3, 4, 5)
_UNSPACED_PIECE_SIZES = (3, 4)
_MOST_REMEMBERED = 100_000
_LONGEST_REMEMBERED = 40
_ONLY_WORDS = bytes(code if chr(code).isalnum() or chr(code) == "_" else 32 for code in range(256))


class Vocabulary:
    """The terms of one text column, each with the index of its feature."""

    def __init__(self, features: Mapping[str, int], tokenizer: int) -> None:
        self.features = features
        self._tokenizer = tokenizer
        self._longest_run = 1 + max((term.count(" ") for term in features), default=0)
        self._has_pieces = any(len(term) > 2 and "*" in term for term in features)
        self._has_symbols = tokenizer != SPACED and any(
            len(term) <= 2 and not term.isalnum() for term in features
        )
        self._word_pieces = _WordPieces(features)

    def find(self, text: str) -> tuple[set[int], int]:
        """Return the features that the text has, and its number of distinct words."""
        text = fold(text, self._tokenizer)
        patterns = patterns_for(text)
        sentences, stretches = self._cut(text, patterns)
        words = set(chain.from_iterable(sentences))
        found: set[int] = set()
        terms: list[Iterable[str]] = [words]
        if self._has_pieces:
            found.update(*map(self._word_pieces.__getitem__, words))
            terms += (_inner_pieces(each, _UNSPACED_PIECE_SIZES) for each in stretches)
        for stretch in stretches:
            words.update(stretch, map(add, stretch, stretch[1:]))
        for size in range(2, self._longest_run + 1):
            for sentence in sentences:
                shifted = [sentence[start:] for start in range(size)]
                terms.append(map(" ".join, zip(*shifted, strict=False)))
        if self._has_symbols:
            for symbols in patterns.symbols.findall(text):
                terms += (symbols, map(add, symbols, symbols[1:]))
        features = self.features
        found.update([features[term] for term in chain.from_iterable(terms) if term in features])
        return found, len(words)

    def _cut(self, text: str, patterns: Patterns) -> tuple[list[list[str]], list[Sequence[str]]]:
        """Return the runs of spaced words, and the characters of what lies between them."""
        if patterns is ASCII:
            return [text.encode().translate(_ONLY_WORDS).decode().split()], []
        parts = [text] if self._tokenizer == SPACED else patterns.unspaced.split(text)
        return list(map(patterns.word.findall, parts[::2])), [
            patterns.letter_with_marks.findall(part) if patterns.mark.search(part) else part
            for part in parts[1::2]
        ]


class _WordPieces(dict[str, list[int]]):
    """The features among each word's pieces, remembered because words recur.

    It takes no lock, which a fork could leave held: two threads at worst do the same work twice.
    """

    def __init__(self, features: Mapping[str, int]) -> None:
        self._features = features

    def __missing__(self, word: str) -> list[int]:
        pieces = [
            f"*{word[at : at + size]}*"
            for size in _PIECE_SIZES
            for at in range(len(word) - size + 1)
        ]
        for size in _PIECE_SIZES:
            if size <= len(word) + 1:
                pieces += (word[: size - 1] + "*", "*" + word[1 - size :])
        found = [self._features[piece] for piece in pieces if piece in self._features]
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(word) <= _LONGEST_REMEMBERED:
            self[word] = found
        return found


def _inner_pieces(characters: Sequence[str], sizes: Iterable[int]) -> list[str]:
    return [
        f"*{''.join(characters[at : at + size])}*"
        for size in sizes
        for at in range(len(characters) - size + 1)
    ]
