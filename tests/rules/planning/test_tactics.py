import pytest

from companion.rules.position.control import controller
from tests.rules.play import NOTHING, action, battle, planning, refused, sea_battle, westeros

BLANKS = ("catelyn-stark", "vargo-hoat")
NORTH = {"karhold": "stark FK robb", "winterfell": "stark F", "twins": "tyrell F"}
SECURE = {"stark": ["secure-hostages"]}


def playing(tactic, board=NORTH, orders=None, **given):
    return planning(board, leaders=True, **given).orders("stark", tactic, **orders or {"winterfell": "march"}).reveal()


def marching_on(board=None, **given):
    return action({"karhold": "stark FK march"} | (board or {}), tactics={"stark": ["manage-troops"]}, **given)


def test_a_tactic_is_chosen_in_secret_with_the_orders_from_the_first_turn():
    play = planning(leaders=True)
    assert len(play.prompt("stark").tactics) == 6
    with refused("choose-a-tactic"):
        play.orders("stark", winterfell="march")
    assert play.orders("stark", "support-allies")["stark"].tactics == []
    assert play.orders("stark", "control-westeros", winterfell="march").reveal()["stark"].tactics == [
        "control-westeros"
    ]


def test_a_tactic_ends_at_the_next_planning_phase_and_may_be_repeated():
    play = playing("control-westeros").march("winterfell")
    assert play["stark"].tactics == [] and play.prompt("stark").last_tactic == "control-westeros"
    assert "stark: place-orders" not in play.orders("stark", "control-westeros").asked


def test_immediate_effects_go_in_turn_order_and_then_the_raven():
    play = planning(leaders=True).orders("tyrell", "careful-planning")
    play.orders("lannister", "careful-planning", lannisport="march").reveal()
    for question in ("lannister: plan-carefully", "tyrell: plan-carefully"):
        assert play.asked == [question]
        play.pick("gain-two")
    assert play.asked == ["lannister: use-raven"]


def test_careful_planning_gains_two_power():
    assert playing("careful-planning").pick("gain-two")["stark"].power == 7


def test_careful_planning_pays_two_for_a_different_tactic_with_its_immediate_effect():
    play = playing("careful-planning")
    assert "careful-planning" not in play.offered
    play.pick("manage-troops")
    assert (play["stark"].power, play["stark"].tactics) == (3, ["careful-planning", "manage-troops"])
    assert play.asked == ["stark: regroup"]


def test_a_second_tactic_is_not_offered_to_a_house_that_cannot_pay():
    play = playing("careful-planning", power={"stark": 1})
    assert play["stark"].power == 3 and play.asked == ["stark: march"]


def test_careful_plannings_extra_star_is_lost_when_the_tactic_is_changed():
    play = planning(leaders=True).orders("tyrell", "careful-planning", highgarden="march-star")
    with refused("too-many-stars"):
        play.orders("tyrell", "hold-territory", highgarden="march-star")
    with refused("too-many-stars"):
        play.orders("tyrell", "careful-planning", highgarden="march-star", dornish_marches="raid-star")
    assert play.reveal().order("highgarden") == "march-star"


def test_a_ban_on_stars_overrides_careful_planning():
    with refused("too-many-stars"):
        planning(leaders=True, no_stars={"stark": True}).orders("stark", "careful-planning", winterfell="march-star")


@pytest.mark.parametrize(("area", "bonus"), [("harrenhal", 2), ("riverrun", 2), ("blackwater", 0)])
def test_control_westeros_adds_two_when_attacking_a_castle_and_nothing_when_defending(area, bonus):
    tactics = {"stark": ["control-westeros"], "lannister": ["control-westeros"]}
    assert battle("stark F", "lannister F", area=area, tactics=tactics).cards(*BLANKS).totals == (1 + bonus, 1)


def test_control_westeros_counts_against_a_neutral_castle():
    play = action({"reach": "stark FK march"}, tactics={"stark": ["control-westeros"]})
    assert play.march("reach", kings_landing="FK").totals == (5, 5)


def test_control_westeros_adds_a_free_one_to_every_bid_of_the_next_westeros_phase():
    play = playing("control-westeros", houses=3, board={"winterfell": "stark F"}, wildlings=2)
    play.stack("II", "clash-of-kings")
    play.stack("III", "wildling-attack")
    play.march("winterfell").bids(lannister=2).bids(stark=2, baratheon=2).bids(baratheon=2).bids(lannister=1)
    assert [bids.amounts["stark"] for bids in play.told("bids")] == [1, 3, 1, 1]
    assert play["stark"].power == 3 and play.told("wall-held")


