"""How Python writes a file: never over someone else's, and whole or not at all."""

import os
import stat
import tempfile
import uuid
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from mlfs_weka._errors import InputError

Content = str | bytes | Iterable[str]

_PARTIAL = ".partial"
_HEAD_BYTES = 1024


def check_output(file: Path, kind: str, mark: str, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before long work, a file that cannot be written or must not be replaced.

    One that exists must be empty, or show by ``mark`` near its start that it is our ``kind``.
    """
    if file.exists():
        if not file.is_file():
            raise InputError(f"Cannot write {file}: it is a folder or a device. Name a file.")
        if any(file.samefile(source) for source in inputs if source.exists()):
            raise InputError(f"{file} is one of the inputs. Give the output another name.")
        if not os.access(file, os.R_OK | os.W_OK):
            raise InputError(f"Cannot write {file}: permission denied. Name another file.")
        if file.stat().st_size and not has_mark(file, mark):
            raise InputError(
                f"{file} exists, and is not {kind} that mlfs wrote. "
                "Give the output another name, or delete that file."
            )
    try:
        tempfile.TemporaryFile(dir=_target(file).parent).close()
    except OSError as error:
        raise InputError(
            f"Cannot write {file}: {error.strerror}. "
            "Choose a folder that exists and can be written to."
        ) from None


def has_mark(file: Path, mark: str) -> bool:
    with file.open("rb") as stream:
        return mark.encode() in stream.read(_HEAD_BYTES)


def write_whole(contents: Mapping[Path, Content]) -> None:
    """Write drafts, then rename them all, so that a reader or a crash never meets half a file.

    A file that is replaced keeps its mode, and a link keeps pointing to it.
    """
    drafts = {file: _target(file).with_name(f".{uuid.uuid4().hex}{_PARTIAL}") for file in contents}
    try:
        for file, draft in drafts.items():
            _write_draft(draft, file, contents[file])
        for file, draft in drafts.items():
            draft.replace(_target(file))
    except OSError as error:
        # A full disk's error names no file, and any other would name the draft.
        raise OSError(error.errno, error.strerror, str(file)) from None
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def remove_partial(folder: Path) -> None:
    """Remove what a killed process was writing."""
    for path in folder.glob(f".{'[0-9a-f]' * 32}{_PARTIAL}"):
        path.unlink(missing_ok=True)


def _target(file: Path) -> Path:
    return Path(os.path.realpath(file))


def _write_draft(draft: Path, file: Path, content: Content) -> None:
    old = file.stat() if file.exists() else None
    # The draft of a private file is private from its first byte.
    draft.touch(0o600 if old else 0o666, exist_ok=False)
    with draft.open("wb") as out:
        pieces = [content] if isinstance(content, str | bytes) else content
        out.writelines(piece.encode() if isinstance(piece, str) else piece for piece in pieces)
    if old:
        if hasattr(os, "chown"):
            # Anyone may give a file to a group of their own, but only root to another owner.
            with suppress(OSError):
                os.chown(draft, -1, old.st_gid)
                os.chown(draft, old.st_uid, -1)
        draft.chmod(stat.S_IMODE(old.st_mode))
