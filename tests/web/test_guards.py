"""Guessed codes, cookies, other sites, and what people type."""

import logging
import re
import socket

import pytest
from flask import Flask

from companion.web import create_app, limits
from companion.web.guards import WRONG_CODES_A_MINUTE
from tests.web.lan import HOST_ADDRESS, Lan
from tests.web.moments import position
from tests.web.test_access import POSTS, ROUTES, WITH_A_CODE, status


def guess(device, method="GET", url="/g/{code}"):
    return [status(device, method, url.format(code=f"WRNG{number}")) for number in range(WRONG_CODES_A_MINUTE)]


@pytest.mark.parametrize(("method", "url"), WITH_A_CODE)
def test_a_guesser_is_stopped_and_then_learns_nothing_from_a_right_guess(lan, method, url):
    party, guesser = lan.party(3), lan.guest()
    assert guesser.token
    assert guess(guesser, method, url) == [404] * WRONG_CODES_A_MINUTE
    lan.time += 30
    right, wrong = (guesser.open(method, url.format(code=code)).response for code in (party.code, "BCDFH"))
    assert right.status_code == 429
    assert (right.headers, right.data) == (wrong.headers, wrong.data)
    assert party.table.watched < lan.time, "the game was not even opened"


def test_throwing_the_cookie_away_brings_no_more_guesses(lan):
    party = lan.party(3)
    guess(lan.guest("192.168.77.99"))
    assert lan.guest("192.168.77.99").get(party.url()).status == 429
    assert lan.guest("192.168.77.98").get(party.url()).status == 200


def test_guesses_are_forgotten_after_a_minute(lan):
    party, guesser = lan.party(3), lan.guest()
    guess(guesser)
    lan.time += 59
    assert guesser.get(party.url()).status == 429
    lan.time += 2
    assert guesser.get(party.url()).status == 200


def test_a_page_left_open_on_a_deleted_game_counts_as_one_guess(lan):
    party, phone = lan.party(3), lan.guest()
    assert {phone.get("/g/GONE/version").status for _ in range(3 * WRONG_CODES_A_MINUTE)} == {404}
    assert phone.get(party.url()).status == 200


def test_players_and_an_open_table_screen_play_on_beside_a_guesser_at_their_address(lan):
    party, other = lan.party(game=position("auction")), lan.party(3, code="ZZZZB")
    stark = party.phones["stark"]
    television = lan.guest(stark.address)
    television.get(party.url("table"))
    guess(lan.guest(stark.address))
    guess(lan.guest(party.creator.address))
    assert party.send("stark", "add:number~~~1").status == 200
    for device in (television, party.creator):
        assert [status(device, "GET", party.url(each)) for each in ("table", "version", "live")] == [200] * 3
    assert [device.get(other.url()).status for device in (stark, television)] == [429, 429]


def test_only_so_many_visitors_are_remembered(lan, monkeypatch):
    monkeypatch.setattr(limits, "MOST_VISITORS", 2)
    party, devices = lan.party(3), [lan.guest("192.168.77.99") for _ in range(3)]
    for device in devices:
        device.get(party.url("version"))
    guess(lan.guest("192.168.77.99"))
    assert [device.get(party.url("version")).status for device in devices] == [429, 200, 200]


def test_cookies_are_hidden_from_scripts_and_other_sites(lan):
    phone = lan.guest()
    pages = [phone.get("/"), phone.post("/language", {"language": "fr"})]
    cookies = [cookie for page in pages for cookie in page.response.headers.getlist("Set-Cookie")]
    assert [cookie.partition("=")[0] for cookie in cookies] == ["device", "language"]
    assert all("; HttpOnly" in cookie and "; SameSite=Lax" in cookie for cookie in cookies)


def test_each_device_gets_a_token_of_256_random_bits(lan):
    tokens = {lan.guest().token for _ in range(20)}
    assert len(tokens) == 20
    assert {len(token) for token in tokens} == {43}


@pytest.mark.parametrize("forged", ["", "automatic", "short", "the stored hash"])
def test_nothing_but_the_token_opens_a_seat(lan, forged):
    party, thief = lan.party(game=position("auction")), lan.guest()
    party.table.seat("lannister", "automatic")
    thief.client.set_cookie("device", party.phones["stark"].id if forged == "the stored hash" else forged)
    assert not thief.get(party.url()).offering(do="answer")
    assert thief.token != forged


def test_a_token_is_never_in_the_database_a_page_or_a_log(tmp_path, caplog, capsys):
    caplog.set_level(logging.DEBUG)
    lan = Lan(tmp_path / "games.sqlite3")
    party = lan.party(game=position("auction"))
    stark = party.phones["stark"]
    pages = [party.send("stark", "add:number"), party.send("stark", "nonsense"), stark.get("/"), stark.get("/nowhere")]
    pages += map(stark.get, [*party.views(), party.url("chronicle")])
    shown = " ".join(page.html + str(page.response.headers) for page in pages) + caplog.text + str(capsys.readouterr())
    kept = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    lan.tables.store.close()
    assert stark.id.encode() in kept
    for device in (*party.phones.values(), party.creator):
        assert device.token.encode() not in kept
        assert device.token not in shown and device.id not in shown


