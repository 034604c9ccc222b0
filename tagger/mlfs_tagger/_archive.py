"""Opens a model's zip, and refuses one that is not as it was saved."""

import hashlib
import io
import json
import os
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlfs_tagger._errors import InputError
from mlfs_tagger._old_manifests import migrate

NEWEST_FORMAT = 3
MANIFEST = "manifest.json"
_CHECKSUMS = "SHA256SUMS"
_MOST_IN_ENTRY, _MOST_IN_ALL = 1 << 30, 4 << 30

#: What a zip or JSON raises when it is not what the format says.
_MALFORMED = (
    *(zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError),
    *(LookupError, TypeError, ValueError, AttributeError, OverflowError),
)

Reals = NDArray[np.float64]
Indexes = NDArray[np.intp]


class Refusal(Exception):
    """Why a file cannot be served, as the end of a sentence."""


def require(condition: object, fault: str) -> None:
    if not condition:
        raise damaged(fault)


def damaged(fault: str) -> Refusal:
    return Refusal(f"it is damaged: {fault}. Copy the file again, or train the model again.")


def finite(numbers: Any, count: int, what: str) -> Reals:
    array = np.asarray(numbers, dtype=np.float64)
    require(array.shape == (count,) and np.isfinite(array).all(), f"{what} are not {count} numbers")
    return array


def thresholds(numbers: Any, count: int, what: str) -> Reals:
    array = finite(numbers, count, what)
    # The threshold of a label that is never to be predicted is the next number after 1.
    require(((array >= 0) & (np.nextafter(array, 0) <= 1)).all(), f"{what} are not from 0 to 1")
    return array


def indexes(numbers: Any, size: int, what: str) -> Indexes:
    array = np.asarray(numbers, dtype=np.intp)
    require(array.ndim == 1 and ((array >= 0) & (array < size)).all(), f"{what} are out of range")
    return array


class Archive:
    """The entries of a model file, each checked against its checksum."""

    def __init__(self, file: zipfile.ZipFile) -> None:
        names = [entry.filename for entry in file.infolist() if not entry.is_dir()]
        sizes = [entry.file_size for entry in file.infolist()]
        if MANIFEST not in names:
            raise Refusal(f"it is no model file (it has no {MANIFEST}). Name one that train wrote.")
        if max(sizes) > _MOST_IN_ENTRY or sum(sizes) > _MOST_IN_ALL:
            raise Refusal("it is too large: it unpacks to over 1 GiB in an entry or 4 GiB in all.")
        require(len(set(names)) == len(names), "it holds an entry twice")
        self._entries = {name: file.read(name) for name in names}
        self.manifest = self.json(MANIFEST)
        self.format = self.manifest["format"]
        # Before the checksums, which a later format may keep in another way.
        if self.format > NEWEST_FORMAT:
            raise Refusal(
                f"it is in format {self.format}, which is newer than the format {NEWEST_FORMAT}"
                " that this version reads. Upgrade mlfs-tagger."
            )
        require(self.format >= 1, f"there is no format {self.format}")
        listed = set(self._bytes(_CHECKSUMS).decode().splitlines())
        for name, content in self._entries.items():
            line = f"{hashlib.sha256(content).hexdigest()}  {name}"
            require(name == _CHECKSUMS or line in listed, f"{name} does not match its checksum")
        self.identifier = hashlib.sha256(self._bytes(_CHECKSUMS)).hexdigest()[:16]
        if self.format < NEWEST_FORMAT:
            migrate(self.manifest)

    def _bytes(self, name: str) -> bytes:
        require(name in self._entries, f"{name} is missing")
        return self._entries[name]

    def json(self, name: str) -> Any:
        return json.loads(self._bytes(name))

    def integers(self, stem: str) -> Indexes:
        return np.frombuffer(self._bytes(f"{stem}.i32"), "<i4").astype(np.intp)

    def reals(self, stem: str) -> Reals:
        suffix, layout = ("f32", "<f4") if f"{stem}.f32" in self._entries else ("f64", "<f8")
        return np.frombuffer(self._bytes(f"{stem}.{suffix}"), layout).astype(np.float64)

    def close(self) -> None:
        """Let go of the contents, which for a large model take more memory than the model."""
        self._entries, self.manifest = {}, None


def content_of(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            if zipfile.is_zipfile(file):
                file.seek(0)
                return file.read()
        cause = (
            "it is truncated, or is no model file (it is not a whole zip)."
            " Copy the file again, or name one that train has written."
        )
    except OSError as error:
        cause = f"{error.strerror}. Name a file that train has written."
    raise InputError(f"Cannot open the model {os.fspath(path)}: {cause}")


@contextmanager
def opened(content: bytes, name: str) -> Iterator[Archive]:
    """Yield a model file's entries. Any fault found in them becomes an error that names it."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as entries, closing(Archive(entries)) as archive:
            yield archive
            return
    except _MALFORMED as error:
        cause = damaged(f"an entry is not what the format says ({error!r})")
    except Refusal as refusal:
        cause = refusal
    raise InputError(f"Cannot open the model {name}: {cause}")
