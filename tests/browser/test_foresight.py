"""An order shows on its phone before the host has heard of it."""

from playwright.sync_api import expect

from companion.rules.core.prompts import Choice
from tests.browser.devices import REFUSAL, UNREACHABLE, valued
from tests.rules.play import planning

AREAS = dict.fromkeys(["winterfell", "karhold", "twins"], "stark F") | {"riverrun": "lannister F", "arbor": "tyrell F"}
RAID = "add:raid~karhold"


def ready(room):
    room.stage(planning(AREAS))
    phone = room.phone("stark")
    phone.page.evaluate(f"probe.until(() => foreseen('{RAID}'), 'the foresight')")
    return phone


def drafted(room):
    return [(choice.what, choice.area) for choice in room.table.drafts["stark"].choices]


def test_an_order_shows_before_the_host_answers_and_the_next_one_follows_it(room):
    phone = ready(room)
    with phone.on_a_slow_link():
        phone.hurry(valued(RAID))
        expect(phone[".drafted"]).to_have_count(1)
        expect(phone[".focus b"]).to_have_text("Winterfell")
        assert "stark" not in room.table.drafts
        phone.hurry(valued("add:march~winterfell"))
    assert phone.run("difference") is None
    assert drafted(room) == [("raid", "karhold"), ("march", "winterfell")]


def test_a_double_tap_does_not_give_the_next_area_an_order(room):
    phone = ready(room).hurry(valued(RAID))
    expect(phone[".focus b"]).to_have_text("Winterfell")
    phone.tap_again(after=150)
    assert drafted(room) == [("raid", "karhold")]


def test_an_order_that_never_reached_the_host_is_taken_back_with_the_commit_behind_it(room):
    phone = ready(room)
    phone.foresee(UNREACHABLE)
    phone.page.route("**/play", lambda route: route.abort(), times=1)
    with phone.on_a_slow_link():
        phone.hurry(valued(RAID))
        expect(phone[".drafted"]).to_have_count(1)
        phone.hurry(valued("forgo"))
    expect(phone[REFUSAL]).to_contain_text("was not sent")
    assert phone.run("difference") is None
    assert not phone.has(".drafted") and room.prompt("stark").committed is None


def test_an_order_that_the_host_refuses_is_taken_back_with_the_reason(room):
    phone = ready(room)
    phone.foresee("status of 422")
    with phone.on_a_slow_link():
        phone.hurry(valued(RAID))
        expect(phone[".drafted"]).to_have_count(1)
        room.table.correct("", "game", ("bans", "sea-of-storms"))
    expect(phone[REFUSAL]).to_contain_text("Sea of Storms")
    assert phone.run("difference") is None and not phone.has(".drafted")


def test_a_phone_asks_again_only_when_its_own_question_changes(room):
    phone, asked = ready(room), []
    phone.page.on("request", lambda request: request.url.endswith("/foresight") and asked.append(request))
    room.answer(Choice("raid", "arbor"), house="tyrell")
    assert phone.catch_up(room.table).page.evaluate(f"Boolean(foreseen('{RAID}'))") and not asked
    room.table.correct("", "game", ("bans", "sea-of-storms"))
    phone.catch_up(room.table).page.evaluate("probe.until(() => foreseen('add:march~karhold'))")
    assert len(asked) == 1 and not phone.page.evaluate(f"foreseen('{RAID}')")


def test_a_phone_that_cannot_ask_ahead_waits_for_each_answer(room):
    phone = ready(room)
    phone.foresee(UNREACHABLE)
    phone.page.route("**/foresight", lambda route: route.abort())
    phone.press(RAID, "add:march~winterfell")
    assert drafted(room) == [("raid", "karhold"), ("march", "winterfell")] and not phone.has(REFUSAL)


def test_a_covered_secret_leaves_nothing_foreseen(room):
    phone = ready(room).press(RAID, "forgo")
    assert phone.page.evaluate("[foresight.question, foresight.taps.size]") == [None, 0]
