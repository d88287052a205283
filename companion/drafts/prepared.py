"""Moves drafted ahead of their turn. Each is kept under its house and kind, and becomes the draft when that comes."""

from collections.abc import Mapping
from dataclasses import replace

from companion.drafts.draft import Draft
from companion.rules.core.prompts import Answer, Prompt
from companion.rules.core.state import Game
from companion.rules.upcoming import kind_of_move, prepared_id


def prepared_key(house: str, kind: str) -> str:
    return f"{house}/{kind}"


def prepared(game: Game, house: str, kind: str, drafts: Mapping[str, Draft]) -> Draft | None:
    """None unless it is this turn's, and something has been chosen."""
    kept = drafts.get(prepared_key(house, kind))
    return kept if kept and kept.choices and kept.prompt == prepared_id(game, house, kind) else None


def waiting_draft(game: Game, prompt: Prompt, drafts: Mapping[str, Draft]) -> Draft | None:
    """What the house prepared for a question that it has not touched since it was asked."""
    own, ready = drafts.get(prompt.house), prepared(game, prompt.house, kind_of_move(prompt), drafts)
    return replace(ready, prompt=prompt.id) if ready and not (own and own.prompt == prompt.id) else None


def used_up(game: Game, prompt: Prompt, answer: Answer, drafts: Mapping[str, Draft]) -> bool:
    """A raid or march prepared for another of the house's orders still stands."""
    ready = prepared(game, prompt.house, kind_of_move(prompt), drafts)
    return bool(ready and (prompt.kind in ("muster", "regroup") or ready.focus in {choice.area for choice in answer}))
