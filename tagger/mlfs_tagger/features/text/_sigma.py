"""How Java lowers a capital sigma, on which the words of format 1 depend."""

import re
import unicodedata

# What java.text.BreakIterator takes for a word, over the roles that _role gives.
_LETTERS = r"lm*(?:[-.]?lm*)*\|?"
_NUMBER = r"nm*(?:[,.]?nm*)*"
_JAVA_WORD = f"(?:{_LETTERS})?(?:{_NUMBER}{_LETTERS})*(?:{_NUMBER})?"
# It also sees a boundary after a character that takes two of its chars, except the first.
_UP_TO_SURROGATES = re.compile("(?:^.)?[\x00-\uffff]*.?")
_ALSO_CASED = re.compile(
    "[\u02b0-\u02b8\u02c0\u02c1\u02e0-\u02e4\u0345\u037a\u1d2c-\u1d61\u2160-\u217f]"
)


def lower_sigmas(text: str) -> str:
    """Lower each capital sigma: Java takes it for final if it is its word's last cased letter.

    Python looks only at its neighbours, and so differs where a hyphen or digit is next to it.
    """
    if "\u03a3" not in text:
        return text
    characters = list(text.replace("\u03a3", "\u03c3"))
    roles = "".join(map(_role, text))
    for word in re.finditer(_JAVA_WORD, roles):
        for part in _UP_TO_SURROGATES.finditer(text, *word.span()):
            cased = [at for at in range(*part.span()) if _is_cased(text[at])]
            if len(cased) > 1 and text[cased[-1]] == "\u03a3":
                characters[cased[-1]] = "\u03c2"
    return "".join(characters)


def _is_cased(character: str) -> bool:
    letter = unicodedata.category(character) in ("Lu", "Ll", "Lt")
    return letter or _ALSO_CASED.match(character) is not None


def _role(character: str) -> str:
    """Return l for a letter, n for a digit and m for a mark, or a sign for what it can join."""
    category = unicodedata.category(character)
    if "\u3005" <= character <= "\u30fe" or "\u4e00" <= character <= "\u9fa5":
        return " "
    if category[0] == "L" or category == "Mc":
        return "l"
    if category[0] == "N":
        return "n"
    if category in ("Pd", "Pc") or character == "\u2027":
        return "-"
    if category == "Mn":
        return "m"
    joiners = {'"': ".", "'": ".", ".": ".", ",": ",", "\u066b": ",", "\u0964": "|", "\u0965": "|"}
    return joiners.get(character, " ")
