"""The set-up form: two presets, with single options one tap further."""

from dataclasses import dataclass
from functools import partial

from companion.rules.box.components import Box
from companion.rules.box.vocabulary import CASTLE_TARGETS, PLANNING_MINUTES
from companion.rules.core.events import Event, Illegal
from companion.rules.core.forms import Form, Sheet
from companion.rules.core.state import Options
from companion.rules.setup import check_options


@dataclass
class Wanted:
    players: int
    options: Options


def _fill(box: Box, sheet: Sheet) -> Wanted:
    every, usual = list(box.houses), list(box.houses)[:5]
    six = sheet.one("preset", ["base-game", "six-house-game"]) == "six-house-game"
    options, count = Options(every), len(every)
    if not six:
        count = sheet.number("players", range(3, 6), 5)
        # Each count has its own key, so that changing it brings that count's usual houses.
        options.houses = sheet.many(f"of-{count}.houses", usual, usual[:count]) if count < 5 else usual
    options.quick = sheet.one("pieces", ["follow-pieces", "leave-pieces"]) == "leave-pieces"
    if options.quick:
        options.orders_on_board = sheet.one("orders", ["orders-on-phones", "orders-on-board"]) == "orders-on-board"
    if any(card.other_reading and card.house in options.houses for card in box.dealt.values()):
        options.cersei_removes_order = sheet.one("cersei", ["a-unit", "an-order"]) == "an-order"
    options.leaders = sheet.flag("options.with-leaders", six)
    options.wildling_cards = sheet.flag("options.wildling-cards", six)
    options.ports = sheet.flag("options.ports", six)
    options.one_time_orders = sheet.flag("options.one-time-orders")
    options.physical_decks = sheet.flag("options.physical-decks")
    usual_target = box.boards[box.board_for(options.houses)].castles_to_win
    options.castles_to_win = sheet.number("settings.castles-to-win", CASTLE_TARGETS, usual_target)
    options.last_card_stays = sheet.flag("settings.last-card-stays")
    if options.leaders:
        options.swap_all_tracks = sheet.flag("settings.swap-all-tracks")
    options.outlook = sheet.flag("settings.outlook", True)
    options.scribe = sheet.flag("settings.scribe", True)
    options.planning_minutes = sheet.number("settings.planning-minutes", PLANNING_MINUTES)
    return Wanted(count, options)


def _vet(box: Box, wanted: Wanted) -> None:
    if len(wanted.options.houses) != wanted.players:
        raise Illegal("houses-do-not-match", count=wanted.players, total=len(wanted.options.houses))
    check_options(box, wanted.options)


def set_up_form(box: Box) -> Form[Wanted]:
    return Form(Event("start-game"), [], partial(_fill, box), partial(_vet, box))
