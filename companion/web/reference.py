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
from companion.views.reference import card_tables, deck_lists, options_named, passages
from companion.views.reveals import BattleView
from companion.web.guards import table_for
from companion.web.rendering import language, page
from companion.web.site import tables
from companion.web.stateless import read_form

blueprint = Blueprint("reference", __name__)


def _plain(text: str) -> str:
    """Without case, accents or curly apostrophes, which nobody types into a search."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("’", "'"))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


def _opened_from() -> tuple[str, Box]:
    """The code and box of the game that the page was opened from, or else none and ours."""
    if not request.args.get("game"):
        return "", tables().box
    table = table_for(request.args["game"])
    return table.code, table.now.game.box


@blueprint.get("/rules")
def rules() -> ResponseReturnValue:
    code, box = _opened_from()
    query, words = request.args.get("q", ""), words_in(language(), box)
    options = options_named(request.args.get("with"))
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
        code=code,
    )


def calculator_form(box: Box, forts: bool) -> Form[Fight]:
    known = replace(nothing_known(box), forts=forts)
    return Form(Event("describe-battle"), [], lambda sheet: fill_fight(sheet, known)[0], vet_fight)


@blueprint.get("/calculator")
def calculator() -> ResponseReturnValue:
    code, box = _opened_from()
    form = calculator_form(box, forts=not code or table_for(code).now.game.options.forts)
    answer = read_form(form)
    problem = form.problem(answer)
    fight = None if problem else form.read(answer)
    view = {"battle": fight and BattleView(settle(fight)), "aftermath": aftermath(fight) if fight else []}
    return page(
        "pages/calculator.html", box, fields=form.fields(answer), values=answer, code=code, problem=problem, **view
    )
