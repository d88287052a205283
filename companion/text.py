"""Turns ids, events and battle terms into a player's language."""

import gettext
import re
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any

from companion.files import DATA, read_data
from companion.rules.abilities.typed import TypedText
from companion.rules.combat.values import Term
from companion.rules.components.box import Box
from companion.rules.components.units import ANY_ROUTED, KNIGHT, lying
from companion.rules.core.events import Event
from companion.rules.instructions import CONTROL_TOKEN, GARRISON
from companion.rules.load_box import standard_box
from companion.rules.position.forts import FORT
from companion.rules.westeros.mustering import upgrades

LANGUAGES = {"en": "English", "fr": "Français", "ja": "日本語"}


def _flatten(sections: dict[str, dict[str, str]]) -> dict[str, tuple[str, str]]:
    return {kind: (passage, text) for passage, entries in sections.items() for kind, text in entries.items()}


PHRASES = _flatten(read_data("phrases"))
TERMS = _flatten(read_data("names")["terms"])


@lru_cache(maxsize=4096)
def reworded(text: str, edition: int) -> str:
    """An English message in the words that are printed in that edition's box."""
    wording = read_data("wording").get(str(edition), {})
    if text in wording.get("sentences", {}):
        return str(wording["sentences"][text])
    for pattern, word in wording.get("words", {}).items():
        # What follows a bracket is the name of a blank.
        text = re.sub(rf"(?<![{{(])\b(?:{pattern})\b", partial(_in_case, word), text, flags=re.IGNORECASE)
    return text


def _in_case(word: str, found: re.Match[str]) -> str:
    return word.capitalize() if found[0][0].isupper() else word


def english_names(box: Box) -> dict[str, str]:
    names: dict[str, str] = {**read_data("names")["names"], **box.houses}
    for facts in box.units.values():
        names[facts.key] = facts.plural
        names[f"routed-{facts.key}"] = f"Routed {facts.plural.lower()}"
        names[f"supporting-{facts.key}"] = f"Supporting {facts.plural.lower()}"
        names[f"own-{facts.key}"] = f"Its own supporting {facts.plural.lower()}"
        names[f"others-{facts.key}"] = f"Other houses’ supporting {facts.plural.lower()}"
    names |= {
        way: f"Upgrade to {box.units[unit].name.lower()}" for way, unit in upgrades(box).items() if unit != KNIGHT
    }
    tables: list[Mapping[str, Any]] = [board.labels for board in box.boards.values()]
    tables += [box.units, box.cards, box.leaders, box.orders, box.tactics, box.westeros_cards, box.wildling_cards]
    tables.append(box.tides)
    return names | {key: facts.name for table in tables for key, facts in table.items()}


def english_counts(box: Box) -> dict[str, tuple[str, str]]:
    """How one of each kind of unit is said, and how several are."""
    nouns = {unit: (facts.name.lower(), facts.plural.lower()) for unit, facts in box.units.items()}
    nouns |= {lying(unit): (f"routed {one}", f"routed {several}") for unit, (one, several) in nouns.items()}
    nouns |= {FORT: ("fort", "forts"), GARRISON: ("garrison", "garrisons"), "any-unit": ("unit", "units")}
    nouns |= {ANY_ROUTED: ("routed unit", "routed units"), CONTROL_TOKEN: ("control token", "control tokens")}
    return {piece: (f"{{count}} {one}", f"{{count}} {several}") for piece, (one, several) in nouns.items()}


def passage_of(kind: str) -> str:
    """The passage of the rules reference behind a kind of event, or "" if it is only about the app."""
    passage = PHRASES.get(kind, ("app", ""))[0]
    return "" if passage == "app" else passage


def term_passage(term: Term) -> str:
    return TERMS.get(term.kind, ("battle", ""))[0]


