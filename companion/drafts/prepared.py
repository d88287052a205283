"""Moves drafted ahead of their turn. Each is kept under its house and kind, and becomes the draft when that comes."""

from collections.abc import Mapping
from dataclasses import replace

from companion.drafts.draft import Draft
from companion.rules.core.prompts import Answer, Prompt
from companion.rules.core.state import Game
from companion.rules.upcoming import prepared_id


def prepared_key(house: str, kind: str) -> str:
    return f"{house}/{kind}"


def prepared(game: Game, house: str, kind: str, drafts: Mapping[str, Draft]) -> Draft | None:
    """None unless it is this turn's, and holds more than where a march starts."""
    kept = drafts.get(prepared_key(house, kind))
    if kept and kept.prompt == prepared_id(game, house, kind) and any(c.what != "from" for c in kept.choices):
        return kept
    return None


def waiting_draft(game: Game, prompt: Prompt, drafts: Mapping[str, Draft]) -> Draft | None:
    """What the house prepared for a question that it has not touched since it was asked."""
    own, ready = drafts.get(prompt.house), prepared(game, prompt.house, prompt.kind, drafts)
    return replace(ready, prompt=prompt.id) if ready and not (own and own.prompt == prompt.id) else None


def used_up(game: Game, prompt: Prompt, answer: Answer, drafts: Mapping[str, Draft]) -> bool:
    """A raid or march prepared for another of the house's orders still stands."""
    ready = prepared(game, prompt.house, prompt.kind, drafts)
    return bool(ready and (prompt.kind == "muster" or ready.focus in {choice.area for choice in answer}))
