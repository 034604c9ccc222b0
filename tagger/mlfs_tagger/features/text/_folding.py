"""Case and normal form, as ``Folding`` gives them in Java."""

import re
import unicodedata
from collections.abc import Sequence

from mlfs_tagger.features.text._characters import with_few_marks, with_others_as_spaces
from mlfs_tagger.features.text._sigma import lower_sigmas

TOKENIZERS = SPACED, ANY_SCRIPT, CASELESS = 1, 2, 3

_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u180b-\u180e\u200c-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff"
    "\U000e0100-\U000e01ef]+"
)
_SPECIAL = re.compile("[\u0130\u0131\u03a3\ufe00-\ufe0f\uff00-\uffef]")
_REPLACEMENTS = {
    "\u0130": "i",
    "\u0131": "i",
    "\u03a3": "\u03c3",
    **{chr(selector): "" for selector in range(0xFE00, 0xFE10)},
    **{chr(form): unicodedata.normalize("NFKC", chr(form)) for form in range(0xFF00, 0xFFF0)},
}
_DOTTED_I = re.compile("i\u0307+")
_LAST_SIGMA = re.compile("(?<=[\u0390-\u03ce\u1f00-\u1ff7])\u03c3(?![\u0390-\u03ce\u1f00-\u1ff7])")


def fold(texts: Sequence[str], tokenizer: int) -> list[str]:
    """Texts beyond ASCII are folded together, as the lines of one text, which takes fewer calls."""
    beyond_ascii = [text.replace("\n", " ") for text in texts if not text.isascii()]
    if not beyond_ascii:
        return list(map(str.lower, texts))
    folded = iter(_fold_lines("\n".join(beyond_ascii), tokenizer))
    return [text.lower() if text.isascii() else next(folded) for text in texts]


def _fold_lines(text: str, tokenizer: int) -> list[str]:
    text = with_others_as_spaces(_INVISIBLE.sub("", text) if tokenizer == CASELESS else text)
    if tokenizer == SPACED:
        return [_composed(lower_sigmas(line).lower()) for line in text.split("\n")]
    text = _SPECIAL.sub(lambda found: _REPLACEMENTS[found[0]], text)
    # Cherokee alone folds to capitals, which Java lowers.
    text = (text.casefold() if tokenizer == CASELESS else text).lower()
    if "\u0307" in text:
        text = _DOTTED_I.sub("i", text)
    text = _composed(text)
    return (_LAST_SIGMA.sub("\u03c2", text) if "\u03c3" in text else text).split("\n")


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", with_few_marks(text))