class Words:
    """One language's words for the things in one box. What has no translation stands as it is written."""

    def __init__(self, language: str, box: Box) -> None:
        self.language, self.box = language, box
        self.translations = gettext.translation("messages", DATA / "locale", [language], fallback=language == "en")
        # A name that a table typed stays as it is, even if it happens to be one of our words.
        ours = standard_box(box.edition).cards
        typed = {card for card, facts in box.cards.items() if card in ours and facts.name != ours[card].name}
        self._names = {key: name if key in typed else self.gettext(name) for key, name in english_names(box).items()}
        self._counts = english_counts(box)
        self._counted_by_term = {facts.key: unit for unit, facts in box.units.items()} | {"routed": ANY_ROUTED}

    def gettext(self, text: str) -> str:
        # The empty message is a catalogue's header.
        return text and self.translations.gettext(reworded(text, self.box.edition))

    def name(self, key: str) -> str:
        """Numbers, and ids that this release does not know, stand as they are."""
        return self._names.get(key, key)

    def field(self, key: str) -> str:
        """A form's dotted key, with the group that it belongs to."""
        return self.join([self.name(part) for part in key.split(".") if part not in ("printed", "settings")])

    def topic(self, what: str) -> str:
        if f"topic-{what}" in self._names:
            return self._names[f"topic-{what}"]
        if passage := passage_of(what):
            return self.gettext(read_data("reference")[passage]["name"])
        return self.name(what)

    def join(self, parts: list[str]) -> str:
        return self.translations.pgettext("between the items of a list", ", ").join(parts)

    def units(self, unit: str, count: int) -> str:
        return self.translations.ngettext(*self._counts[unit], count).replace("{count}", str(count))

    def card_text(self, card: str) -> str:
        if not (ability := self.box.cards[card].ability):
            return ""
        if isinstance(ability, TypedText):
            return ability.text
        blanks = dict(vars(ability))
        if unit := blanks.get("unit"):
            blanks |= {"unit": self.name(unit).lower(), "units": self.name(self.box.units[unit].key).lower()}
        if named := blanks.get("card"):
            blanks["card"] = self.name(named)
        text = self.gettext(ability.wording).format_map(blanks)
        return text[:1].upper() + text[1:]

    def listing(self, keys: list[str]) -> str:
        counts = Counter(key for key in keys if key in self._counts)
        parts = [self.units(unit, count) for unit, count in counts.items()]
        return self.join(parts + [self.name(key) for key in keys if key not in counts]) or self.name("none")

    def say(self, event: Event) -> str:
        variant = event.outcome.decided_by if event.outcome else event.variant or event.topic
        phrase = (PHRASES.get(f"{event.kind}:{variant}") or PHRASES.get(event.kind, ("", "")))[1]
        if empty := PHRASES.get(f"{event.kind}:empty"):
            phrase = phrase if all(getattr(event, blank) for blank in re.findall(r"{(\w+)}", phrase)) else empty[1]
        return self.gettext(phrase).format_map(_Blanks(self, event)) if phrase else event.kind

    def term(self, term: Term) -> str:
        if unit := self._counted_by_term.get(term.kind):
            return self.units(unit, term.count)
        return self.gettext(TERMS.get(term.kind, ("", "{what}"))[1]).format(what=self.name(term.what))


class _Blanks:
    """Fills a phrase's placeholders from an event, working out only those that it has."""

    def __init__(self, words: Words, event: Event) -> None:
        self.words, self.event = words, event

    def __getitem__(self, blank: str) -> str:
        words, event = self.words, self.event
        match blank:
            case "topic":
                return words.topic(event.topic)
            case "field":
                return words.field(event.key)
            case "house":
                return words.name(event.house or "table")
            case "due_units":
                return words.units("any-unit", event.due)
            case "amounts":
                return words.join([f"{words.name(house)} {amount}" for house, amount in event.amounts.items()])
        value = getattr(event, blank)
        return words.listing(value) if isinstance(value, list) else words.name(str(value))


@lru_cache(maxsize=24)
def words_in(language: str, box: Box) -> Words:
    return Words(language, box)


def english() -> Words:
    """For the command line, which speaks of no game's own box."""
    return words_in("en", standard_box())
