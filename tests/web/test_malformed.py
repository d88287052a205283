"""Nonsense sent to every route: never a 500, and a refusal never changes a game."""

import io
from functools import cache

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from companion.drafts import encode
from companion.own_box.options import set_up_form
from companion.rules.corrections.editable import editables
from companion.web.game.taps import ACTIONS
from companion.web.reference import calculator_form
from tests.own_box.boxes import example
from tests.rules.standard import BOX
from tests.web.lan import CODE, QUESTIONS, SCREENS, Lan
from tests.web.moments import PHASES, position
from tests.web.test_access import ROUTES

NASTY = ["", "\0", "~", ":", ".", "-1", "²", "9" * 5000, "%", "{x}", "../..", "\r\n", "ß" * 30, "~~~~", "none", "0."]
junk = st.sampled_from(NASTY) | st.text(max_size=12)
# What can arrive in a header or a raw query.
latin = st.text(st.characters(min_codepoint=1, max_codepoint=255, exclude_characters="\r\n"), max_size=20)


def quickly(examples):
    phases = [Phase.generate]
    checks = list(HealthCheck)
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=phases,
        suppress_health_check=checks,
    )


def mostly(values):
    """Near misses get further in than noise does."""
    real = st.sampled_from(sorted(set(values)) or [""])
    return st.sampled_from([real, real, real, junk]).flatmap(lambda strategy: strategy)


def answered(device, method, url, **given):
    lan = device.lan
    lan.time += 61
    before = lan.saved()[0]
    page = device.open(method, url, **given)
    if page.response.mimetype == "text/event-stream":
        page.response.close()
    assert page.status < 500
    if page.status >= 400 or method != "POST":
        assert lan.saved()[0] == before
    return page


@cache
def _form_values():
    fields = [field for form in (calculator_form(BOX, True), set_up_form(BOX)) for field in form.fields([])]
    return [f"{field.key}:{option}" for field in fields for option in field.options]


def _arguments(game):
    subjects = ["game", "battle", "throne", "robb", "port-of-pyke", "martell", *game.houses, "winterfell"]
    keys = {
        "edit": mostly(subjects),
        "ask": mostly(QUESTIONS),
        "seat": mostly(subjects),
        "rule": mostly(["battle", "leaders", "house-cards"]),
        "card": mostly(["eddard-stark", "supply", "hold-territory", "stark"]),
        "code": mostly([CODE, CODE.lower(), f" {CODE} "]),
        "with": mostly(["leaders,six", "ports,,"]),
        "language": mostly(["fr", "ja"]),
        **dict.fromkeys(["box", "from"], mostly(["0", "1", "2"])),
        "game": mostly([CODE]),
        "tap": mostly(f"field:{value}" for value in _form_values()),
        "v": st.lists(mostly(_form_values()), max_size=12),
    }
    return st.fixed_dictionaries(
        {}, optional=keys | dict.fromkeys(["q", "via", "name", "back", "all", "download"], junk)
    )


@pytest.mark.parametrize("route", ROUTES, ids="-".join)
def test_malformed_arguments_never_break_a_route(lan, route):
    party, host = lan.party(game=position("battle")), lan.host()
    if route[1].startswith(("boxes.", "home.")):
        lan.tables.shelf.add(example())
    method, url = route[0], ROUTES[route][0].partition("?")[0]
    # The host may not delete the game that the next example needs.
    devices = [party.phones["stark"]] + [host] * (route != ("POST", "games.delete"))
    examples = 40 if route[1] in ("screens.show", "reference.calculator", "home.create") else 6

    @quickly(examples)
    @given(st.sampled_from(devices), mostly([CODE]), _arguments(party.game), st.sampled_from(SCREENS))
    def check(device, code, arguments, screen):
        path = url.replace("/play", f"/{screen}").format(code="".join(f"%{byte:02X}" for byte in code.encode()))
        answered(device, method, path, query_string=arguments, data=arguments if method == "POST" else None)

    check()


