import pytest

from companion.rules import engine
from tests.rules.play import action, battle, refused

BOARD = {
    "twins": "stark FKf robb march",
    "seagard": "stark F raid",
    "pyke": "greyjoy F",
    "bay-of-ice": "stark S march-minus",
}


def moved(origin, to, *pieces, play=None):
    return (play or action(BOARD)).do(engine.move_pieces, "stark", origin, to, list(pieces))


def test_some_pieces_move_anywhere_and_the_order_stays():
    play = moved("twins", "arbor", "knight", "routed-footman", "robb")
    assert (play.at("twins"), play.at("arbor"), play.order("twins")) == ("stark F", "stark Kf robb", "march")


def test_the_order_goes_with_the_last_unit_unless_one_is_already_there():
    assert moved("bay-of-ice", "sunset-sea", "ship").order("sunset-sea") == "march-minus"
    play = moved(
        "twins",
        "seagard",
        "footman",
        "knight",
        "routed-footman",
        "robb",
        play=action(BOARD | {"seagard": "stark F support"}),
    )
    assert play.order("seagard") == "support" and play.told("order-lost")


@pytest.mark.parametrize(
    ("to", "pieces", "refusal"),
    [
        ("pyke", ["footman"], "not-offered"),
        ("eyrie", ["footman"], "not-offered"),
        ("bay-of-ice", ["footman"], "not-offered"),
        ("arbor", ["knight", "knight"], "not-offered"),
        ("arbor", ["robb"], "leader-needs-escort"),
        ("arbor", ["footman", "knight", "routed-footman"], "leader-left-alone"),
    ],
)
def test_pieces_go_only_where_they_could_stand(to, pieces, refusal):
    with refused(refusal):
        moved("twins", to, *pieces)


def test_nothing_is_moved_into_a_battle():
    with refused("not-offered"):
        moved("castle-black", "blackwater", "footman", play=battle("stark K", "lannister F"))
