"""Cuts folded texts into tokens, as ``TermScanner`` does, but all texts at once."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from mlfs_tagger._archive import Indexes
from mlfs_tagger.features.text import _hashes
from mlfs_tagger.features.text._characters import (
    CLASSES,
    MARK,
    OTHER,
    SPACE,
    SYMBOL,
    UNSPACED,
    WORD,
    codes_of,
)
from mlfs_tagger.features.text._hashes import Hashes

_SHORTEST_PIECE, _LONGEST_PIECE = 3, 5
_OPENING_WORDS = 12


class Strings(NamedTuple):
    """Some strings, each with the number of the text that has it."""

    rows: Indexes
    hashes: Hashes


class Tokens:
    """A token is a word, a letter of a script without spaces with its marks, or a symbol."""

    def __init__(self, texts: Sequence[str], any_script: bool) -> None:
        self._codes = codes_of(" ".join(["", *texts, ""]))
        self._rows = np.arange(len(texts)).repeat([len(text) + 1 for text in texts])
        classes = self._classes = CLASSES.take(self._codes)
        if not any_script:
            classes[classes == UNSPACED] = WORD
        (marks,) = (classes == MARK).nonzero()
        if len(marks):
            bases = np.maximum.accumulate((classes != MARK) * np.arange(len(classes)))[marks]
            classes[marks] = np.where(classes[bases] == SYMBOL, OTHER, classes[bases])
        # OTHER is 0 and never starts a token, and WORD is 1 and starts none after itself.
        opens = classes[1:] > (classes[:-1] == WORD)
        opens[marks - 1] = False
        self._starts = opens.nonzero()[0] + 1
        #: The class, text and hash of each token.
        self.kinds = classes.take(self._starts)
        self.rows = self._rows.take(self._starts)
        self.hashes = _hashes.of_spans(self._codes * (classes != OTHER), self._starts)

    def runs(self, kind: int, longest: int) -> list[Strings]:
        """Return the tokens of a kind, then each two in a row, and so on. None if there is none."""
        (own,) = (self.kinds == kind).nonzero()
        if not len(own):
            return []
        rows, runs = self.rows.take(own), _hashes.of_runs(self.hashes.take(own), longest)
        found = [Strings(rows, next(runs))]
        if longest > 1:
            if kind == WORD:  # Symbols do not part words, but a script without spaces does.
                stretches = rows + (self.kinds == UNSPACED).cumsum().take(own)
            else:
                stretches = (self._classes.take(self._starts.take(own) - 1) != kind).cumsum()
            for more, hashes in enumerate(runs, 1):
                (unbroken,) = (stretches[more:] == stretches[:-more]).nonzero()
                found.append(Strings(rows.take(unbroken), hashes.take(unbroken)))
        return found

    def opening(self) -> Strings:
        """Return the words among each text's first twelve. A stretch without spaces is one."""
        follows = self._classes.take(self._starts - 1) == UNSPACED
        (own,) = ((self.kinds == WORD) | (self.kinds == UNSPACED) & ~follows).nonzero()
        rows = self.rows.take(own)
        is_early = np.arange(len(own)) - rows.searchsorted(rows) < _OPENING_WORDS
        own = own[is_early & (self.kinds.take(own) == WORD)]
        return Strings(self.rows.take(own), _hashes.marked(self.hashes.take(own)))

    def pieces(self) -> list[Strings]:
        """Return every three to five characters in a row, with a space for any outside a word."""
        codes = np.maximum(self._codes * (self._classes == WORD), SPACE, dtype=np.uint64)
        runs = islice(_hashes.of_runs(codes, _LONGEST_PIECE), _SHORTEST_PIECE - 1, None)
        return [Strings(self._rows[: len(hashes)], hashes) for hashes in runs]
