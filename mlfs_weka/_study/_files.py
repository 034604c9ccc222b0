"""The output folder: checked before long work, and shared with the user's own files."""

import os
import tempfile
from collections.abc import Iterable, Mapping
from hashlib import sha256
from itertools import count
from pathlib import Path

from mlfs_weka._errors import InputError
from mlfs_weka._files import write_whole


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


def set_aside(file: Path) -> None:
    """Give a file of the user's that is in the way a number after its name."""
    spares = (file.with_name(f"{file.name}.{number}") for number in count(1))
    file.rename(next(spare for spare in spares if not os.path.lexists(spare)))


def write_report(folder: Path, files: Mapping[str, str | bytes]) -> None:
    """Write a report's files, and remove those of the last report that this one lacks.

    A file that no report wrote, or that was edited since, is the user's and is never lost.
    """
    listing = folder / ".report-files"
    earlier = listing.read_text(encoding="utf-8").splitlines() if listing.exists() else []

    def is_ours(path: Path) -> bool:
        # A listing may have a name without a digest.
        return path.is_file() and (
            path.name in earlier or _entry(path.name, path.read_bytes()) in earlier
        )

    for path in (folder / name for name in files):
        if path.exists() and not is_ours(path):
            set_aside(path)
    entries = [_entry(name, content) for name, content in files.items()]
    # Listed first, so that after a crash none of them is taken for the user's.
    write_whole({listing: "\n".join([*earlier, *entries])})
    write_whole({folder / name: content for name, content in files.items()})
    dropped = {entry.partition("\t")[0] for entry in earlier} - files.keys()
    for path in folder.iterdir():
        if path.name in dropped and is_ours(path):
            path.unlink(missing_ok=True)
    write_whole({listing: "\n".join(entries)})


def _entry(name: str, content: str | bytes) -> str:
    return (
        f"{name}\t{sha256(content.encode() if isinstance(content, str) else content).hexdigest()}"
    )
