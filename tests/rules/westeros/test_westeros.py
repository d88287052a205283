import pytest

from tests.rules.play import NOTHING, action, battle, refused, westeros
from tests.rules.standard import excess

NORTH = {"winterfell": "stark F", "shivering-sea": "stark S"}


def mustering(board, **given):
    """Stark musters first, as the houses before it have lost their homes."""
    return westeros("mustering", board=board, tokens={"dragonstone": "tyrell", "lannisport": "tyrell"}, **given)


def test_cards_resolve_in_the_order_of_their_decks():
    play = westeros("supply", "game-of-thrones", "wildling-attack")
    kinds = [event.kind for event in play.events]
    assert kinds.index("supply-set") < kinds.index("crowns-paid") and play.asked[0] == "baratheon: bid-wildlings"


def test_last_days_of_summer_does_nothing():
    play = westeros(NOTHING)
    assert play.game.phase == "planning" and not play.game.bans and play["stark"].power == 5


def test_game_of_thrones_pays_for_crowns_under_units_tokens_and_empty_homes():
    play = westeros("game-of-thrones", board={"kings-landing": "stark F"}, tokens={"karhold": "stark"})
    assert (play["stark"].power, play["lannister"].power) == (5 + 2 + 1 + 1, 5)


@pytest.mark.parametrize(
    ("card", "token"),
    [
        *[("feast-for-crows", token) for token in ("consolidate", "consolidate-star")],
        *[("storm-of-swords", token) for token in ("defence", "defence-star")],
        *[("sea-of-storms", token) for token in ("raid", "raid-star")],
        ("dance-of-swords", "march-star"),
    ],
)
def test_a_ban_forbids_its_orders(card, token):
    play = westeros(card)
    with refused("order-banned"):
        play.orders("stark", winterfell=token)
    assert "stark: place-orders" not in play.orders("stark", winterfell="march").asked


def test_bans_end_with_the_turn():
    play = action({"karhold": "stark F defence"}, bans=["sea-of-storms"])
    assert (play.game.turn, play.game.bans) == (2, [])


def test_rains_of_autumn_stops_supporting_footmen_but_not_the_stars_bonus():
    play = battle("stark FF", "lannister F", {"harrenhal": "stark FFK support-star"}, bans=["rains-of-autumn"])
    assert play.cards("catelyn-stark", "vargo-hoat").totals == (2 + 2 + 1, 1)


def test_supply_becomes_the_barrels_controlled():
    assert westeros("supply", board={"blackwater": "stark F"}, tokens={"fingers": "stark"})["stark"].supply == 4


def test_supply_is_six_at_most():
    tokens = dict.fromkeys(["blackwater", "highgarden", "lannisport"], "stark")
    assert westeros("supply", board=NORTH, tokens=tokens, supply={"stark": 1})["stark"].supply == 6


def test_supply_changes_at_no_other_time():
    play = action({"stoney-sept": "stark F march"}, supply={"stark": 1}).march("stoney-sept", blackwater="F")
    assert play["stark"].supply == 1


@pytest.mark.parametrize(("level", "armies"), list(enumerate(["22", "32", "322", "3222", "3322", "4322", "43222"])))
def test_each_supply_level_allows_its_armies_and_no_more(level, armies):
    sizes = [int(size) for size in armies]
    assert excess([*sizes, 1, 1, 1], level) == 0
    assert excess([*sizes, 2], level) == 1
    assert excess([sizes[0] + 1, *sizes[1:]], level) == 1
    assert excess([size + 1 for size in sizes], level) == len(sizes)


def test_a_house_over_supply_removes_units_of_its_choice_and_fleets_count():
    play = westeros("supply", board={"winterfell": "stark FFK", "karhold": "stark FK", "bay-of-ice": "stark SS"})
    assert play.asked == ["stark: fit-supply"]
    assert play.units(karhold="K").at("karhold") == "stark F"


@pytest.mark.parametrize(
    ("removed", "reason"),
    [
        ({}, "choose-more-units"),
        ({"karhold": "FK"}, "more-than-supply-needs"),
        ({"winterfell": "FF"}, "more-than-supply-needs"),
    ],
)
def test_supply_losses_are_enough_and_no_more_than_needed(removed, reason):
    play = westeros("supply", board={"winterfell": "stark FFK", "karhold": "stark FK", "bay-of-ice": "stark SS"})
    with refused(reason):
        play.units(**removed)


def test_supply_losses_go_in_turn_order():
    play = westeros("supply", board={"winterfell": "stark FFFK", "dragonstone": "baratheon FFFK"})
    assert play.asked == ["baratheon: fit-supply"] and play.units(dragonstone="F").asked == ["stark: fit-supply"]


