"""``mlfs convert``."""

import argparse
import sys
from pathlib import Path
from typing import Any

from mlfs_weka import _bridge
from mlfs_weka._arguments import add_option, given
from mlfs_weka._errors import InputError

_GRAPH_ONLY = ("features", "top-types", "types", "drop-empty")
_APPLIED_LAST = ("sample", "min-label-count", "dag", "seed")
_ALSO_FOR_GRAPHS = (*_APPLIED_LAST, "ignore", "encoding", "add-ancestors")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", type=Path, metavar="IN", help="Data or RDF files.")
    parser.add_argument("out", type=Path, metavar="OUT.arff", help="OUT.xml is written beside it.")
    reading = parser.add_argument_group("reading")
    for option in _read_options():
        add_option(reading, option)
    graph = parser.add_argument_group("RDF", "For a graph, --ignore names a property.")
    graph.add_argument(
        "--features",
        choices=["properties", "qualified"],
        help="A feature for each outgoing and incoming property (the default), or for each pair of "
        "property and class at its other end.",
    )
    graph.add_argument("--top-types", type=int, metavar="N", help="Keep the N commonest classes.")
    graph.add_argument(
        "--types",
        action="append",
        type=Path,
        metavar="FILE",
        help="Take the classes and their hierarchy from this graph.",
    )
    graph.add_argument(
        "--drop-empty", action="store_const", const=True, help="Leave out rows without features."
    )


def run(args: argparse.Namespace) -> int:
    # These load SciPy and Oxigraph, which the other commands should not wait for.
    from mlfs_weka._convert._mulan import output_files, write_mulan
    from mlfs_weka._rdf._triples import rdf_format

    quiet = getattr(args, "quiet", False)

    def tell(message: str) -> None:
        if not quiet:
            print(f"note: {message}", file=sys.stderr)

    options = given(args, [option["name"] for option in _read_options()])
    _bridge.check(options)
    with _bridge.Watcher(progress=not quiet, notice=tell):
        if rdf_format(args.inputs[0]):
            outputs = output_files(args.out, [*args.inputs, *(args.types or ())])
            data = _read_graph(args, options, progress=not quiet)
            options |= {"id": list(data.asides or ())}
        else:
            for name in given(args, _GRAPH_ONLY):
                raise InputError(f"--{name} is for RDF, and {args.inputs[0]} is not. Leave it out.")
            outputs = output_files(args.out, _bridge.dependencies(args.inputs, options))
            data = _bridge.read(args.inputs, options).arrays()
    if len(data.label_names) < 2:
        raise InputError(
            f"The only label is '{data.label_names[0]}', and MULAN opens no file with fewer than "
            "two. Check the options that choose the labels."
        )
    for notice in write_mulan(data, args.out, options):
        tell(notice)
    rows, features = data.X.shape
    print(
        f"Wrote {outputs[0]} and {outputs[1]}: "
        f"{rows} rows, {features} features, {len(data.label_names)} labels."
    )
    return 0


def _read_options() -> list[dict[str, Any]]:
    table = _bridge.option_table()
    return [option for option in table if option["group"] == "read" or option["name"] == "seed"]


def _read_graph(
    args: argparse.Namespace, options: dict[str, Any], progress: bool
) -> _bridge.Arrays:
    from mlfs_weka._convert._rdf import GraphOptions, read_graph

    for name in options:
        if name not in _ALSO_FOR_GRAPHS:
            raise InputError(f"--{name} does not apply to an RDF graph. Leave it out.")
    if args.top_types is not None and args.top_types < 2:
        raise InputError(f"--top-types {args.top_types} is too few for MULAN. Give 2 or more.")
    data = read_graph(
        args.inputs,
        GraphOptions(
            types=args.types or (),
            qualified=args.features == "qualified",
            top_types=args.top_types,
            ignore=args.ignore or (),
            drop_empty=bool(args.drop_empty),
            encoding=args.encoding[0] if args.encoding else None,
            progress=progress,
        ),
    )
    if last := given(args, _APPLIED_LAST):
        return _bridge.prepare(_bridge.JavaDataset(data), last).arrays()
    return data
