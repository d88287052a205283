"""The rules reference and its card tables, without what belongs to options that are off."""

from collections import Counter
from dataclasses import dataclass

from companion.files import read_data
from companion.rules.box.components import Box
from companion.rules.box.vocabulary import WESTEROS_DECKS
from companion.rules.core.state import DeckCard, Options
from companion.rules.westeros.decks import full_deck
from companion.text import Words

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
    return [name for name in GAME_OPTIONS if (len(options.houses) == 6 if name == "six" else getattr(options, name))]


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


def deck_lists(box: Box, options: list[str]) -> dict[str, Counter[DeckCard]]:
    chosen = Options([], leaders="leaders" in options)
    return {deck: Counter(full_deck(box, chosen, deck)) for deck in WESTEROS_DECKS}


def card_tables(words: Words, options: list[str]) -> dict[str, dict[str, list[str]]]:
    """For each passage that has a table, its cards with the text that a search looks through."""
    box = words.box
    houses = list(box.houses) if "six" in options else list(box.houses)[:5]
    dealt = {each.card for cards in deck_lists(box, options).values() for each in cards}
    if len(options) == len(GAME_OPTIONS):
        dealt = set(box.westeros_cards)
    return {
        "westeros": {key: [card.name, card.text] for key, card in box.westeros_cards.items() if key in dealt},
        "house-cards": {
            key: [card.name, words.card_text(key), card.house]
            for key, card in box.dealt.items()
            if card.house in houses
        },
        "leaders": {key: [leader.name, leader.house] for key, leader in box.leaders.items() if leader.house in houses},
        "tactics": {key: [tactic.name, tactic.now, tactic.lasting] for key, tactic in box.tactics.items()},
        "wildling-cards": {key: [c.name, c.highest, c.lowest, c.others] for key, c in box.wildling_cards.items()},
    }
