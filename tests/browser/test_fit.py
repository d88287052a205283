"""Every kind of question fits a small phone with no scrolling."""

import random
from dataclasses import replace

import pytest

from companion import drafts
from companion.automatic import choose
from companion.live_games.snapshot import read_snapshot
from companion.rules import engine
from companion.rules.core.events import Event
from companion.rules.core.prompts import Choice
from companion.rules.load_box import standard_box
from companion.rules.setup import new_game
from tests.browser.devices import identity, new_token
from tests.browser.inspector import LOCALES
from tests.live_games.playing import everything
from tests.rules.battle.test_hostages import deal, offered
from tests.rules.battle.test_retreats import HEMMED_IN, beaten
from tests.rules.planning.test_tactics import raided
from tests.rules.play import Play, action, battle, by_totals, westeros
from tests.rules.second_edition.test_wildlings import ROOSE, UMBER, fell
from tests.soak import counts
from tests.soak.__main__ import OPTIONS
from tests.soak.games import Mode, random_options, second_edition_options
from tests.soak.player import random_answer
from tests.web.entering import SENDING, next_tap

# Between them, these games come to every kind of question but the rare ones.
SEEDS = {False: [0, 1, 2, 3, 5, 6, 8, 9], True: [0, 1, 2]}
# Those of the second edition have six houses, and every other one has Tides of Battle.
SECOND_SEEDS = {False: [3, 7, 11], True: [3, 7]}
# They are folded away below the question that play waits on.
ASIDES = {"as-you-play", "refuse-support"}
# These look in the second edition as they do in the first.
ALIKE = {"start-game", "bid", "bid-wildlings", "order-tie", "pick-highest", "pick-lowest", "turn-over", "resume"}
ALIKE |= {"count-barrels", "count-crowns", "count-castles", "retreat", "fit-supply", "take-port", "whose-area"}
SMALL = {"width": 360, "height": 560}
MANY_FOOTMEN = dict.fromkeys(["karhold", "twins", "fingers", "arbor", "starfall"], "stark FF")


def storm(attacker, defender, *cards):
    play = battle(attacker, defender, storm_cards=True)
    play.game.blade_used = True
    return play.cards(*(f"{card}-sos" for card in cards))


def rare_positions():
    def wildlings(card, board):
        return westeros("wildling-attack", wildling_card=card, board=board, wildlings=2, houses=6).bids().pick("stark")

    homes = {"seagard": "lannister F", "riverrun": "lannister F"}
    ransom = {"give": ["jaime"], "charge": 1}, homes
    return [
        wildlings("wildlings-3", MANY_FOOTMEN | {"karhold": "stark FK", "winterfell": "stark K"}),
        wildlings("wildlings-2", dict.fromkeys(["winterfell", "seagard", "riverrun"], "stark FFK")),
        westeros("wildling-attack", wildling_card="wildlings-5", wildlings=2, discards={"stark": ["eddard-stark"]})
        .bids()
        .pick("stark"),
        battle("martell KKK", "greyjoy F").cards("doran-martell", "theon-greyjoy"),
        offered(*ransom),
        deal(*ransom),
        storm("lannister K", "greyjoy F", "tyrion-lannister", "balon-greyjoy"),
        storm("lannister K", "greyjoy F", "tyrion-lannister", "balon-greyjoy").pick("balon-greyjoy-sos"),
        raided(),
        raided(token="raid-star", more={"searoad-marches": "greyjoy F raid"}),
        beaten("lannister FK", HEMMED_IN | {"harrenhal": "lannister F"}, supply={"lannister": 0}),
        battle("lannister KK", "stark F", cersei_unread=True).cards("cersei-lannister", "catelyn-stark"),
        storm("lannister K", "greyjoy F", "joffrey", "aeron-damphair"),
        storm("stark KK", "baratheon FF", "robb-stark", "ser-davos-seaworth"),
        storm("stark KK", "baratheon F", "maege-mormont", "devan-seaworth"),
        storm("lannister F", "tyrell KK", "joffrey", "mace-tyrell"),
        battle("greyjoy K", "martell F", storm_cards=True).storm("theon-greyjoy", "arianne-martell"),
        by_totals(3, 3, "stark", "martell", ground="city", storm_cards=True).storm("arianne-martell", "jory-cassel"),
        battle("greyjoy KKK", "stark F", storm_cards=True).cards("balon-greyjoy-sos", "jory-cassel-sos"),
    ]


