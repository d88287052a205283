"""Turns ids, events and battle terms into a player's language."""

import gettext
from collections import Counter
from functools import cache
from typing import Any

from companion.files import DATA, read_data
from companion.rules.box.board import printed_areas
from companion.rules.box.components import CARDS, LEADERS, ORDERS, TACTICS, WESTEROS_CARDS, WILDLING_CARDS
from companion.rules.combat.values import Term
from companion.rules.core.events import Event

LANGUAGES = {"en": "English", "fr": "Français", "ja": "日本語"}
TERM_UNITS = {"footmen": "footman", "knights": "knight", "ships": "ship", "routed": "routed-unit"}


def _flatten(sections: dict[str, dict[str, str]]) -> dict[str, tuple[str, str]]:
    return {kind: (passage, text) for passage, entries in sections.items() for kind, text in entries.items()}


PHRASES = _flatten(read_data("phrases"))
TERMS = _flatten(read_data("names")["terms"])


def _english_names() -> dict[str, str]:
    names: dict[str, str] = dict(read_data("names")["names"])
    for entries in (printed_areas(False), printed_areas(True), read_data("setup")["houses"]):
        names |= {key: entry["name"] for key, entry in entries.items()}
    tables: list[dict[str, Any]] = [CARDS, LEADERS, ORDERS, TACTICS, WESTEROS_CARDS, WILDLING_CARDS]
    return names | {key: facts.name for table in tables for key, facts in table.items()}


NAMES = _english_names()


def passage_of(kind: str) -> str:
    """The passage of the rules reference behind a kind of event, or "" if it is only about the app."""
    passage = PHRASES.get(kind, ("app", ""))[0]
    return "" if passage == "app" else passage


def term_passage(term: Term) -> str:
    return TERMS.get(term.kind, ("battle", ""))[0]


class Words:
    def __init__(self, language: str) -> None:
        self.language = language
        self.translations = gettext.translation("messages", DATA / "locale", [language], fallback=language == "en")
        self.gettext = self.translations.gettext
        self._names = {key: self.gettext(name) for key, name in NAMES.items()}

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
        ngettext = self.translations.ngettext
        forms = {
            "footman": ngettext("{count} footman", "{count} footmen", count),
            "knight": ngettext("{count} knight", "{count} knights", count),
            "ship": ngettext("{count} ship", "{count} ships", count),
            "routed-unit": ngettext("{count} routed unit", "{count} routed units", count),
        }
        return forms[unit].format(count=count)

    def listing(self, keys: list[str]) -> str:
        counts = Counter(key for key in keys if key in TERM_UNITS.values())
        parts = [self.units(unit, count) for unit, count in counts.items()]
        return self.join(parts + [self.name(key) for key in keys if key not in counts]) or self.name("none")

    def say(self, event: Event) -> str:
        variant = event.outcome.decided_by if event.outcome else event.what
        phrase = (PHRASES.get(f"{event.kind}:{variant}") or PHRASES.get(event.kind, ("", "")))[1]
        return self.gettext(phrase).format_map(_Blanks(self, event)) if phrase else event.kind

    def term(self, term: Term) -> str:
        if term.kind in TERM_UNITS:
            return self.units(TERM_UNITS[term.kind], term.count)
        return self.gettext(TERMS.get(term.kind, ("", "{what}"))[1]).format(what=self.name(term.what))


class _Blanks:
    """Fills a phrase's placeholders from an event, working out only those that it has."""

    def __init__(self, words: Words, event: Event) -> None:
        self.words, self.event = words, event

    def __getitem__(self, blank: str) -> str:
        words, event = self.words, self.event
        match blank:
            case "topic":
                return words.topic(event.what)
            case "field":
                return words.field(event.what)
            case "house":
                return words.name(event.house or "table")
            case "amounts":
                return words.join([f"{words.name(house)} {amount}" for house, amount in event.amounts.items()])
            case "items" | "before":
                return words.listing(getattr(event, blank))
        return words.name(str(getattr(event, blank)))


@cache
def words_in(language: str) -> Words:
    return Words(language)


def english() -> Words:
    return words_in("en")
