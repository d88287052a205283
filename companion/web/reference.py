"""The rules reference and the battle calculator, which need no game."""

import unicodedata
from dataclasses import replace

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.rules.battle.aftermath import aftermath
from companion.rules.battle.form import fill_fight, nothing_known, vet_fight
from companion.rules.box.components import Box
from companion.rules.combat.settle import settle
from companion.rules.combat.values import Fight
from companion.rules.core.events import Event
from companion.rules.core.forms import Form
from companion.text import words_in
from companion.views.reference import GAME_OPTIONS, card_tables, deck_lists, passages
from companion.views.reveals import BattleView
from companion.web.rendering import language, page
from companion.web.site import tables
from companion.web.stateless import read_form

blueprint = Blueprint("reference", __name__)


def _plain(text: str) -> str:
    """Without case, accents or curly apostrophes, which nobody types into a search."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


@blueprint.get("/rules")
def rules() -> ResponseReturnValue:
    box = tables().box
    query, words = request.args.get("q", ""), words_in(language(), box)
    options = [name for name in GAME_OPTIONS if name in request.args.get("with", name).split(",")]
    wanted = _plain(query).split()

    def matches(*texts: str) -> bool:
        haystack = _plain(" ".join(words.gettext(text) for text in texts if text))
        return all(word in haystack for word in wanted)

    cards = {
        key: [i for i, texts in rows.items() if matches(*texts)] for key, rows in card_tables(words, options).items()
    }
    found = [replace(p, rules=[rule for rule in p.rules if matches(p.name, rule.text)]) for p in passages(options)]
    found = [passage for passage in found if passage.rules or cards.get(passage.id)]
    return page(
        "pages/rules.html",
        box,
        passages=found,
        tables=cards,
        decks=deck_lists(box, options),
        query=query,
        options=options,
    )


def calculator_form(box: Box) -> Form[Fight]:
    return Form(Event("describe-battle"), [], lambda sheet: fill_fight(sheet, nothing_known(box))[0], vet_fight)


@blueprint.get("/calculator")
def calculator() -> ResponseReturnValue:
    form = calculator_form(box := tables().box)
    answer = read_form(form)
    problem = form.problem(answer)
    fight = None if problem else form.read(answer)
    view = {"battle": fight and BattleView(settle(fight)), "aftermath": aftermath(fight) if fight else []}
    return page("pages/calculator.html", box, fields=form.fields(answer), values=answer, problem=problem, **view)
