"""Citations in a paragraph, which become authors' names on a page and ``\\cite`` in LaTeX.

A method is cited if ``references.bib`` has an entry under its name, and needs none.
"""

import re
from collections.abc import Callable
from functools import cache
from importlib.resources import files

from mlfs_weka._study.report import latex

# No name holds this character, so a user's text is never taken for a citation.
_MARK = "\0"
_PREFIX = "mlfs:"


def cite(key: str) -> str:
    """What to put directly after the words that the work supports."""
    return f"{_MARK}{key}{_MARK}" if key in _entries() else ""


def as_text(paragraph: str) -> str:
    return _rendered(paragraph, str, lambda key: f" ({_entries()[key][0]})")


def as_latex(paragraph: str) -> str:
    text = _rendered(paragraph, latex.escaped, lambda key: rf"~\cite{{{_PREFIX}{key}}}")
    return f"% Its references are in methods.bib.\n{text}\n"


def bibliography(paragraph: str) -> str:
    cited = paragraph.split(_MARK)[1::2]
    return "\n".join(entry for key, (_, entry) in _entries().items() if key in cited)


def _rendered(paragraph: str, words: Callable[[str], str], work: Callable[[str], str]) -> str:
    pieces = enumerate(paragraph.split(_MARK))
    return "".join(work(piece) if place % 2 else words(piece) for place, piece in pieces)


@cache
def _entries() -> dict[str, tuple[str, str]]:
    """Each work's short name, which is the comment above it, and its BibTeX entry."""
    text = files(__package__).joinpath("templates/references.bib").read_text(encoding="utf-8")
    found = re.findall(rf"^% (.+)\n(@\w+\{{{_PREFIX}(.+),\n(?:.+\n)+)", text, re.MULTILINE)
    return {key: (name, entry) for name, entry, key in found}
