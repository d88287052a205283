import pytest

from tests.rules.play import Play, action, battle, refused, westeros
from tests.rules.standard import LEADERS

# House, resting strength, trigger, activated strength, icon, and the house card that dies with the leader.
PRINTED = {
    "stannis": ("baratheon", 1, "march", 2, "power", "stannis-baratheon"),
    "melisandre": ("baratheon", 1, "raid", 1, "sword", "melisandre-of-asshai"),
    "balon": ("greyjoy", 1, "raid", 2, "power", "balon-greyjoy"),
    "asha": ("greyjoy", 1, "raid", 1, "sword", "asha-greyjoy"),
    "loras": ("tyrell", 1, "raid", 2, "sword", "ser-loras-tyrell"),
    "mace": ("tyrell", 0, "consolidate", 2, "power", "mace-tyrell"),
    "robb": ("stark", 1, "raid", 1, "sword", "robb-stark"),
    "eddard": ("stark", 1, "consolidate", 2, "power", "eddard-stark"),
    "jaime": ("lannister", 1, "raid", 2, "sword", "ser-jaime-lannister"),
    "tywin": ("lannister", 1, "consolidate", 1, "power", "tywin-lannister"),
    "oberyn": ("martell", 1, "march", 2, "sword", "the-red-viper"),
    "doran": ("martell", 1, "consolidate", 1, "power", "doran-martell"),
}
# Cards of strength 0 that do nothing in these battles.
BLANK = {"baratheon": "salladhor-saan", "greyjoy": "victarion-greyjoy", "tyrell": "brienne-of-tarth"}
BLANK |= {"stark": "catelyn-stark", "lannister": "cersei-lannister", "martell": "doran-martell"}


def enemy_of(house):
    return "lannister" if house == "stark" else "stark"


def test_there_are_twelve_leaders():
    assert set(LEADERS) == set(PRINTED)


@pytest.mark.parametrize("houses", [3, 6])
def test_both_leaders_start_at_home_and_set_up_may_move_them(houses):
    play = Play(houses=houses, leaders=True)
    assert play.at("winterfell") == "stark FK eddard robb"
    assert play.correct("robb", "whereabouts", "white-harbor").at("white-harbor") == "stark F robb"


@pytest.mark.parametrize("leader", PRINTED)
def test_a_leader_adds_its_resting_strength_to_a_battle_and_to_support(leader):
    house, resting = PRINTED[leader][:2]
    enemy = enemy_of(house)
    blanks = BLANK[house], BLANK[enemy]
    assert battle(f"{house} KK {leader}", f"{enemy} F").cards(*blanks).totals == (4 + resting, 1)
    assert battle(f"{enemy} F", f"{house} KK {leader}").cards(*blanks).totals == (1, 4 + resting)
    supported = battle(f"{house} K", f"{enemy} F", {"reach": f"{house} K {leader} support"})
    assert supported.cards(*blanks).totals == (4 + resting, 1)


@pytest.mark.parametrize("leader", PRINTED)
def test_an_activated_leader_marches_at_plus_nought_with_its_strength_and_icon(leader):
    house, _, trigger, strength, icon, _ = PRINTED[leader]
    enemy, token = enemy_of(house), f"{trigger}-star"
    play = action({"kings-landing": f"{house} KK {leader} {token}", "reach": f"{enemy} F"})
    if trigger == "march":
        play.march("kings-landing", activate=leader, reach=f"KK {leader}")
    else:
        play.pick(leader).march("kings-landing", reach=f"KK {leader}")
    assert play[house].power == (5 + 2 if icon == "power" else 5) and play.order("kings-landing") == ""
    assert play.cards(BLANK[house], BLANK[enemy]).totals == (4 + strength, 1)
    assert play.outcome.attacker.swords == (icon == "sword")


@pytest.mark.parametrize("leader", PRINTED)
def test_no_other_order_activates_a_leader(leader):
    house, _, trigger = PRINTED[leader][:3]
    for token in {"raid", "consolidate", "march"} - {trigger}:
        play = action({"reach": f"{house} F {leader} {token}"})
        if token == "march":
            with refused("not-offered"):
                play.march("reach", activate=leader)
        else:
            assert play.game.turn == 2


@pytest.mark.parametrize("leader", PRINTED)
def test_a_leader_lost_to_wildlings_dies_with_its_house_card(leader):
    house, card = PRINTED[leader][0], PRINTED[leader][-1]
    play = westeros("wildling-attack", board={"reach": f"{house} F {leader}"}, wildlings=2).bids().pick(house)
    assert play.game.dead == [leader] and len(play[house].hand) == 6 and card not in play[house].hand


def test_the_worked_example_of_robb():
    play = action({"winterfell": "stark FF robb raid", "moat-cailin": "greyjoy F"}).pick("robb")
    with refused("leader-must-attack"):
        play.march("winterfell", castle_black="F robb", moat_cailin="F")
    play.march("winterfell", castle_black="F", moat_cailin="F robb")
    assert play.game.phase == "raid"
    play.cards("ser-rodrick-cassel", "victarion-greyjoy")
    assert (play.totals, play.outcome.attacker.swords) == ((1 + 1 + 1, 1), 1)
    assert (play.at("castle-black"), play.at("moat-cailin")) == ("stark F", "stark F robb")
    assert play.game.forces_of("greyjoy") == {}


