"""Games on disk: SQLite, with one row for each action."""

from companion.store.database import Store
from companion.store.errors import SaveFailed, StoreError, TooLarge, Unreadable
from companion.store.records import AUTOMATIC, Action, GameRecord, Notice

__all__ = ["AUTOMATIC", "Action", "GameRecord", "Notice", "SaveFailed", "Store", "StoreError", "TooLarge", "Unreadable"]