def rare_in_the_second_edition():
    castles = dict.fromkeys(["winterfell", "seagard", "riverrun", "white-harbor"], "stark FK")
    return [
        fell("preemptive-raid", before=lambda play: play.track("fiefdoms", "lannister", "stark")).pick("lose-places"),
        fell("massing-on-the-milkwater", hand={"stark": [UMBER, ROOSE]}),
        fell("the-horde-descends", board=castles),
    ]


def beginning(edition, quick, seed, rng):
    if edition == 1:
        return new_game(random_options(Mode(6, OPTIONS, quick), rng), f"soak-{seed}")
    return new_game(second_edition_options(Mode(6, quick=quick), seed, rng), f"soak-{seed}", standard_box(2))


def moments(edition, quick):
    for seed in (SEEDS if edition == 1 else SECOND_SEEDS)[quick]:
        game = beginning(edition, quick, seed, rng := random.Random(seed))
        while not game.winners:
            prompts = engine.open_prompts(game)
            yield from ((game, prompt) for prompt in prompts)
            optional = [prompt for prompt in prompts if prompt.optional]
            prompt = rng.choice(optional) if optional and rng.random() < 0.5 else next(p for p in prompts if p.awaited)
            if not prompt.problem(answer := random_answer(game, prompt, rng)):
                game = engine.answer(game, prompt.house, prompt.id, answer).game


def largest(edition):
    """For each kind of question, the moment at which it had most to offer."""
    found, plays = {}, rare_positions() if edition == 1 else rare_in_the_second_edition()
    rare = [(play.game, prompt) for play in plays for prompt in engine.open_prompts(play.game)]
    for game, prompt in [*moments(edition, False), *moments(edition, True), *rare]:
        size = len(prompt.options) + len(prompt.notes)
        key = prompt.kind, game.quick and prompt.kind == "place-orders"
        if prompt.kind not in ASIDES and prompt.committed is None and size > found.get(key, (-1,))[0]:
            found[key] = size, game, prompt
    return [(game, prompt) for _, game, prompt in found.values()]


def drafted(game, prompt):
    if prompt.optional:
        return drafts.resume(prompt, None)
    wanted = choose(game, prompt)
    if prompt.kind == "describe-battle":
        wanted = []
        for key in ("defender", "where", "attacker-total", "defender-total"):
            for field in (field for field in prompt.fields(wanted) if field.key == key):
                wanted = prompt.tap(wanted, key, field.options[-1 if key == "where" else 1])
    return entered(game, prompt, wanted)


def entered(game, prompt, wanted):
    draft = drafts.resume(prompt, None)
    while not (tap := next_tap(prompt, draft, wanted, {"answer:decline", "answer:confirm"})).startswith(SENDING):
        draft = drafts.resume(prompt, drafts.tap(prompt, draft, tap, list(game.board)))
    return draft


def show(room, game, house, token):
    """With a line of news, since that takes room too."""
    lost = Event("battle-won", min(game.houses.keys() - {house}), house, area="white-harbor", strength=14, against=12)
    table, store = room.table, room.host.tables.store
    with table.lock:
        with store.saving():
            store.amend_state(room.code, 0, game)
        seats = dict.fromkeys(game.houses, "elsewhere") | {house: identity(token)}
        now = read_snapshot(store, table.now.record)
        table.now, table.drafts = replace(now, seats=seats, recent=(replace(now.recent[0], events=[lost]),)), {}


