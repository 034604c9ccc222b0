"""Finds a model's terms in texts, as ``Vocabulary`` does in Java."""

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from mlfs_tagger._archive import Indexes, Reals
from mlfs_tagger._errors import InputError
from mlfs_tagger.features._cells import distinct
from mlfs_tagger.features.text._characters import CLASSES, MARK, SYMBOL, UNSPACED, WORD, codes_of
from mlfs_tagger.features.text._folding import SPACED, fold
from mlfs_tagger.features.text._hashes import HashTable, marked, of_consecutive_runs
from mlfs_tagger.features.text._tokens import Strings, Tokens

#: A text takes some 150 bytes a character while it is cut.
LONGEST_TEXT = 2_000_000

#: The arrays for so many characters stay in the processor's cache.
_CHARACTERS_AT_ONCE = 1 << 14

#: A text's length counts its words, which without spaces are the letters and each two in a row.
_LONGEST_COUNTED = {WORD: 1, UNSPACED: 2}


class Vocabulary:
    """The terms of one text column, each with the index of its feature."""

    def __init__(self, features: Mapping[str, int], tokenizer: int, counts_words: bool) -> None:
        self.features = features
        self._tokenizer = tokenizer
        self._counts_words = counts_words
        pieces, runs, openings = {}, {}, {}
        for term, feature in features.items():
            letters = term.strip("*")
            kind = CLASSES[ord(letters[0])] if letters and letters != term else None
            if term[0] == "^" and len(term) > 1 and CLASSES[ord(term[1])] == WORD:
                openings[term[1:]] = feature
            elif kind in (WORD, MARK):
                # A piece without a star at one end has the word's boundary there.
                pieces[f" {term} ".removeprefix(" *").removesuffix("* ")] = feature
            else:
                runs[letters if kind == UNSPACED else term] = feature
        self._has_pieces, self._has_openings = bool(pieces), bool(openings)
        tokens = Tokens(list(runs), tokenizer != SPACED)
        sizes = np.bincount(tokens.rows, minlength=len(runs))
        #: For each kind of token, the most of them in a row that matter.
        self._longest = dict(_LONGEST_COUNTED) if counts_words else {}
        for kind in WORD, UNSPACED, SYMBOL:
            if longest := sizes[tokens.rows[tokens.kinds == kind]].max(initial=0):
                self._longest[kind] = max(int(longest), self._longest.get(kind, 0))
        piece_sizes = np.array(list(map(len, pieces)), np.intp)
        hashes = (
            of_consecutive_runs(tokens.hashes, sizes),
            of_consecutive_runs(codes_of("".join(pieces)), piece_sizes),
            marked(Tokens(list(openings), any_script=True).hashes),
        )
        self._table = HashTable(
            np.concatenate(hashes), np.array([*runs.values(), *pieces.values(), *openings.values()])
        )

    def find(self, texts: Sequence[str | None]) -> tuple[Indexes, Indexes, Reals]:
        """Return the row and feature of every occurrence, and each text's number of words."""
        whole = [text or "" for text in texts]
        if max(map(len, whole), default=0) > LONGEST_TEXT:
            longest = max(whole, key=len)
            raise InputError(
                f"The text that starts with {longest[:30]!r} has {len(longest):,} characters, and a"
                f" tagger takes at most {LONGEST_TEXT:,}. Give its start, or its parts as rows."
            )
        folded = fold(whole, self._tokenizer)
        parts = [self._find(folded[part], part.start) for part in _parts(folded)]
        rows, features, lengths = parts[0] if len(parts) == 1 else map(np.concatenate, zip(*parts))  # noqa: B905
        if None in texts:
            lengths[[text is None for text in texts]] = math.nan
        return rows, features, lengths

    def _find(self, texts: list[str], first: int) -> tuple[Indexes, Indexes, Reals]:
        tokens = Tokens(texts, self._tokenizer != SPACED)
        strings, words = tokens.pieces() if self._has_pieces else [], []
        if self._has_openings:
            strings.append(tokens.opening())
        for kind, longest in self._longest.items():
            runs = tokens.runs(kind, longest)
            strings += runs
            words += runs[: _LONGEST_COUNTED.get(kind, 0)]
        rows, hashes = _joined(strings)
        places, features = self._table.find(hashes)
        if self._counts_words:
            return rows.take(places) + first, features, _count_distinct(_joined(words), len(texts))
        return rows.take(places) + first, features, np.full(len(texts), math.nan)


def _parts(texts: Sequence[str]) -> Iterator[slice]:
    first = characters = 0
    for row, text in enumerate(texts):
        if characters > _CHARACTERS_AT_ONCE:
            yield slice(first, row)
            first, characters = row, 0
        characters += len(text)
    yield slice(first, len(texts))


def _joined(strings: list[Strings]) -> Strings:
    if len(strings) == 1:
        return strings[0]
    if not strings:
        return Strings(np.empty(0, np.intp), np.empty(0, np.uint64))
    return Strings(*map(np.concatenate, zip(*strings, strict=True)))


def _count_distinct(words: Strings, row_count: int) -> Reals:
    """The row takes the place of a hash's lowest bits, which are its weakest."""
    low = (1 << row_count.bit_length()) - 1
    keys = distinct(words.hashes.view(np.int64) & ~low | words.rows)
    return np.bincount(keys & low, minlength=row_count).astype(np.float64)
