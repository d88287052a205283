"""The musters, raids and marches that a house will be asked for, so that it can prepare them while others act."""

from companion.rules.action.march import march_prompt
from companion.rules.action.orders import due_orders
from companion.rules.action.phase import ResolveOrder
from companion.rules.core.prompts import Prompt
from companion.rules.core.state import Game
from companion.rules.westeros.mustering import Muster

# Each is the kind of the question that it prepares.
PREPARABLE = ("muster", "resolve-raid", "march")


def prepared_id(game: Game, house: str, kind: str) -> str:
    return f"next-{game.turn}-{kind}-{house}"


def _marchers(game: Game, house: str) -> list[str]:
    """An area that is being fought over has no force of its own just now."""
    return [area for area in due_orders(game, house, "march") if area in game.forces and game.forces[area].units]


def upcoming(game: Game, house: str) -> list[str]:
    if game.quick or game.winners:
        return []
    kinds = [kind for kind in PREPARABLE[:2] if upcoming_prompt(game, house, kind)]
    return [*kinds, "march"] if _marchers(game, house) else kinds


def upcoming_prompt(game: Game, house: str, kind: str) -> Prompt | None:
    """As it would be asked if the board stayed as it is."""
    prompt: Prompt | None = None
    if game.quick or game.winners:
        return None
    if kind == "muster" and game.phase == "westeros":
        step = next((s for s in reversed(game.steps[:-1]) if isinstance(s, Muster) and s.house == house), None)
        prompt = step.prompt(game) if step else None
    elif kind == "resolve-raid" and game.phase in ("planning", "raid"):
        prompt = ResolveOrder(house, "raid").prompt(game)
    elif kind == "march" and (origins := _marchers(game, house)):
        prompt = march_prompt(game, house, origins)
    if not prompt or (kind != "march" and prompt.only() is not None):
        return None
    prompt.id = prepared_id(game, house, kind)
    return prompt