def kinds_in(games):
    return {name for game in games for kind, name in counts.expected(game) if kind == "Prompts"}


@pytest.mark.parametrize("edition", [1, 2])
def test_every_kind_of_question_fits_with_its_controls_and_what_is_chosen(room, edition):
    questions = largest(edition)
    room.create(questions[0][0].options, box=standard_box(edition))
    token, flaws = new_token(), []
    phones = [room.device(locale=locale, viewport=SMALL) for locale in LOCALES]
    for phone in phones:
        phone.carry(token)
        phone.open(f"/g/{room.code}/play")

    def look(phone, prompt):
        if prompt.optional:
            room.table.covers.turn_to(identity(token), prompt.id)
        phone.page.evaluate("go('play'); probe.idle()")
        if phone.has(".cover.alone"):
            phone.tap(".cover button")
        assert phone.attribute("#prompt", "data-kind") == prompt.kind
        flaws.extend(f"{prompt.kind}: {part}" for part in phone.run("outOfSight"))

    for game, prompt in (each for each in questions if edition == 1 or each[1].kind not in ALIKE):
        show(room, game, house := prompt.house or "stark", token)
        look(phones[1], prompt)
        room.table.drafts[house] = drafted(game, prompt)
        for phone in phones:
            look(phone, prompt)
    assert not flaws, "\n".join(flaws)
    expected = kinds_in(game for game, _ in questions)
    if edition == 2:
        expected -= kinds_in(new_game(everything(quick=quick), "") for quick in SEEDS)
    assert expected - ASIDES - {prompt.kind for _, prompt in questions} == set()


def test_a_split_march_with_two_leaders_a_crossing_and_a_token_fits(room):
    board = {"kingswood": "baratheon FFK melisandre stannis march", "blackwater-bay": "baratheon S"}
    game = action(board, tactics={"baratheon": ["manage-troops"]}).game
    room.create(game.options)
    show(room, game, "baratheon", token := new_token())
    wanted = [Choice("from", "kingswood"), Choice("footman", "kingswood", "harrenhal")]
    wanted += [Choice(piece, "kingswood", "kings-landing") for piece in ("footman", "knight", "melisandre", "stannis")]
    wanted.append(Choice("cross", "kingswood", "crackclaw-point"))
    room.table.drafts["baratheon"] = entered(game, room.prompt(), wanted)
    for locale in LOCALES:
        phone = room.device(locale=locale, viewport=SMALL)
        phone.carry(token)
        phone.open(f"/g/{room.code}/play")
        assert (phone[".pieces-row"].count(), phone[".placed button"].count()) == (2, 3)
        assert not phone.run("outOfSight")


def test_a_question_that_does_not_fit_is_noticed(room):
    room.stage(battle("stark K", "lannister F"))
    assert room.phone("stark", viewport={"width": 390, "height": 400}).run("outOfSight")


def test_houses_is_at_most_three_screens_long(room):
    room.stage(Play(houses=6, leaders=True, prison={"stark": ["jaime", "loras"]}).pick("start").reveal())
    phone = room.phone("stark", viewport=SMALL, locale="fr-FR").tap('nav [href="houses"]')
    assert phone[".holdings"].count() == 6 and phone["#game"].bounding_box()["height"] < 3 * SMALL["height"]


def test_a_new_question_opens_at_the_top_of_the_page(room):
    room.stage(action({"karhold": "stark F march", "twins": "stark F march-minus"}))
    phone = room.phone("stark", viewport=SMALL)
    assert phone.page.evaluate("scrollTo(0, 40), scrollY") == 40
    room.table.answer("stark", room.prompt().id, [Choice("from", "karhold")])
    assert phone.catch_up(room.table).has("#prompt")
    assert phone.page.evaluate("[scrollY, (scrollTo(0, 40), scrollY)]") == [0, 40]
