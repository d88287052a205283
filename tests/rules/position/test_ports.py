import pytest

from tests.rules.play import Play, action, battle, planning, refused, westeros

PORT, SEA = "port-of-lannisport", "golden-sound"
BLOCKADE = {SEA: "stark S"}
BLANKS = ("catelyn-stark", "vargo-hoat")


def mustering(board, **given):
    return westeros("mustering", board=board, ports=True, **given).answer()


def invaded(board=None, **given):
    forces = {"riverrun": "stark F march", PORT: "lannister SSS support", "karhold": "stark F march-minus"}
    return action(forces | (board or {}), ports=True, **given).march("riverrun", lannisport="F")


def test_a_game_without_ports_has_none():
    assert PORT not in Play().game.board and PORT not in Play().game.board[SEA].neighbours


def test_ships_in_port_take_an_order_of_their_own():
    assert (
        planning({PORT: "lannister S"}, ports=True).orders("lannister", port_of_lannisport="march").order(PORT)
        == "march"
    )


def test_ships_march_between_a_port_and_its_sea_only():
    assert action({SEA: "lannister S march"}, ports=True).march(SEA, **{PORT: "S"}).at(PORT) == "lannister S"
    assert action({PORT: "lannister S march"}, ports=True).prompt().routes[PORT].destinations == [SEA]


def test_a_port_holds_three_ships():
    with refused("port-full"):
        action({SEA: "lannister SS march", PORT: "lannister SS"}, ports=True).march(SEA, **{PORT: "SS"})
    with refused("port-full"):
        mustering({PORT: "lannister SS"}).muster("lannisport", PORT, PORT)


def test_ships_in_port_form_an_army():
    with refused("over-supply"):
        mustering({PORT: "lannister SS"}, supply={"lannister": 0}).muster("lannisport", PORT)


@pytest.mark.parametrize("board", [{}, {PORT: "lannister S"}])
def test_another_house_can_neither_enter_nor_attack_a_port(board):
    with refused("not-your-port"):
        action({SEA: "stark S march"} | board, ports=True).march(SEA, **{PORT: "S"})


def test_ships_are_mustered_into_a_port_even_when_its_sea_is_hostile():
    assert mustering(BLOCKADE).muster("lannisport", PORT, PORT).at(PORT) == "lannister SS"


def test_ships_that_attack_from_a_port_and_lose_return_to_it():
    play = battle("lannister S", "stark SS", origin=PORT, area=SEA, ports=True).cards(*BLANKS)
    assert play.at(PORT) == "lannister s"


def test_ships_retreat_into_their_port_and_those_beyond_three_are_destroyed():
    board = {PORT: "lannister SS", "ironmans-bay": "greyjoy S"}
    play = battle("stark SSS", "lannister SS", board, origin="sunset-sea", area=SEA, ports=True).cards(*BLANKS)
    assert play.at(PORT) == "lannister SSs"


def test_ships_beyond_three_count_as_losses_in_choosing_a_retreat():
    play = battle("stark SSS", "lannister SS", {PORT: "lannister SS"}, origin="sunset-sea", area=SEA, ports=True)
    assert play.cards(*BLANKS).at("ironmans-bay") == "lannister ss"


def test_ships_in_port_support_their_sea_and_add_nothing_to_their_land():
    board = {PORT: "lannister SS support"}
    assert battle("stark S", "lannister S", board, origin="sunset-sea", area=SEA, ports=True).cards(*BLANKS).totals == (
        1,
        3,
    )
    assert battle("stark F", "lannister F", board, area="lannisport", ports=True).cards(*BLANKS).totals == (1, 1)


def test_ships_in_port_carry_nobody():
    board = {"dragonstone": "baratheon F march", "port-of-dragonstone": "baratheon S"}
    assert action(board, ports=True).told("marched-nowhere")


def test_a_port_raids_its_sea_and_is_raided_from_it():
    assert action({PORT: "lannister S raid", SEA: "stark S support"}, ports=True).offered == {SEA, "no-raid"}
    assert action({PORT: "lannister S support", SEA: "stark S raid"}, ports=True).offered == {PORT, "no-raid"}


def test_land_never_raids_a_port():
    play = action({PORT: "lannister S support", "riverrun": "stark F raid"}, ports=True)
    assert not play.told("raided") and play.game.turn == 2


@pytest.mark.parametrize(("board", "gain"), [({}, 1), ({SEA: "lannister S"}, 1), (BLOCKADE, 0)])
def test_an_occupied_port_gives_one_power_unless_enemy_ships_are_in_its_sea(board, gain):
    assert action({PORT: "lannister SS consolidate"} | board, ports=True)["lannister"].power == 5 + gain
    assert westeros("game-of-thrones", board={PORT: "lannister SS"} | board, ports=True)["lannister"].power == 5 + gain


def test_an_empty_port_gives_nothing():
    assert westeros("game-of-thrones", board={}, ports=True)["lannister"].power == 5


def test_talks_are_never_opened_in_a_port():
    assert action({PORT: "lannister S consolidate"}, ports=True, prison={"lannister": ["robb"]}).game.turn == 2


def test_a_house_that_gains_the_land_removes_the_ports_order_and_may_replace_its_ships():
    play = invaded()
    assert [choice.count for choice in play.prompt().options] == [0, 1, 2, 3]
    assert (play.number("stark", 2).at(PORT), play.order(PORT)) == ("stark SS", "")


def test_replacements_keep_within_pieces_and_supply():
    assert invaded({"bay-of-ice": "stark SSS", "narrow-sea": "stark SS"}).prompt().options[-1].count == 1
    assert invaded(supply={"stark": 0}).prompt().options[-1].count == 2


def test_a_port_changes_hands_after_a_battle_too():
    play = battle("stark KK", "lannister F", {PORT: "lannister S"}, area="lannisport", ports=True, power={"stark": 0})
    assert play.cards("greatjon-umber", "vargo-hoat").number("stark", 1).at(PORT) == "stark S"


def test_a_home_house_regains_its_port_when_the_invader_leaves():
    play = action({"lannisport": "stark F march", PORT: "stark SS"}, ports=True).march("lannisport", riverrun="F")
    assert play.number("lannister", 2).at(PORT) == "lannister SS"


@pytest.mark.parametrize(("tokens", "left"), [([], ""), (["oldtown"], "stark S")])
def test_ships_are_removed_when_their_land_falls_under_nobodys_control(tokens, left):
    play = action({"oldtown": "stark F march", "port-of-oldtown": "stark S"}, ports=True)
    assert play.march("oldtown", dornish_marches="F", tokens=tokens).at("port-of-oldtown") == left