def test_houses_muster_in_turn_order():
    play = westeros("mustering")
    for house in ("baratheon", "lannister", "stark", "tyrell", "greyjoy"):
        assert play.asked == [f"{house}: muster"]
        play.answer()


@pytest.mark.parametrize(
    ("raised", "result"),
    [(["knight"], "FK"), (["footman", "footman"], "FFF"), (["upgrade", "footman"], "FK"), ([], "F")],
)
def test_a_stronghold_musters_two_points(raised, result):
    assert mustering(NORTH).muster("winterfell", *raised).at("winterfell") == f"stark {result}"


@pytest.mark.parametrize(
    ("area", "raised"),
    [("winterfell", ["knight", "footman"]), ("white-harbor", ["knight"]), ("white-harbor", ["footman"] * 2)],
)
def test_points_are_spent_where_they_are_given(area, raised):
    with refused("not-enough-points"):
        mustering(NORTH | {"white-harbor": "stark F"}).muster(area, *raised)


def test_a_city_can_turn_its_footman_into_a_knight():
    assert mustering({"white-harbor": "stark F"}).muster("white-harbor", "upgrade").at("white-harbor") == "stark K"


def test_one_footman_is_not_upgraded_twice():
    with refused("no-footman-to-upgrade"):
        mustering(NORTH).muster("winterfell", "upgrade", "upgrade")


def test_only_a_controlled_castle_musters():
    play = mustering({"karhold": "stark F"})
    assert play.prompt().points == {"winterfell": 2}
    assert play.muster("winterfell", "knight").at("winterfell") == "stark K"


def test_a_ship_is_mustered_into_an_adjacent_sea_without_enemy_ships():
    play = mustering(NORTH | {"bay-of-ice": "greyjoy S"})
    with refused("enemy-ships"):
        play.muster("winterfell", "bay-of-ice")
    with refused("not-offered"):
        play.muster("winterfell", "narrow-sea")
    assert play.muster("winterfell", "shivering-sea").at("shivering-sea") == "stark SS"


def test_a_muster_cannot_break_supply():
    with refused("over-supply"):
        mustering(NORTH, supply={"stark": 0}).muster("winterfell", "footman", "footman")


@pytest.mark.parametrize(
    ("board", "raised"),
    [
        ({"karhold": "stark KKKK"}, "knight"),
        ({"karhold": "stark KKKK"}, "upgrade"),
        ({"bay-of-ice": "stark SSS", "narrow-sea": "stark SS"}, "shivering-sea"),
    ],
)
def test_pieces_are_a_hard_limit(board, raised):
    with refused("no-piece-left"):
        mustering(NORTH | board).muster("winterfell", raised)


@pytest.mark.parametrize("raised", [["upgrade", "footman"], ["footman", "upgrade"]])
def test_a_footman_freed_by_an_upgrade_is_available_at_once(raised):
    play = mustering(NORTH | {"karhold": "stark FFFF", "twins": "stark FFF", "fingers": "stark FF"})
    with refused("no-piece-left"):
        play.muster("winterfell", "footman")
    assert play.muster("winterfell", *raised).at("winterfell") == "stark FK"


@pytest.mark.parametrize(
    ("card", "chooser", "options"),
    [
        ("a-throne-of-blades", "baratheon", {"mustering", "supply"}),
        ("dark-wings-dark-words", "lannister", {"clash-of-kings", "game-of-thrones"}),
        ("punish-the-guilty", "greyjoy", {"storm-of-swords", "dance-of-swords"}),
    ],
)
def test_a_tokens_holder_picks_one_of_two_cards_or_nothing(card, chooser, options):
    play = westeros(card, leaders=True)
    assert play.asked == [f"{chooser}: choose-westeros-card"] and play.offered == options | {"decline"}
    assert play.decline().game.phase == "planning" and not play.game.bans


def test_the_picked_card_resolves():
    assert westeros("a-throne-of-blades", leaders=True).pick("mustering").asked == ["baratheon: muster"]
    assert westeros("a-throne-of-blades", board={}, leaders=True).pick("supply")["stark"].supply == 1
    assert westeros("dark-wings-dark-words", leaders=True).pick("game-of-thrones")["stark"].power == 6
    assert "stark: bid" in westeros("dark-wings-dark-words", leaders=True).pick("clash-of-kings").asked
    for ban in ("storm-of-swords", "dance-of-swords"):
        assert westeros("punish-the-guilty", leaders=True).pick(ban).game.bans == [ban]


def test_whoever_holds_the_token_when_the_card_resolves_chooses():
    play = westeros(NOTHING, "clash-of-kings", "punish-the-guilty", houses=3, leaders=True)
    for _ in range(3):
        play.bids(stark=0, lannister=1).answer(*play.prompt().options)
    assert play.asked == ["lannister: choose-westeros-card"]
