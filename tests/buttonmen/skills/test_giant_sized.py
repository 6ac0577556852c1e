from buttonmen import Answer, Pass, Phase, Resign
from tests.support.notation import ANN, BOB, CY, DEE, power, seated, skill, table

ADD, SAVE = Answer("Giant Sized", (0,)), Answer("Giant Sized", ())


def test_it_can_pass_its_size_before_a_move_until_it_is_rolled():
    game = table("O(12):11", "(20):14 (4):1").play(ADD)
    assert (game.rows[ANN], game.waiting) == ("(12):14", (Phase.ATTACK, ANN))
    assert "Ann turned a d12 up from 11 to 14: Giant Sized." in game.log
    game.play(power(0, on=0), rolls=[12])
    assert (game.rows, game.waiting) == (("(12):12", "(4):1"), (Phase.ATTACK, BOB))


def test_its_owner_is_asked_after_their_turn_and_only_then_does_the_next_begin():
    game = table("O(12):5", "(6):2 (8):8").play(power(0, on=0), rolls=[7])
    assert (game.waiting, game.moves()) == ((Phase.MID_ROUND, ANN), [SAVE, ADD])
    assert game.refusal(power(0, on=0), seat=BOB) == "It is not your turn."
    assert game.refusal(Pass()).startswith("First answer this: Once a game")
    game.play(ADD)
    assert (game.rows[ANN], game.waiting) == ("(12):10", (Phase.ATTACK, BOB))
    assert game.position.pause is None


def test_it_can_be_saved_for_later():
    game = table("O(12):5", "(6):2 (8):3").play(power(0, on=0), rolls=[7]).play(SAVE)
    assert game.log == ["Ann saved the extra 3: Giant Sized."]
    assert ADD in game.passes(1).moves()


def test_one_use_takes_the_skill_from_every_die_for_the_game():
    seat = table("O(12):5 O(6):1", "(6):2").play(ADD).position.seats[ANN]
    assert not any(die.skills for die in seat.dice + seat.lineup + seat.recipe)


def test_nothing_is_asked_after_the_round_ends_or_before_an_extra_turn():
    game = table("O(12):5", "(6):2", wins_needed=(1, 1)).play(power(0, on=0), rolls=[7])
    assert game.result == ANN
    assert table("O^(12):5", "(6):2 (8):3").play(power(0, on=0), rolls=[7]).again


def asked_in_chaos():
    game = seated("chaos", "O(12):5", "(6):2 (8):3", "(4):1", "(4):2")
    return game.play(power(0, on=0), rolls=[7])


def test_the_question_outlasts_the_next_players_resignation():
    game = asked_in_chaos().play(Resign(), seat=BOB)
    assert (game.waiting, game.ring) == ((Phase.MID_ROUND, ANN), {ANN, CY})
    assert game.play(SAVE).waiting == (Phase.ATTACK, CY)


def test_the_round_goes_on_if_the_player_who_is_asked_resigns():
    game = asked_in_chaos().play(Resign(), seat=DEE).play(Resign(), seat=ANN)
    assert (game.waiting, game.ring) == ((Phase.ATTACK, BOB), {BOB, CY})


def test_past_its_size_it_takes_no_fire_help_and_costs_its_partner_none():
    game = table("O(6):6 (4):1 F(4):3", "(20):11 (10):9").play(ADD)
    helped = skill(0, 1, on=0, fire={2: 2})
    assert helped in game.moves()
    assert power(0, on=1) in game.moves()
    assert not any(move.attackers == (0,) and move.targets == (0,) for move in game.moves())
    assert game.play(helped, rolls=[1, 1]).captured[ANN] == "(20):11"
