"""Traces the terms of one text back to its words: the twin of ``OwnWords``."""

import re

from mlfs_tagger.features.text._characters import CLASSES, MARK, SYMBOL, UNSPACED, WORD, codes_of
from mlfs_tagger.features.text._folding import CASELESS, SPACED, fold

_WORD = re.compile(b"%c[%c%c]*" % (WORD, WORD, MARK))


def is_empty(text: str | None, tokenizer: int) -> bool:
    """Whether a model gives the text no labels. Those of earlier rules answer every text."""
    if text is None or tokenizer < CASELESS:
        return False
    return not {WORD, UNSPACED, SYMBOL} & set(CLASSES.take(codes_of(text)).tobytes())


class OwnWords:
    def __init__(self, text: str, tokenizer: int) -> None:
        (folded,) = fold([text], tokenizer)
        classes = CLASSES.take(codes_of(folded))
        if tokenizer == SPACED:
            classes[classes == UNSPACED] = WORD
        spans = (word.span() for word in _WORD.finditer(classes.tobytes()))
        self._words = list(dict.fromkeys(folded[start:end] for start, end in spans))

    def of(self, term: str) -> list[str]:
        """Return the words that hold a piece or open the text. Any other term stands for itself."""
        letters = term.strip("*")
        if not letters or (CLASSES.take(codes_of(term)) == SYMBOL).all():
            return [term]
        if letters == term or CLASSES[ord(letters[0])] == UNSPACED:
            return [letters.removeprefix("^")]
        piece = f" {term} ".removeprefix(" *").removesuffix("* ")
        return [word for word in self._words if piece in f" {word} "] or [term]