FOREIGN = [
    {"Origin": "http://evil.example"},
    {"Origin": "http://localhost:8001"},
    {"Origin": "http://localhost.evil.example"},
    {"Origin": "null"},
    {"Origin": "http://["},
    {"Referer": "http://evil.example/localhost"},
    {"Sec-Fetch-Site": "cross-site"},
    {"Sec-Fetch-Site": "same-site", "Origin": "http://localhost"},
]


@pytest.mark.parametrize("url", POSTS)
def test_a_post_from_another_site_is_refused(lan, url):
    party, host = lan.party(3), lan.host()
    url, fields = url.format(code=party.code), {"do": "sit", "house": "stark", "sure": "yes", "language": "fr"}
    before = lan.saved()
    pages = [host.post(url, fields, **headers) for headers in FOREIGN]
    assert [(page.status, page.response.headers.get("Set-Cookie")) for page in pages] == [(403, None)] * len(FOREIGN)
    assert lan.saved() == before
    assert host.post(url, fields, **{"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}).status != 403


@pytest.mark.parametrize("name", ["evil.example", "localhost.evil.example", f"{HOST_ADDRESS}.evil.example", "a b"])
def test_a_foreign_host_name_is_refused_on_every_route(lan, name):
    party, host = lan.party(3), lan.host()
    for (method, _), (url, _) in ROUTES.items():
        page = host.open(method, url.format(code=party.code), environ_overrides={"HTTP_HOST": name})
        assert (page.status, party.code in page.html) == (421, False), url


@pytest.mark.parametrize("name", ["localhost:8000", HOST_ADDRESS, "10.0.0.5:8000", "[::1]:8000", "own name"])
def test_the_machines_own_names_and_any_bare_address_are_answered(lan, name):
    assert lan.guest().get("/", Host=name.replace("own name", socket.gethostname())).status == 200


def test_an_allowed_host_or_the_given_address_adds_a_name():
    guest = Lan(allowed_hosts=["Table.Example"], address="http://games.example:81").guest()
    names = ["table.example:8000", "games.example", "other.example"]
    assert [guest.get("/", Host=name).status for name in names] == [200, 200, 421]


@pytest.mark.parametrize("back", ["//evil.example", "http://evil.example", "/\\evil.example", "/\t/evil.example"])
def test_switching_language_never_leads_to_another_site(lan, back):
    assert lan.guest().post("/language", {"language": "fr", "back": back}).response.location == "/"


def test_every_response_carries_a_strict_policy(lan):
    party, host = lan.party(3), lan.host()
    for method, url in [("GET", "/nowhere"), ("PUT", "/"), *((m, url) for (m, _), (url, _) in ROUTES.items())]:
        response = host.open(method, url.format(code=party.code)).response
        response.close()
        policy = dict(part.strip().split(" ", 1) for part in response.headers["Content-Security-Policy"].split(";"))
        assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
        assert set(policy.values()) == {"'none'", "'self'"}
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert response.mimetype != "text/html" or response.headers["Cache-Control"] == "no-store"


def test_a_part_of_a_page_may_load_and_run_nothing(lan):
    response = lan.host().client.get("/", headers={"HX-Request": "true"})
    assert response.headers["Content-Security-Policy"] == "default-src 'none'" and "<script" not in response.text


def test_no_page_needs_what_the_policy_forbids(lan):
    party = lan.party(game=position("planning"))
    for url in ["/", "/new", "/rules", "/calculator", party.url("chronicle"), *party.views()]:
        html = party.phones["stark"].get(url).html
        assert not re.findall(r'<style|<script>| style=| on\w+=|hx-on|(?:src|href)="(?:\w+:|//)', html), url


def test_there_is_no_debug_mode_and_no_secret_key(lan, monkeypatch):
    monkeypatch.setenv("FLASK_DEBUG", "1")
    assert Flask(__name__).debug
    app = create_app(lan.tables)
    assert (app.debug, app.secret_key) == (False, None)


def test_a_fault_shows_a_plain_page_and_no_traceback(lan):
    lan.app.config["PROPAGATE_EXCEPTIONS"] = None
    lan.app.view_functions["home.index"] = lambda: {}["a private detail"]
    page = lan.guest().get("/")
    assert page.status == 500
    assert "private detail" not in page.html and "Traceback" not in page.html


@pytest.mark.parametrize("name", ['"><i id=typed>', "</title><i id=typed>", "'{{ 7 * 7 }}{x}%(x)s%<i id=typed>"])
def test_what_people_type_stays_text(lan, name):
    host = lan.host()
    game = host.post("/new", {"name": name}).response.location.removesuffix("table")
    places = ("table", "delete", "chronicle", "chronicle?download")
    pages = [host.get(url) for url in ("/", *(game + place for place in places))]
    pages += [host.get(game + "play", **{"HX-Request": "true"})]
    assert all(name in page.text for page in pages)
    echoed = dict.fromkeys(["name", "q", "v", "with", "rule", "card", "via", "seat", "code"], name)
    pages += [host.open("GET", url, query_string=echoed) for url in ("/new", "/rules", "/calculator", "/join")]
    pages += [host.open("GET", game + "table", query_string=echoed)]
    pages += [host.post(game + "play", {"do": do, "house": name}) for do in ("sit", "vacate")]
    assert [page.url for page in pages if "<i id=typed" in page.html] == []
