"""Opens the database, having first made sure that it is whole and that this release understands it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlite_utils import Database

from companion.store.errors import StoreError
from companion.store.schema import migrations

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
SMALLEST_PAGE = 512


def take_write_lock(db: Database) -> None:
    """Changes nothing. A transaction that began by reading would fail, not wait, once another process wrote."""
    db.execute("DELETE FROM games WHERE 0")


def open_database(path: Path | None) -> Database:
    try:
        if path and path.exists():
            _inspect(path)
        db = Database(sqlite3.connect(path or ":memory:", check_same_thread=False), execute_plugins=False)
        try:
            if not db.table_names():
                db.execute("PRAGMA auto_vacuum=INCREMENTAL")
            # A small cache is enough, since the system caches the file too.
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "cache_size=-256"):
                db.execute(f"PRAGMA {pragma}")
            migrations.apply(db)
            take_write_lock(db)  # SQLite opens a read-only file without a word
        except sqlite3.Error:
            db.close()
            raise
    except (sqlite3.Error, OSError, UnicodeError) as error:
        if isinstance(error, UnicodeError) or getattr(error, "sqlite_errorcode", 0) & 0xFF in DAMAGE:
            raise _damaged(path) from error
        raise StoreError(f"cannot use {path}: {getattr(error, 'strerror', error)}") from error
    return db


def _damaged(path: Path | None) -> StoreError:
    return StoreError(f"{path} is damaged and was left as it is; move it aside, or use --data-dir")


def _columns(db: Database) -> dict[str, list[str]]:
    return {table.name: [column.name for column in table.columns] for table in db.tables}


def _inspect(path: Path) -> None:
    log = path.with_name(path.name + "-wal")
    # SQLite would take such a stump for a new database, and throw its log away.
    if (size := path.stat().st_size) < SMALLEST_PAGE and (size or log.exists()):
        raise _damaged(path)
    # On closing, a writable connection folds a log into the file, and a read-only one leaves a new log behind.
    uri = f"{path.resolve().as_uri()}?mode={'ro' if log.exists() else 'rw'}"
    with closing(sqlite3.connect(uri, uri=True)) as connection, closing(sqlite3.connect(":memory:")) as scratch:
        db, ours = Database(connection, execute_plugins=False), Database(scratch, execute_plugins=False)
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise _damaged(path)
        applied, known = ([each.name for each in found] for found in (migrations.applied(db), migrations.pending(ours)))
        if set(applied) - set(known):
            raise StoreError(f"{path} was written by a newer release of agot-companion; upgrade to open it")
        migrations.apply(ours, stop_before=known[len(applied) :])
        if db.tables and _columns(db) != _columns(ours):
            raise StoreError(f"{path} does not hold agot-companion's tables and was left as it is; use --data-dir")
