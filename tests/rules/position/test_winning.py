from companion.rules.position.control import controller
from tests.rules.play import Play, action, battle, planning, westeros

CASTLES = ["white-harbor", "moat-cailin", "seagard", "flints-finger", "oldtown", "storms-end"]
TO_HARRENHAL = {"stoney-sept": "stark F march"}


def holding(house, count, areas=CASTLES):
    """Tokens that bring a house, with its home, to this many castles."""
    return dict.fromkeys(areas[: count - 1], house)


def last_turn(**given):
    play = Play({"karhold": "stark F defence"}, **given)
    play.game.turn = 10
    return play.pick("start-action")


def test_the_seventh_castle_wins_at_once():
    play = action(TO_HARRENHAL | {"twins": "tyrell F march"}, tokens=holding("stark", 6))
    play.march("stoney-sept", harrenhal="F")
    assert play.game.winners == ["stark"] and play.asked == []


def test_six_castles_do_not_win_with_five_houses():
    assert not action(TO_HARRENHAL, tokens=holding("stark", 5)).march("stoney-sept", harrenhal="F").game.winners


def test_six_castles_win_with_six_houses():
    play = action(TO_HARRENHAL, houses=6, tokens=holding("stark", 5)).march("stoney-sept", harrenhal="F")
    assert play.game.winners == ["stark"]


def test_the_table_can_set_seven_castles_for_six_houses():
    play = action(TO_HARRENHAL, houses=6, castles_to_win=7, tokens=holding("stark", 5))
    assert not play.march("stoney-sept", harrenhal="F").game.winners


def test_victory_waits_until_the_march_is_complete():
    board = {"stoney-sept": "stark FF march", "blackwater": "lannister KK"}
    play = action(board, tokens=holding("stark", 6)).march("stoney-sept", harrenhal="F", blackwater="F")
    assert not play.game.winners
    assert play.cards("eddard-stark", "tyrion-lannister").game.winners == ["stark"]


def test_a_castle_left_as_another_is_taken_does_not_win():
    play = action({"riverrun": "stark F march"}, tokens=holding("stark", 5)).march("riverrun", harrenhal="F")
    assert not play.game.winners


def test_a_retreat_into_a_seventh_castle_wins():
    play = battle("lannister KK", "stark F", tokens=holding("stark", 6)).cards("tyrion-lannister", "catelyn-stark")
    assert play.pick("harrenhal").decline().game.winners == ["stark"]


def test_wildling_losses_can_hand_a_home_back_to_an_owner_who_thereby_wins():
    tokens = holding("stark", 7)
    play = westeros("wildling-attack", board={"winterfell": "greyjoy F"}, tokens=tokens, wildlings=2).bids()
    assert play.pick("tyrell").game.winners == ["stark"]


def test_houses_that_reach_the_target_together_are_tied_however_far_past_it():
    board = {"winterfell": "lannister FF march"}
    theirs = holding("lannister", 5, ["riverrun", "harrenhal", "reach", "crackclaw-point"])
    ours = dict.fromkeys(["seagard", "flints-finger", "oldtown", "storms-end", "pyke", "highgarden"], "stark")
    play = action(board | {"dragonstone": "lannister F"}, tokens=theirs | ours, castles_to_win=8)
    play.game.options.castles_to_win, play["lannister"].supply = 7, 5
    play.march("winterfell", white_harbor="F", moat_cailin="F")
    assert play.game.winners == ["stark"]


def test_after_turn_ten_the_most_castles_win():
    assert last_turn(tokens={"seagard": "tyrell"}, supply={"tyrell": 0}).game.winners == ["tyrell"]


def test_a_tie_goes_to_higher_supply_before_power():
    supply = {"baratheon": 1, "lannister": 1, "stark": 1, "tyrell": 1, "greyjoy": 2}
    assert last_turn(supply=supply, power={"stark": 9}).game.winners == ["greyjoy"]


def test_a_tie_on_supply_goes_to_more_power():
    assert last_turn(power={"stark": 6}).game.winners == ["stark"]


def test_a_full_tie_is_shared():
    assert last_turn(power={"stark": 6, "tyrell": 6}).game.winners == ["stark", "tyrell"]


def test_control_goes_to_units_then_a_token_then_the_home_house():
    game = Play({"pyke": "stark F"}, tokens={"lannisport": "stark"}).game
    areas = ("pyke", "lannisport", "highgarden", "reach")
    assert [controller(game, area) for area in areas] == ["stark", "stark", "tyrell", ""]


def test_a_house_that_has_lost_everything_still_bids_and_places_no_orders():
    board = {"pyke": "stark F"}
    assert "greyjoy: bid" in westeros("clash-of-kings", board=board).asked
    assert planning(board).asked == ["stark: place-orders"]
