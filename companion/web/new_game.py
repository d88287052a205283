"""The set-up form: two presets, with single options one tap further."""

from dataclasses import dataclass

from companion.rules.box.components import BASE_HOUSES, CASTLE_TARGETS, HOUSES, PLANNING_MINUTES
from companion.rules.core.events import Event, Illegal
from companion.rules.core.forms import Form, Sheet
from companion.rules.core.state import Options
from companion.rules.setup import check_options


@dataclass
class Wanted:
    players: int
    options: Options


def _fill(sheet: Sheet) -> Wanted:
    six = sheet.one("preset", ["base-game", "six-house-game"]) == "six-house-game"
    options, count = Options(list(HOUSES)), len(HOUSES)
    if not six:
        count = sheet.number("players", range(3, 6), 5)
        # Each count has its own key, so that changing it brings that count's usual houses.
        options.houses = sheet.many(f"of-{count}.houses", BASE_HOUSES, HOUSES[:count]) if count < 5 else BASE_HOUSES
    options.quick = sheet.one("pieces", ["follow-pieces", "leave-pieces"]) == "leave-pieces"
    if options.quick:
        options.orders_on_board = sheet.one("orders", ["orders-on-phones", "orders-on-board"]) == "orders-on-board"
    if "lannister" in options.houses:
        options.cersei_removes_order = sheet.one("cersei", ["a-unit", "an-order"]) == "an-order"
    options.leaders = sheet.flag("options.with-leaders", six)
    options.wildling_cards = sheet.flag("options.wildling-cards", six)
    options.ports = sheet.flag("options.ports", six)
    options.one_time_orders = sheet.flag("options.one-time-orders")
    options.physical_decks = sheet.flag("options.physical-decks")
    options.castles_to_win = sheet.number("settings.castles-to-win", CASTLE_TARGETS, options.target)
    options.last_card_stays = sheet.flag("settings.last-card-stays")
    if options.leaders:
        options.swap_all_tracks = sheet.flag("settings.swap-all-tracks")
    options.outlook = sheet.flag("settings.outlook", True)
    options.planning_minutes = sheet.number("settings.planning-minutes", PLANNING_MINUTES)
    return Wanted(count, options)


def _vet(wanted: Wanted) -> None:
    if len(wanted.options.houses) != wanted.players:
        raise Illegal("houses-do-not-match", count=wanted.players, total=len(wanted.options.houses))
    check_options(wanted.options)


SET_UP = Form(Event("start-game"), [], _fill, _vet)
