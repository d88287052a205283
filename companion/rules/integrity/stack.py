"""The steps that remain: their fields, their order, and the answers sealed in them."""

from collections.abc import Collection
from typing import Any

from companion.rules import engine
from companion.rules.box import components as box
from companion.rules.core.state import Game, Step
from companion.rules.core.steps import Together
from companion.rules.integrity.ids import Unsound, distinct, is_id, known, require, within
from companion.rules.integrity.log import check_events
from companion.rules.position import leaders
from companion.rules.position.quick_steps import TALLY_LIMITS
from companion.rules.westeros.decks import WINTER
from companion.rules.westeros.phase import CHOSEN_CARDS

# Steps are named here as they are stored.
ABSTRACT = {"Ask", "Together", "Chore"}
LAST = {"SetUp", "Turn", "EndTurn", "NextTurn"}
QUICK_ONLY = {"Desk", "QuickMarch", "DeclareBattle", "OnBoard", "Recount"}
BEFORE_RESULT = {"DeclareSupport", "AidAlly", "ChooseCards", "UseBlade"}
LOSERS = {"Casualties", "Retreat", "RetreatLosses", "Arianne"}
AFTER_RESULT = {*LOSERS, "TakeHostage", "Strand", "Renly", "Melisandre", "Cersei", "RemoveOrder", "Doran"}
IN_BATTLE = {*BEFORE_RESULT, *AFTER_RESULT, "Decide", "EndBattle"}
IN_OR_OUT_OF_BATTLE = {"Jaime", "RecoverCard", "HoldOrigin"}
# Fields that may be empty, by step.
OPTIONAL = {
    "house": {"SetUp", "Draw", "Raven", "UseBlade", "WhoseArea", "OnBoard", "CallForSupport", "Desk"},
    "area": {"DeclareBattle", "HoldOrigin", "RaidPrison", "Muster", "OpenTalks", "Talks"},
    "leader": {"CallForSupport", "DeclareBattle"},
    "step": {"Desk"},
    "after": {"Round"},
}
MOST_STEPS = 200


def check_stack(game: Game) -> None:
    names = [type(step).__name__ for step in game.steps]
    require(0 < len(names) <= MOST_STEPS and names[0] in LAST, "the steps do not end a turn")
    require(not LAST & set(names[1:]), "the steps end a turn twice")
    distinct("step number", [step.id for step in game.steps], range(1, game.steps_made + 1))
    for step in game.steps:
        _check_step(game, step)
    _check_battle_steps(game, names)
    try:
        _check_waiting(game)
    except Unsound:
        raise
    except Exception as error:
        raise Unsound(f"the step {names[-1]} does not fit the position") from error


def _check_battle_steps(game: Game, names: list[str]) -> None:
    """A battle's steps lie together on top of the stack, above the one that closes its present half."""
    battle, outside = game.battle, names
    if battle:
        closer = "EndBattle" if battle.winner else "Decide"
        require(closer in names, "the battle never ends")
        outside, inside = names[: names.index(closer)], names[names.index(closer) + 1 :]
        known("step in this battle", inside, AFTER_RESULT | IN_OR_OUT_OF_BATTLE if battle.winner else BEFORE_RESULT)
        played = bool(battle.attacker.card or battle.defender.card)
        require(inside.count("ChooseCards") + played <= 1, "cards are chosen twice")
        for step, name in zip(game.steps, names, strict=True):
            if name in AFTER_RESULT and "house" in vars(step):
                side = battle.loser if name in LOSERS else battle.victor
                require(vars(step)["house"] == side.house, "a step is put to the wrong side", name)
    require(not IN_BATTLE & set(outside), "a battle's step has no battle")


def _check_waiting(game: Game) -> None:
    top = game.steps[-1]
    if isinstance(top, Together) and top.sealed:
        questions = {prompt.house: prompt for prompt in top.questions(game)}
        for house, answer in top.sealed.items():
            require(house in questions and not questions[house].problem(answer), "an illegal sealed answer", house)
    if game.paused:
        require(not game.winners, "a finished game is paused")
        engine.skip(game, "", top.id)
    elif not game.winners:
        require(not game.quick or top.without_board(game) is None, "quick mode waits on the board")
        require(any(prompt.awaited for prompt in engine.open_prompts(game)), "nobody can act")