@pytest.mark.parametrize(("area", "bonus"), [("harrenhal", 2), ("riverrun", 2), ("blackwater", 1)])
def test_hold_territory_adds_one_when_defending_or_two_in_a_castle(area, bonus):
    tactics = {"stark": ["hold-territory"], "lannister": ["hold-territory"]}
    assert battle("stark F", "lannister F", area=area, tactics=tactics).cards(*BLANKS).totals == (1, 1 + bonus)


def test_hold_territory_holds_at_sea_too():
    assert sea_battle("stark S", "lannister S", tactics={"lannister": ["hold-territory"]}).cards(*BLANKS).totals == (
        1,
        2,
    )


@pytest.mark.parametrize(
    ("order", "card", "walls"),
    [("defence", "mace-tyrell", 1), ("support", "mace-tyrell", 0), ("defence", "brienne-of-tarth", 0)],
)
def test_hold_territory_adds_a_fortification_while_there_is_a_defence_order(order, card, walls):
    play = battle("tyrell KK", f"lannister FF {order}", tactics={"lannister": ["hold-territory"]})
    assert play.cards(card, "vargo-hoat").outcome.defender.fortifications == walls


def test_manage_troops_moves_units_and_leaders_and_an_emptied_area_loses_its_order():
    play = playing("manage-troops", orders={"karhold": "defence", "winterfell": "march"})
    play.march("karhold", winterfell="FK robb", tokens=["karhold"])
    assert (play.at("winterfell"), play.order("karhold"), play.game.tokens) == (
        "stark FFK robb",
        "",
        {"karhold": "stark"},
    )


def test_manage_troops_moves_to_one_area_that_the_house_controls_by_ship_too():
    play = playing("manage-troops", NORTH | {"shivering-sea": "stark S"}, tokens={"widows-watch": "stark"})
    with refused("regroup-own-areas"):
        play.march("karhold", castle_black="F")
    with refused("regroup-one-area"):
        play.march("karhold", winterfell="F", widows_watch="K robb")
    assert play.march("karhold", widows_watch="F").at("widows-watch") == "stark F"


def test_manage_troops_move_keeps_to_supply_and_may_be_declined():
    play = playing("manage-troops", supply={"stark": 0})
    with refused("over-supply"):
        play.march("karhold", winterfell="FK robb")
    assert play.decline().asked == ["stark: march"]


def test_manage_troops_lets_one_march_go_on_and_is_then_used_up():
    play = marching_on({"moat-cailin": "stark F march-minus"})
    play.march("karhold", cross="winterfell", winterfell="F", moat_cailin="K")
    assert (play.at("winterfell"), play.at("moat-cailin")) == ("stark F", "stark FK")
    with refused("out-of-reach"):
        play.march("moat-cailin", fingers="K", cross="twins")


def test_tokens_may_be_left_in_the_first_area_and_the_one_crossed_and_ships_may_carry_on():
    play = marching_on({"bay-of-ice": "stark S"})
    play.march("karhold", cross="castle-black", flints_finger="FK", tokens=["karhold", "castle-black"])
    assert [controller(play.game, area) for area in ("karhold", "castle-black", "flints-finger")] == ["stark"] * 3
    assert play["stark"].power == 3


@pytest.mark.parametrize("area", ["winterfell", "moat-cailin"])
def test_manage_troops_goes_neither_through_nor_into_an_opponents_area(area):
    with refused("out-of-reach"):
        marching_on(tokens={area: "tyrell"}).march("karhold", moat_cailin="FK", cross="winterfell")


def test_manage_troops_goes_on_to_one_area():
    with refused("go-on-to-one-area"):
        marching_on().march("karhold", cross="winterfell", moat_cailin="F", stony_shore="K")


def test_secure_hostages_takes_two_power_for_each_hostage_as_far_as_its_house_has_any():
    play = playing("secure-hostages", prison={"stark": ["jaime", "tywin", "loras"]}, power={"lannister": 3}).fill()
    assert [play[house].power for house in ("stark", "lannister", "tyrell")] == [10, 0, 3]


def test_secure_hostages_may_spare_a_house():
    play = playing("secure-hostages", prison={"stark": ["jaime", "loras"]}).fill({"hostages": ["loras"]})
    assert (play["stark"].power, play["lannister"].power) == (7, 5)