@pytest.mark.parametrize("route", ROUTES, ids="-".join)
def test_malformed_headers_and_bodies_never_break_a_route(lan, route):
    lan.party(3)
    device = lan.host() if route[1] == "games.import_game" else lan.guest()
    device.client = lan.app.test_client(use_cookies=False)
    names = ["HTTP_COOKIE", "HTTP_ACCEPT_LANGUAGE", "HTTP_ACCEPT_ENCODING", "HTTP_HX_REQUEST", "QUERY_STRING"]
    names += ["HTTP_HOST", "HTTP_ORIGIN", "HTTP_REFERER", "CONTENT_LENGTH"]
    starts = st.sampled_from(["", "device=", "language=", "fr;q=", "http://", "[", "q=", "localhost:"])
    environs = st.dictionaries(st.sampled_from(names), st.tuples(starts, latin).map("".join), min_size=1, max_size=2)
    kinds = ["application/x-www-form-urlencoded", "multipart/form-data", "multipart/form-data; boundary=x", "text/json"]
    bodies = st.binary(max_size=30) | st.just(b'--x\r\nContent-Disposition: form-data; name="do"\r\n\r\n\xff')

    @quickly(10)
    @given(environs, st.sampled_from(kinds), bodies)
    def check(environ, kind, body):
        environ = environ | {"REMOTE_ADDR": device.address}
        url = ROUTES[route][0].format(code=CODE)
        answered(device, route[0], url, environ_overrides=environ, content_type=kind, input_stream=io.BytesIO(body))

    check()


def test_a_query_that_is_not_text_is_refused_before_the_tap_counts(lan):
    party = lan.party(3)
    fields = {"do": "sit", "house": "stark", "sure": "yes"}
    page = answered(party.creator, "POST", party.url(), data=fields, environ_overrides={"QUERY_STRING": "\xff"})
    assert page.status == 400


def _taps(party):
    game, now = party.game, party.now
    choices = [choice for prompt in now.prompts for choice in [*prompt.options, *prompt.closed][:60]]
    words = mostly([part for choice in choices for part in (choice.what, choice.area, choice.to, str(choice.count))])
    objects = mostly(map(encode, choices)) | st.lists(words, max_size=4).map("~".join) | mostly(game.board)
    verbs = mostly(["add", "drop", "area", "answer", "commit", "field", "clear", "cover", "uncover"])
    ticket = mostly(party.ticket(prompt) for prompt in now.prompts if prompt.house in ("", "stark"))
    answers = {"do": st.just("answer"), "ticket": ticket, "tap": st.tuples(verbs, objects).map(":".join)}
    subjects = ["game", "stark", "throne", "winterfell"]
    fields = [editable.field for subject in subjects for editable in editables(game, subject)]
    values = mostly(option for field in fields for option in field.options[:3])
    editable = st.tuples(mostly(["field", "unset"]), mostly(field.key for field in fields), values).map(":".join)
    tickets = mostly(f"{now.record.epoch}.{each}" for each in [*subjects, "battle", game.steps[-1].id, 0, 1])
    others = {
        "do": mostly(ACTIONS),
        "ticket": tickets,
        "tap": editable,
        "house": mostly(["baratheon", "all-free", "martell"]),
    }
    extras = {"sure": junk, "to": mostly(["automatic"]), "orders": mostly(["on-board"])}
    return st.fixed_dictionaries(answers) | st.fixed_dictionaries(others, optional=extras)


@pytest.mark.parametrize("phase", PHASES)
def test_malformed_taps_never_break_a_game(phase):
    @quickly(5)
    @given(st.lists(_taps(Lan().party(game=position(phase))), min_size=8, max_size=12), st.sampled_from(SCREENS))
    def check(taps, screen):
        party = Lan().party(game=position(phase))
        for fields in taps:
            game, drafts = party.game, dict(party.table.drafts)
            page = answered(party.phones["stark"], "POST", party.url(screen), data=fields, headers={"HX-Request": "1"})
            assert page.status == 200 or (party.game, party.table.drafts) == (game, drafts)

    check()
