"""Brings what format 1 stored up to date, as plain JSON values. It alone knows the old names."""

from typing import Any

Json = dict[str, Any]

# These work out whom they ask, and no longer store it.
HOUSELESS = (
    *("SetUp", "Draw", "Raven", "UseBlade", "WhoseArea", "OnBoard", "CallForSupport"),
    *("ChooseCard", "RankBidders", "SingleOut"),
)


def _renamed(fields: Json, old: str, new: str) -> Json:
    return {new if key == old else key: value for key, value in dict(fields).items()}


def _without(fields: Json, *keys: str) -> Json:
    return {key: value for key, value in dict(fields).items() if key not in keys}


def _order(order: Json) -> Json:
    return _renamed(order, "token", "type")


def _step(name: str, fields: Json) -> list[Any]:
    if name in HOUSELESS:
        fields = _without(fields, "house")
    match name:
        case "Bidding":
            fields = _renamed(fields, "prize", "track")
        case "WildlingAttack":
            fields = _without(fields, "prize")
        case "WhoseArea":
            fields["orders"] = [_order(order) for order in fields["orders"]]
        case "Desk" if not fields["house"]:
            name, fields = "FinishOnBoard", _without(fields, "house", "step")
    return [name, fields]


def upgrade_game(game: Json) -> Json:
    game = _renamed(game, "stage", "last_reveal")
    game["steps"] = [_step(*step) for step in game["steps"]]
    game["orders"] = {area: _order(order) for area, order in dict(game.get("orders", {})).items()}
    return game
