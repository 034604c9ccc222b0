"""Streams the triples of an RDF file through Oxigraph's parsers."""

import bz2
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any
from xml.parsers import expat

import pyoxigraph
from pyoxigraph import BlankNode, NamedNode, RdfFormat
from tqdm import tqdm

from mlfs_weka._errors import InputError
from mlfs_weka._rdf._plain_xml import PlainXml

_FORMATS = {
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".ttl": RdfFormat.TURTLE,
    ".n3": RdfFormat.TURTLE,
    ".trig": RdfFormat.TRIG,
    ".rdf": RdfFormat.RDF_XML,
    ".owl": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
}
_UNPACKERS: dict[str, Any] = {".gz": gzip.open, ".bz2": bz2.open}
# Not the file's own address, so that the result does not depend on where the file lies.
_BASE = "file:///graph"

Triple = tuple[str, str, str | None]


def rdf_format(path: Path) -> RdfFormat | None:
    """Return the syntax that the file's name stands for, if it is one of RDF's."""
    name = Path(path.name.lower())
    return _FORMATS.get(name.with_suffix("").suffix if name.suffix in _UNPACKERS else name.suffix)


def triples(path: Path, encoding: str | None, blank_prefix: str, bar: bool) -> Iterator[Triple]:
    """Yield (subject, property, object), with None for a literal object.

    The parser names anonymous nodes at random, so blank nodes are numbered as they first occur.
    They then have the same names in every pass over the file.
    """
    blanks: dict[str, str] = {}

    def name(node: object) -> str | None:
        if type(node) is NamedNode:
            return node.value
        if type(node) is BlankNode:
            return blanks.setdefault(node.value, f"{blank_prefix}{len(blanks)}")
        return None

    for quad in quads(path, encoding, bar, {}):
        if (subject := name(quad.subject)) is not None:
            yield subject, quad.predicate.value, name(quad.object)


def quads(path: Path, encoding: str | None, bar: bool, prefixes: dict[str, str]) -> Iterator[Any]:
    """Yield the file's statements as they are, and then add its prefixes to ``prefixes``."""
    try:
        with _UNPACKERS.get(path.suffix.lower(), open)(path, "rb") as stream:
            parser = _parse(stream, path, encoding)
            yield from tqdm(
                parser,
                desc=f"Reading {path.name}",
                unit=" triples",
                unit_scale=True,
                leave=False,
                delay=1,
                disable=None if bar else True,
            )
            prefixes.update(parser.prefixes)
    except (SyntaxError, expat.ExpatError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else error
        raise InputError(
            f"{path} is not valid {rdf_format(path)}: {cause}. "
            "Correct it, or give the file the extension of its syntax: .nt, .ttl or .rdf."
        ) from error
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"Cannot decode {path}: {error}. Name its encoding, as in --encoding latin1."
        ) from error
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(
            f"Cannot read {path}: {getattr(error, 'strerror', None) or error}. "
            "Check the path, and that the file is whole and compressed as its name says."
        ) from error
    except MemoryError as error:
        # Python's own has no arguments; Oxigraph's is about its buffer.
        if not error.args:
            raise
        raise InputError(
            f"{path}: over the limit of 16 MiB in one name or literal. Look for an unclosed quote."
        ) from error


def _parse(stream: IO[bytes], path: Path, encoding: str | None) -> pyoxigraph.QuadParser:
    syntax = rdf_format(path)
    source: Any
    if syntax == RdfFormat.RDF_XML:
        source = io.BufferedReader(PlainXml(stream, path, encoding))
    else:
        source = io.TextIOWrapper(stream, encoding=encoding or "utf-8-sig", newline="")
    # Lenient, because the dumps of real graphs hold IRIs that are not quite valid.
    return pyoxigraph.parse(source, syntax, base_iri=_BASE, lenient=True)
