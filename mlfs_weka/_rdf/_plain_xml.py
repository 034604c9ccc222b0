"""Rewrites XML, as it is read, into UTF-8 without a DTD."""

import codecs
import io
import re
from html import escape
from pathlib import Path
from typing import IO, Any
from xml.parsers import expat

from mlfs_weka._errors import InputError

_DEEPEST = 100
_LONGEST = 1 << 24
_BLOCK = 1 << 16
_DECLARED = re.compile(rb"""\s*<\?xml[^>]*?encoding\s*=\s*["']([\w.:-]+)["']""")


class PlainXml(io.RawIOBase):
    """The elements and text of an XML stream, with its internal entities expanded by Expat.

    Oxigraph's own XML reader expands entities without bound, knows only UTF-8, and takes a file
    that was cut short for a whole one. Expat has none of these faults, and fetches nothing.
    It knows few encodings itself, so Python decodes a file that names one.
    """

    def __init__(self, stream: IO[bytes], path: Path, encoding: str | None) -> None:
        self._stream = stream
        self._block = stream.read(_BLOCK)
        if not encoding and (declared := _DECLARED.match(self._block)):
            encoding = declared[1].decode()
        if encoding:
            # This refuses the codecs that are not for text, such as zlib.
            "".encode(encoding)
        self._decoder = codecs.getincrementaldecoder(encoding)() if encoding else None
        self._path = path
        self._parts: list[str] = []
        self._ready = io.BytesIO()
        self._depth = 0
        self._since_tag = 0
        self._finished = False
        self._parser = expat.ParserCreate("utf-8" if encoding else None)
        self._parser.buffer_text = True
        self._parser.StartElementHandler = self._start
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._text
        self._parser.EntityDeclHandler = self._entity

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not (count := self._ready.readinto(buffer)) and not self._finished:
            block, self._block = self._block, self._stream.read(_BLOCK)
            self._finished = not self._block
            text = self._decoder.decode(block, self._finished) if self._decoder else block
            self._parser.Parse(text, self._finished)
            self._grow(len(block))
            self._ready = io.BytesIO("".join(self._parts).encode())
            self._parts.clear()
        return count

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._depth += 1
        self._since_tag = 0
        if self._depth > _DEEPEST:
            raise self._error(f"over the limit of {_DEEPEST} levels of nesting. Use N-Triples.")
        pairs = "".join([f' {name}="{escape(value)}"' for name, value in attributes.items()])
        self._parts.append(f"<{tag}{pairs}>")

    def _end(self, tag: str) -> None:
        self._depth -= 1
        self._parts.append(f"</{tag}>")

    def _text(self, text: str) -> None:
        self._parts.append(escape(text, quote=False))

    def _grow(self, count: int) -> None:
        self._since_tag += count
        if self._since_tag > _LONGEST:
            raise self._error("over the limit of 16 MiB in one name or literal. Shorten it.")

    def _entity(self, name: str, _parameter: bool, value: str | None, *_source: object) -> None:
        if value is None:
            raise self._error(f"the entity '{name}' is external, and is not read. Write it out.")

    def _error(self, fault: str) -> InputError:
        return InputError(f"{self._path}, line {self._parser.CurrentLineNumber}: {fault}")
