"""The rules reference and the battle calculator, which need no game."""

import unicodedata
from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.rules.battle.form import Known, fill_fight, vet_fight
from companion.rules.combat.settle import settle
from companion.rules.core.events import Event
from companion.rules.core.forms import Form
from companion.text import words_in
from companion.views.reference import GAME_OPTIONS, card_tables, deck_lists, passages
from companion.web.rendering import language, page
from companion.web.stateless import read_form

blueprint = Blueprint("reference", __name__)
CALCULATOR = Form(Event("describe-battle"), [], lambda sheet: fill_fight(sheet, Known())[0], vet_fight)


def _plain(text: str) -> str:
    """Without case, accents or curly apostrophes, which nobody types into a search."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


@blueprint.get("/rules")
def rules() -> ResponseReturnValue:
    query, translate = request.args.get("q", ""), words_in(language()).gettext
    options = [name for name in GAME_OPTIONS if name in request.args.get("with", name).split(",")]
    wanted = _plain(query).split()

    def matches(*texts: str) -> bool:
        haystack = _plain(" ".join(translate(text) for text in texts if text))
        return all(word in haystack for word in wanted)

    tables = {key: [i for i, texts in rows.items() if matches(*texts)] for key, rows in card_tables(options).items()}
    found = [replace(p, rules=[rule for rule in p.rules if matches(p.name, rule.text)]) for p in passages(options)]
    found = [passage for passage in found if passage.rules or tables.get(passage.id)]
    return page("rules.html", passages=found, tables=tables, decks=deck_lists(options), query=query, options=options)


@blueprint.get("/calculator")
def calculator() -> ResponseReturnValue:
    answer = read_form(CALCULATOR)
    problem = CALCULATOR.problem(answer)
    outcome = None if problem else settle(CALCULATOR.read(answer))
    return page("calculator.html", fields=CALCULATOR.fields(answer), values=answer, problem=problem, outcome=outcome)
