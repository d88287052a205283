from tests.rules.play import action, battle


def at_the_end(**given):
    return action({"twins": "stark F march"}, stops_between_turns=True, **given).march("twins")


def test_a_turn_waits_at_its_end_with_no_card_drawn():
    play = at_the_end()
    assert (play.asked, play.game.turn, play.game.drawn) == (["anybody: turn-over"], 1, {})
    play.pick("draw-westeros")
    assert (play.game.turn, len(play.game.drawn), play.game.phase) == (2, 3, "planning")


def test_a_retreat_that_ends_the_turn_draws_nothing():
    play = battle("stark KK", "lannister F", {"castle-black": "stark F"}, stops_between_turns=True)
    assert play.cards("catelyn-stark", "vargo-hoat").pick("harrenhal").decline().asked == ["anybody: turn-over"]


def test_a_game_stopped_for_tonight_resumes_by_drawing():
    play = at_the_end().pick("stop-for-tonight")
    assert (play.asked, play.offered) == (["anybody: resume"], {"draw-westeros"})
    assert play.pick("draw-westeros").game.turn == 2


def test_the_last_turn_ends_the_game_with_no_pause():
    play = action({"twins": "stark F march"}, stops_between_turns=True).correct("game", "turn", 10)
    assert play.march("twins").game.winners


def test_skipping_the_pause_draws_the_cards():
    assert at_the_end().skip().game.turn == 2