def _ids(game: Game, name: str) -> dict[str, Collection[object]]:
    """What each field that holds an id, or a list of them, may hold in a step of this name."""
    cards = {"RemoveOrder": ["asha-greyjoy", "cersei-lannister"], "ChooseCard": list(CHOSEN_CARDS)}
    houses = ("house", "other", "loser", "marcher", "after", "houses", "tied", "ranked", "bids")
    return {
        **dict.fromkeys(houses, game.houses),
        **dict.fromkeys(("area", "helpers", "asked"), game.board),
        "leader": leaders.in_play(game),
        "card": cards.get(name, box.WESTEROS_CARDS.keys() - {WINTER}),
        "cause": ["maester-luwin", "wildling-attack"],
        "deck": game.decks,
        "track": box.TRACKS,
        "prize": ["wildlings"] if name == "WildlingAttack" else box.TRACKS,
        "step": ["raid", "march", "consolidate"],
        "begins": ["start", "start-westeros", "start-action"],
        "what": TALLY_LIMITS.keys() - {"tokens"},
    }


def _check_step(game: Game, step: Step) -> None:
    name, fields = type(step).__name__, vars(step)
    require(name not in ABSTRACT and (game.quick or name not in QUICK_ONLY), "a step that cannot occur", name)
    ids = _ids(game, name)
    for key, value in fields.items():
        if key not in ids:
            _check_other_field(game, step, key, value)
        elif not isinstance(value, str):
            distinct(f"{key} of {name}", value, ids[key])
        elif value or name not in OPTIONAL.get(key, ()):
            known(f"{key} of {name}", [value], ids[key])
    if fields.get("leader"):
        require(box.LEADERS[fields["leader"]].house == fields.get("marcher", fields["house"]), "a foreign leader", name)
    if name == "RankBidders":
        require(len(fields["ranked"]) < len(fields["bids"]) == len(game.houses), "bids are missing")
        within("a bid", fields["bids"].values())
    require(fields.get("tied") != [] and fields.get("orders") != [], "nothing to choose from", name)
    require(name != "Desk" or bool(fields["house"]) == bool(fields["step"]), "half a step", name)
    require(name != "Talks" or fields["house"] != fields["other"], "a house talks to itself")
    require(name != "HoldOrigin" or fields["area"] or game.quick, "no area", name)
    require(name != "TakePort" or game.board[fields["area"]].kind == "port", "not a port")


def _check_other_field(game: Game, step: Step, key: str, value: Any) -> None:
    match key:
        case "id" | "held" | "one_area" | "from_stronghold":
            pass
        case "count" | "points" | "ships":
            within(key, [value or 0], int(key == "points"), 60)
        case "order":
            within(key, [value], -1, 1)
        case "sealed":
            require(not value or step is game.steps[-1], "answers to a question not yet asked")
        case "march" | "knights":
            require(value, "an empty choice", key)
            known("area", [choice.area for choice in value], game.board)
            require(all(is_id(choice.what) and is_id(choice.to) for choice in value), "a bad choice", key)
        case "retry":
            require([type(each).__name__ for each in value] == ["ResolveOrder"], "a march cannot be tried again")
            _check_step(game, value[0])
        case "tasks":
            check_events(game, value)
            known("house", [task.house for task in value], game.houses)
        case "orders":
            distinct("house", [order.house for order in value], game.houses)
            known("order", [order.token for order in value], box.ORDERS)
            known("area", [area for order in value for area in order.barred], game.board)
        case "offer":
            # The talks check an offer again whenever it is shown.
            known("leader", [*value.give, *value.take] if value else [], leaders.in_play(game))
        case _:
            raise Unsound(f"no check for the field {key}")
