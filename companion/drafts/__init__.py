"""Half-made answers, and what each tap does to one. Legality always comes from the prompt."""

from companion.drafts.draft import Draft, decode, encode
from companion.drafts.taps import resume, tap

__all__ = ["Draft", "decode", "encode", "resume", "tap"]
