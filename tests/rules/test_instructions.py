"""Instructions as a player reads them. The soak's pretend board shows that they are complete."""

from companion.rules.instructions import instructions, layout
from companion.text import english
from tests.rules.play import Play, action, battle, planning, westeros


def told(play, act):
    before = layout(play.game)
    act(play)
    return [f"{e.house}: {english().say(e)}".lstrip(": ") for e in instructions(play.game, before, layout(play.game))]


def test_a_split_march_names_each_party_and_the_token_left():
    play = action({"twins": "stark FK robb march", "starfall": "greyjoy F march"})
    assert told(play, lambda p: p.march("twins", seagard="K robb", fingers="F", tokens=["twins"])) == [
        "stark: 1 footman from The Twins to The Fingers.",
        "stark: 1 knight, Robb from The Twins to Seagard.",
        "stark: Place 1 control token in The Twins.",
    ]


def test_a_retreat_lays_units_down_and_removes_those_already_routed():
    play = battle("stark KK", "lannister Fk").cards("catelyn-stark", "vargo-hoat")
    assert told(play, lambda p: p.pick("harrenhal")) == [
        "lannister: 1 footman from Blackwater to Harrenhal, laid down.",
        "lannister: Remove 1 routed knight from Blackwater.",
    ]


def test_routed_units_stand_up_after_the_last_march():
    play = action({"twins": "stark F march", "pyke": "greyjoy ff"}, stops_between_turns=True)
    assert told(play, lambda p: p.march("twins")) == ["greyjoy: Stand up 2 routed footmen in Pyke."]


def test_an_upgrade_is_one_exchange():
    play = westeros("mustering", board={"dragonstone": "baratheon F"})
    assert told(play, lambda p: p.muster("dragonstone", "upgrade", "shipbreaker-bay")) == [
        "baratheon: Replace 1 footman with 1 knight in Dragonstone.",
        "baratheon: Place 1 ship in Shipbreaker Bay.",
    ]


def test_a_beaten_neutral_force_is_removed():
    play = action({"blackwater": "stark KKK march", "starfall": "greyjoy F march"})
    assert told(play, lambda p: p.march("blackwater", kings_landing="KKK"))[1:] == [
        "Remove the neutral force from King's Landing."
    ]


def test_tracks_and_markers_are_moved_in_quick_mode_too():
    def meddle(play):
        play.correct("throne", "stark", 1).correct("game", "wildlings", 4).correct("stark", "supply", 3)

    assert told(Play(houses=3, quick=True), meddle) == [
        "Wildling marker to 4.",
        "Supply markers: Stark 3.",
        "Order the track for Iron Throne: Stark, Baratheon, Lannister.",
        "Hand the Throne to Stark.",
    ]


def test_secret_choices_move_nothing():
    assert told(planning(), lambda p: p.orders("stark", winterfell="march").reveal()) == []
