"""The data folder: its database, and the lock that keeps a second server out."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from companion.cli.problems import Problem
from companion.store import Store, StoreError

DATABASE = "games.sqlite3"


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
            raise Problem(f"another agot-companion is already using {folder}; stop it, or use --data-dir") from None
    try:
        yield
    finally:
        lock.release()


def open_store(folder: Path) -> Store:
    with _writing_to(folder):
        try:
            return Store(folder / DATABASE)
        except StoreError as error:
            raise Problem(str(error)) from None
