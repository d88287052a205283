"""What can go wrong with the disk, in terms that the host or a player can act on."""

from companion.rules.core.events import Malformed, Refused


class StoreError(Exception):
    """The database cannot be used. The message is one line for the host."""


class SaveFailed(Refused):
    def __init__(self) -> None:
        super().__init__("save-failed")


class Unreadable(Refused):
    """One game is damaged, or comes from a newer release. The others are not affected."""


class TooLarge(Malformed):
    """A file that no table could have made."""