def test_the_order_may_be_used_as_usual_instead():
    assert action({"winterfell": "stark F eddard consolidate"}).pick("collect")["stark"].power == 7


def test_only_the_activated_leader_gains_strength():
    play = action({"reach": "lannister F jaime tywin raid", "blackwater": "stark F"}).pick("jaime")
    assert play.march("reach", blackwater="F jaime tywin").cards("cersei-lannister", "catelyn-stark").totals == (4, 1)


def test_a_leader_rests_after_its_march_and_another_order_can_activate_it_again():
    board = {"reach": "lannister F jaime raid", "blackwater": "lannister F raid", "harrenhal": "stark F march"}
    play = action(board).pick("jaime").march("reach", blackwater="F jaime").pick("jaime").march("blackwater")
    assert len(play.told("leader-activated")) == 2
    assert play.march("harrenhal", blackwater="F").cards("cersei-lannister", "catelyn-stark").totals == (1, 3)


def test_a_march_that_moves_nothing_still_gives_the_power_icon():
    assert action({"pyke": "greyjoy F balon raid"}).pick("balon")["greyjoy"].power == 6


def test_the_sword_icon_is_not_card_text():
    play = (
        action({"reach": "stark K robb raid", "blackwater": "tyrell F"})
        .pick("robb")
        .march("reach", blackwater="K robb")
    )
    assert play.cards("catelyn-stark", "queen-of-thorns").outcome.casualties == 1


def test_units_routed_in_the_consolidate_power_step_stand_up_at_the_turns_end():
    board = {"reach": "stark F eddard consolidate", "blackwater": "tyrell KK", "twins": "tyrell F mace consolidate"}
    play = action(board).pick("eddard").march("reach", blackwater="F eddard").cards("catelyn-stark", "brienne-of-tarth")
    assert play.at("reach") == "stark f eddard" and play.pick("collect").at("reach") == "stark F eddard"


def test_a_leader_counts_against_a_neutral_force():
    play = action({"reach": "stark KK robb march"}).march("reach", kings_landing="KK robb")
    assert play.at("kings-landing") == "stark KK robb"


def test_falling_short_of_a_neutral_force_takes_the_activation_back():
    play = action({"kingswood": "stark K eddard consolidate", "reach": "tyrell F support"}).pick("eddard")
    play.march("kingswood", kings_landing="K eddard").decline()
    assert (play["stark"].power, play.order("kingswood"), play.offered) == (5, "consolidate", {"collect", "eddard"})


def test_on_its_own_peaceful_march_a_leader_may_stay_with_a_unit():
    play = action({"winterfell": "stark FF robb raid"}).pick("robb").march("winterfell", karhold="F")
    assert play.at("winterfell") == "stark F robb"


def test_on_an_ordinary_march_leaders_need_not_join_an_attack():
    play = action({"winterfell": "stark FF eddard robb march", "karhold": "tyrell F"})
    assert play.march("winterfell", karhold="F robb").at("winterfell") == "stark F eddard"


@pytest.mark.parametrize(
    ("march", "reason"),
    [
        ({"karhold": "F"}, "leader-left-alone"),
        ({"karhold": "F", "tokens": ["moat-cailin"]}, "leader-left-alone"),
        ({"twins": "robb"}, "leader-needs-escort"),
        ({"narrow_sea": "robb"}, "stay-on-land"),
    ],
)
def test_a_leader_is_never_alone_and_a_token_is_no_escort(march, reason):
    play = action({"moat-cailin": "stark F robb march", "narrow-sea": "stark S", "shivering-sea": "stark S"})
    with refused(reason):
        play.march("moat-cailin", **march)


def test_a_routed_unit_is_an_escort():
    assert action({"twins": "stark Fk robb march"}).march("twins", fingers="F").at("twins") == "stark K robb"


def test_a_leader_crosses_the_sea_with_its_escort_and_is_outside_supply():
    play = action({"twins": "stark FF eddard robb march", "narrow-sea": "stark S"}, supply={"stark": 0})
    assert play.march("twins", widows_watch="FF eddard robb").at("widows-watch") == "stark FF eddard robb"


def test_a_leader_retreats_with_its_units_and_is_never_routed():
    play = battle("stark F robb", "tyrell KK", {"harrenhal": "tyrell F march"}).cards(
        "catelyn-stark", "brienne-of-tarth"
    )
    assert play.at("stoney-sept") == "stark f robb"
    assert play.march("harrenhal", stoney_sept="F").cards("maester-luwin", "queen-of-thorns").totals == (1, 1)


def test_supply_never_takes_a_leaders_last_escort():
    board = {"winterfell": "stark FFF", "twins": "stark FF", "karhold": "stark FK robb"}
    with refused("more-than-supply-needs"):
        westeros("supply", board=board).units(karhold="FK")
