"""The data folder: its database, the lock that keeps a second server out, and files written beside it."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO

from filelock import FileLock, Timeout

from companion.cli.problems import AlreadyRunning, Problem
from companion.store import Store, StoreError

DATABASE = "games.sqlite3"
# Apart from the lock, since Windows lets nobody else read a locked file.
ADDRESS = "server.address"


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise Problem(f"cannot write to {folder} ({reason}); choose another folder with --data-dir") from None


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    lock = FileLock(folder / "server.lock")
    with _writing_to(folder):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            url = _address_left(folder)
            using = f"{folder}, at {url}" if url else folder
            message = f"another agot-companion is already using {using}; stop it, or use --data-dir"
            raise AlreadyRunning(message, url) from None
    try:
        # A server that was killed has left its own.
        leave_address(folder, "")
        yield
    finally:
        leave_address(folder, "")
        lock.release()


def leave_address(folder: Path, url: str) -> None:
    """Tells a second start where the server is. A full disk is no reason not to serve."""
    with suppress(OSError):
        if url:
            (folder / ADDRESS).write_text(f"{url}\n", encoding="utf-8")
        else:
            (folder / ADDRESS).unlink()


def _address_left(folder: Path) -> str:
    with suppress(OSError, UnicodeError):
        if whole := re.fullmatch(r"(http://[\w.:%\[\]-]+)\n", (folder / ADDRESS).read_text(encoding="utf-8")):
            return whole[1]
    return ""


def open_store(folder: Path) -> Store:
    with _writing_to(folder):
        try:
            return Store(folder / DATABASE)
        except StoreError as error:
            raise Problem(str(error)) from None


def existing_store(folder: Path) -> closing[Store]:
    """Looking into a mistyped folder does not create it."""
    try:
        found = (folder / DATABASE).exists()
    except OSError as error:
        raise Problem(f"cannot read {folder} ({error.strerror})") from None
    return closing(open_store(folder) if found else Store(None))


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A failure leaves an earlier file of that name as it was."""
    if path.name.startswith(DATABASE) or (path.exists() and not path.is_file()):
        raise Problem(f"will not write over {path}; name another file")
    descriptor, partial = mkstemp(dir=path.parent, prefix=".agot-")
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
