"""Finds a model's terms in texts, as ``TermScanner`` and ``Vocabulary`` do in Java."""

import math
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from operator import add

import numpy as np

from mlfs_weka._tagger._archive import Indexes
from mlfs_weka._tagger._characters import class_of
from mlfs_weka._tagger._folding import SPACED, fold
from mlfs_weka._tagger._tokens import count_distinct, letters_of, symbols_of, words_of

_MOST_REMEMBERED = 200_000
_LONGEST_REMEMBERED = 30

# Features are held as bytes, which are joined and become an array without a loop in Python.
_PACKED = np.dtype("<i4")


class Vocabulary:
    """The terms of one text column, each with the index of its feature."""

    def __init__(self, features: Mapping[str, int], tokenizer: int, counts_words: bool) -> None:
        self.features = features
        self._tokenizer = tokenizer
        self._counts_words = counts_words
        packed = {term: n.to_bytes(_PACKED.itemsize, "little") for term, n in features.items()}
        self._runs: dict[int, dict[tuple[str, ...], bytes]] = {}
        for term in [term for term in packed if " " in term]:
            words = tuple(term.split(" "))
            self._runs.setdefault(len(words), {})[words] = packed.pop(term)
        self._of_token = _TokenFeatures(packed, tokenizer != SPACED)
        self._has_symbols = any(map(_is_symbols, packed))

    def find(self, texts: Iterable[str | None]) -> tuple[Indexes, Indexes, list[float]]:
        """Return the row and feature of every occurrence, and each text's number of words."""
        found, lengths = [], []
        of_token, any_script = self._of_token.__getitem__, self._tokenizer != SPACED
        for raw in texts:
            text = fold(raw or "", self._tokenizer)
            words, stretches = words_of(text, any_script)
            own = b"".join(map(of_token, words + symbols_of(text) if self._has_symbols else words))
            for size, runs in self._runs.items():
                shifted = (words, words[1:]) if size == 2 else [words[n:] for n in range(size)]
                own += b"".join(filter(None, map(runs.get, zip(*shifted))))  # noqa: B905
            found.append(own)
            counted = self._counts_words and raw is not None
            lengths.append(count_distinct(words, stretches) if counted else math.nan)
        sizes = [len(own) // _PACKED.itemsize for own in found]
        features = np.frombuffer(b"".join(found), _PACKED).astype(np.intp)
        return np.arange(len(found)).repeat(sizes), features, lengths


class _TokenFeatures(dict[str, bytes]):
    """The features within each token, remembered because tokens recur.

    It takes no lock, which a fork could leave held: two threads at worst do the same work twice.
    """

    def __init__(self, terms: Mapping[str, bytes], any_script: bool) -> None:
        self._any_script = any_script
        self._whole: dict[str, bytes] = {}
        self._starts: dict[str, bytes] = {}
        self._ends: dict[str, bytes] = {}
        self._inner: dict[str, bytes] = {}
        by_stars = (self._whole, self._starts), (self._ends, self._inner)
        for term, feature in terms.items():
            if "*" in term and not _is_symbols(term):
                by_stars[term[0] == "*"][term[-1] == "*"][term.strip("*")] = feature
            else:
                self._whole[term] = feature
        self._has_pieces = len(self._whole) < len(terms)

    def __missing__(self, token: str) -> bytes:
        kind = "w" if token.isascii() and token[0].isalnum() else class_of(token[0])
        if kind == "s":
            found = self._in_sequence(token, with_pieces=False)
        elif kind == "u" and self._any_script:
            found = self._in_sequence(letters_of(token), self._has_pieces)
        else:
            found = self._in_word(token) if self._has_pieces else self._whole.get(token, b"")
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        if len(token) <= _LONGEST_REMEMBERED:
            self[token] = found
        return found

    def _in_sequence(self, letters: Sequence[str], with_pieces: bool) -> bytes:
        """Letters and symbols count alone and in twos, and as pieces in threes and fours."""
        twos = list(map(add, letters, letters[1:]))
        found = map(self._whole.get, chain(letters, twos))
        longer = chain(map(add, twos, letters[2:]), map(add, twos, twos[2:])) if with_pieces else ()
        return b"".join(filter(None, chain(found, map(self._inner.get, longer))))

    def _in_word(self, word: str) -> bytes:
        """A piece has three to five characters, of which a word's start or end can be one."""
        start, end, inner = self._starts.get, self._ends.get, self._inner.get
        found = [self._whole.get(word), start(word[:2]), start(word[:3]), start(word[:4])]
        found += end(word[-2:]), end(word[-3:]), end(word[-4:])
        for at in range(len(word) - 2):
            found += inner(word[at : at + 3]), inner(word[at : at + 4]), inner(word[at : at + 5])
        return b"".join(filter(None, found))


def _is_symbols(term: str) -> bool:
    return len(term) <= 2 and class_of(term[0]) == class_of(term[-1]) == "s"
