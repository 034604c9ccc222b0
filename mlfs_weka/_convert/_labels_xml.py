"""MULAN's XML list of labels."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import quote
from xml.sax.saxutils import quoteattr

from mlfs_weka._convert._arff import SIGNATURE
from mlfs_weka._errors import InputError

NAMESPACE = "http://mulan.sourceforge.net/labels"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def xml_lines(counts: Mapping[str, int], hierarchy: Mapping[str, Sequence[str]]) -> list[str]:
    """Return the lines for the labels in ``counts``, which gives each one's number of rows.

    Nesting holds only a tree, so a label lies inside its parent with the most rows, as in the
    paper. Its other parents go in processing instructions, which MULAN skips and we read back.
    """
    order = {label: position for position, label in enumerate(counts)}
    children: dict[str | None, list[str]] = defaultdict(list)
    for label in counts:
        if _NOT_XML.search(label):
            raise InputError(f"XML cannot hold the control character in {label!r}. Rename it.")
        parents = hierarchy.get(label, ())
        children[min(parents, key=lambda p: (-counts[p], order[p]), default=None)].append(label)

    def nested(parent: str | None, indent: str) -> Iterator[str]:
        for label in children[parent]:
            others = [other for other in hierarchy.get(label, ()) if other != parent]
            if not (others or children[label]):
                yield f"{indent}<label name={quoteattr(label)}/>\n"
                continue
            yield f"{indent}<label name={quoteattr(label)}>\n"
            yield from (f"{indent}  <?also-under {quote(other)}?>\n" for other in others)
            yield from nested(label, indent + "  ")
            yield f"{indent}</label>\n"

    return [
        '<?xml version="1.0" encoding="utf-8"?>\n',
        f"<!-- {SIGNATURE} -->\n",
        f'<labels xmlns="{NAMESPACE}">\n',
        *nested(None, "  "),
        "</labels>\n",
    ]
