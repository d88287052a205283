"""The rules reference and its card tables, without what belongs to options that are off."""

from collections import Counter
from dataclasses import dataclass

from companion.files import read_data
from companion.rules.box.components import (
    BASE_HOUSES,
    CARDS,
    HOUSES,
    LEADERS,
    TACTICS,
    WESTEROS_CARDS,
    WESTEROS_DECKS,
    WILDLING_CARDS,
)
from companion.rules.core.state import DeckCard, Options
from companion.rules.westeros.decks import full_deck

GAME_OPTIONS = ["leaders", "wildling_cards", "ports", "one_time_orders", "six"]


@dataclass
class Rule:
    text: str
    ruling: bool = False
    setting: bool = False


@dataclass
class Passage:
    id: str
    name: str
    rules: list[Rule]


def options_on(options: Options) -> list[str]:
    return [name for name in GAME_OPTIONS if getattr(options, name)]


def passages(options: list[str]) -> list[Passage]:
    shown = ["", *options]
    return [
        Passage(
            key,
            passage["name"],
            [
                Rule(rule["text"], rule.get("ruling", False), rule.get("setting", False))
                for rule in passage["rules"]
                if rule.get("option", "") in shown
            ],
        )
        for key, passage in read_data("reference").items()
        if passage.get("option", "") in shown
    ]


def deck_lists(options: list[str]) -> dict[str, Counter[DeckCard]]:
    return {deck: Counter(full_deck(Options(HOUSES, leaders="leaders" in options), deck)) for deck in WESTEROS_DECKS}


def card_tables(options: list[str]) -> dict[str, dict[str, list[str]]]:
    """For each passage that has a table, its cards with the English that a search looks through."""
    houses = HOUSES if "six" in options else BASE_HOUSES
    dealt = {each.card for cards in deck_lists(options).values() for each in cards}
    if len(options) == len(GAME_OPTIONS):
        dealt = set(WESTEROS_CARDS)
    return {
        "westeros": {key: [card.name, card.text] for key, card in WESTEROS_CARDS.items() if key in dealt},
        "house-cards": {key: [c.name, c.text, c.house] for key, c in CARDS.items() if c.house in houses},
        "leaders": {key: [leader.name, leader.house] for key, leader in LEADERS.items() if leader.house in houses},
        "tactics": {key: [tactic.name, tactic.now, tactic.lasting] for key, tactic in TACTICS.items()},
        "wildling-cards": {key: [c.name, c.highest, c.lowest, c.others] for key, c in WILDLING_CARDS.items()},
    }
