"""The output folder: checked before long work, and written a whole file at a time."""

import os
import tempfile
import uuid
from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path

from mlfs_weka._errors import InputError

_PARTIAL = ".partial"


def check_writable(folder: Path) -> None:
    """Refuse a folder that cannot be made or written in, without making it."""
    try:
        nearest = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(
            f"Cannot write to the folder {folder}: {error.strerror}. Choose another output folder."
        ) from None


def check_apart(folder: Path, data: Iterable[str | Path]) -> None:
    """Refuse a folder in which a report's table, such as features.csv, could replace the data."""
    for file in map(Path, data):
        if file.suffix.lower() == ".csv" and file.resolve().parent == folder.resolve():
            raise InputError(
                f"{file} is in the output folder, where the report's own CSV files could replace "
                "it. Choose another output folder."
            )


def write_whole(path: Path, content: str | bytes) -> None:
    """Write beside ``path`` and rename, so that a reader or a crash never meets half a file."""
    partial = path.with_name(f".{uuid.uuid4().hex}{_PARTIAL}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.write_bytes(content.encode() if isinstance(content, str) else content)
        partial.replace(path)
    except OSError as error:
        # A full disk's error names no file, and any other would name the partial one.
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


def remove_partial(folder: Path) -> None:
    """Remove what a killed process was writing."""
    for path in folder.glob(f".{'[0-9a-f]' * 32}{_PARTIAL}"):
        path.unlink(missing_ok=True)


def write_report(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Write a report's files, and remove those of the last report that this one lacks.

    A file of the user's that is in the way gets a number after its name.
    """
    listing = folder / ".report-files"
    earlier = listing.read_text(encoding="utf-8").splitlines() if listing.exists() else []
    for name in files.keys() - earlier:
        if (folder / name).exists():
            spares = (folder / f"{name}.{number}" for number in count(1))
            (folder / name).rename(next(spare for spare in spares if not spare.exists()))
    # Listed first, so that after a crash none of them is taken for the user's.
    write_whole(listing, "\n".join([*earlier, *files]))
    for name, content in files.items():
        write_whole(folder / name, content)
    for path in folder.iterdir():
        if path.name in earlier and path.name not in files:
            path.unlink(missing_ok=True)
    write_whole(listing, "\n".join(files))