def storming(fight=battle, units="stark KK", enemy="lannister F", **given):
    prison = {"lannister": ["robb", "loras"]}
    return fight(units, enemy, tactics=SECURE, prison=prison, power={"stark": 0}, **given).cards(
        "greatjon-umber", "vargo-hoat"
    )


def test_a_winning_attacker_rescues_its_own_leader_into_the_battles_area():
    play = storming().pick("robb")
    assert (play.at("blackwater"), play["lannister"].prison) == ("stark KK robb", ["loras"])


def test_a_winning_attacker_may_take_anothers_leader_to_its_prison():
    assert storming().pick("loras")["stark"].prison == ["loras"]


def test_a_leader_rescued_at_sea_goes_to_a_castle():
    play = storming(sea_battle, "stark SS", "lannister S", board={"seagard": "stark F"}).pick("robb")
    assert play.at("seagard") == "stark F robb"


def test_a_winning_defender_rescues_nobody():
    assert storming(units="lannister F", enemy="stark KK").asked == ["lannister: march"]


def executing(**given):
    play = playing("secure-hostages", prison={"stark": ["jaime"]}, **given).fill()
    play.stack("III", "dance-of-swords")
    return play.march("winterfell").pick("jaime")


def test_an_execution_in_the_next_westeros_phase_swaps_places_and_the_raven_passes_at_once():
    play = executing().pick("court")
    assert (play.game.tracks["court"][:2], play.game.holders["court"]) == (["stark", "lannister"], "stark")
    assert play.game.turn_order[1:3] == ["lannister", "stark"]
    assert play.orders("stark", "hold-territory", karhold="raid").reveal().asked == ["stark: use-raven"]


def test_the_table_can_have_the_swap_cover_all_three_tracks():
    tracks = executing(swap_all_tracks=True).pick("all-tracks").game.tracks
    assert [tracks[track].index("stark") + 1 for track in ("throne", "fiefdoms", "court")] == [2, 5, 1]


def test_executions_keep_the_turn_order_in_which_they_began():
    prison = {"lannister": ["loras"], "stark": ["jaime"], "tyrell": ["robb"]}
    play = westeros(NOTHING, "dance-of-swords", board={}, prison=prison, tactics={"lannister": ["secure-hostages"]})
    assert play.pick("loras").pick("throne").asked == ["stark: execute"]
    assert play.decline().asked == ["tyrell: execute"]


def test_support_allies_gives_one_from_any_distance_in_other_houses_battles_only():
    play = battle("stark F", "lannister F", tactics={"tyrell": ["support-allies"], "stark": ["support-allies"]})
    assert play.asked == ["tyrell: aid-ally"] and play.pick("lannister").cards(*BLANKS).totals == (1, 2)


def test_an_allys_one_can_be_refused_like_any_support():
    play = battle("stark F", "lannister F", tactics={"tyrell": ["support-allies"]}).pick("stark")
    assert play.pick("tyrell", house="stark", kind="refuse-support").cards(*BLANKS).totals == (1, 1)


def raided(units="FK", token="raid", more=None, **given):
    board = {"reach": f"tyrell F {token}", "blackwater": f"stark {units} support", "harrenhal": "stark F"}
    board |= {"riverrun": "lannister F march"} | (more or {})
    return action(board, tactics={"stark": ["support-allies"]}, **given).pick("blackwater")


@pytest.mark.parametrize(("units", "lent"), [("FK", 2), ("f", 0)])
def test_a_raided_support_order_can_be_replaced_by_one_that_lends_one_less(units, lent):
    play = raided(units).pick("pay-two")
    assert (play["stark"].power, play.order("blackwater")) == (3, "support-minus")
    assert play.march("riverrun", harrenhal="F").cards("maester-luwin", "cersei-lannister").totals == (1, 1 + lent)


def test_the_replacement_is_not_offered_without_two_power():
    assert raided(power={"stark": 1}).asked == ["lannister: march"]


def test_the_same_starred_raid_cannot_remove_the_replacement_but_another_raid_can():
    play = raided(token="raid-star", more={"searoad-marches": "greyjoy F raid"})
    assert play.offered == {"searoad-marches", "decline"}
    assert play.decline().pick("pay-two").asked == ["greyjoy: resolve-raid"]
    assert play.pick("blackwater").asked == ["stark: replace-support"]
