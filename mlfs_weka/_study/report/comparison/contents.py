"""A comparison's page, and the files beside it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from typing import Any

from mlfs_weka._study.analysis.findings import Findings
from mlfs_weka._study.plan.plan import digest
from mlfs_weka._study.report import latex, parts, prose, protocol
from mlfs_weka._study.report.comparison import figures, method_tables, tables, text
from mlfs_weka._study.report.drawing import Picture
from mlfs_weka._study.report.page import render
from mlfs_weka._study.report.parts import Files, Part
from mlfs_weka._study.report.table import to_csv

_MEASURES_A_PAGE = 4


def files(found: Findings, linked: bool = True) -> Files:
    picture = Picture.of("curves", figures.curves_caption(found), partial(figures.curves, found))
    rivals = [method_tables.aggregations(found)] if len(found.aggregations) > 1 else []
    sections: dict[str, list[Part]] = {
        "methods": list(_methods(found)),
        "curves": [picture, tables.summary(found), *rivals],
        "sizes": [tables.by_k(found), tables.smallest_k(found)],
    }
    gains, choices = tables.extremes(found), tables.choices(found)
    features = tables.features(found)
    written = parts.files(
        [*(part for section in sections.values() for part in section), gains],
        text.methods(found),
        _label_prefix(found),
        asides=[tables.labels(found), features, *([choices] if choices.rows else [])],
    )
    written["curves.csv"] = to_csv(found.curves)
    written["folds.csv"] = to_csv(list(tables.fold_rows(found)))
    written["report.html"] = render(
        "comparison.html",
        found=found,
        plan=found.plan,
        text=text,
        words=prose,
        protocol=protocol,
        gains=gains,
        choices=choices,
        nodes=list(_nodes(found)),
        signed=any(row.get("direction") for row in features.rows),
        files=sorted(written) if linked else [],
        **sections,
    )
    return written


def _methods(found: Findings) -> Iterator[Part]:
    if found.focus or len(found.methods) > len(found.scopes):
        for number, first in enumerate(range(0, len(found.drawn), _MEASURES_A_PAGE), 1):
            some = found.drawn[first : first + _MEASURES_A_PAGE]
            draw = partial(figures.size, found, measures=some)
            name = f"size-{number}" if first else "size"
            yield Picture.of(name, figures.size_caption(found, some), draw)
        yield method_tables.methods(found)
        yield method_tables.by_size(found)


def _label_prefix(found: Findings) -> str:
    """Two comparisons on one dataset can stand in one paper, since their commands differ."""
    return latex.label_part(f"{found.plan.name} {digest(found.command)[:4]}")


def _nodes(found: Findings) -> Iterator[dict[str, Any]]:
    """The labels, each below its first parent. A stack, since a hierarchy may be very deep."""
    gains = {gain.label: gain for gain in found.gains}
    shown = {entry["label"] for entry in found.selection["labels"]}
    children = defaultdict(list)
    for entry in found.selection["labels"]:
        above = next((parent for parent in entry["parents"] if parent in shown), None)
        others = [parent for parent in entry["parents"] if parent != above]
        children[above].append(entry | gains[entry["label"]]._asdict() | {"other_parents": others})
    stack = [(node, 0) for node in reversed(children[None])]
    while stack:
        node, depth = stack.pop()
        yield node | {"depth": depth}
        stack += [(child, depth + 1) for child in reversed(children[node["label"]])]
