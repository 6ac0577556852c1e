from msgspec.structs import replace

from buttonmen.score_margins import worth_may_change
from buttonmen.skills.chaotic import DRAWN_FROM
from tests.support.notation import ANN, BOB, attack, new_game, next_pick, power, row, strike, table

DRAW = {skill.name: index for index, skill in enumerate(DRAWN_FROM)}


def having_drawn(die, theirs="(4):1 (4):1"):
    """Return a table where Ann's one die got its last skill from its last roll."""
    game = table(die, theirs)
    (own,) = row(die)
    game.position = game.position.with_dice(ANN, (replace(own, drawn_skill=own.skills[-1]),))
    return game


def test_the_list_is_in_the_order_that_stored_games_rely_on():
    assert "".join(skill.code for skill in DRAWN_FROM) == "BIHnpqszdgtvh"


def test_the_opening_roll_draws_a_skill_before_the_initiative():
    game = new_game("@(6) (6)", "(6)", rolls=[1, DRAW["Trip"], 5, 3])
    assert (game.rows[ANN], game.position.initiative) == ("@t(6):1 (6):5", BOB)
    assert game.position.seats[ANN].lineup[0].skills == "@"


def test_each_roll_replaces_the_skill_last_drawn():
    game = having_drawn("@p(6):3").play(power(0, on=0), rolls=[5, DRAW["Speed"]])
    assert game.rows[ANN] == "@z(6):5"
    assert game.log[1] == "Ann's d6 lost Poison and gained Speed: Chaotic."


def test_it_can_draw_the_same_skill_again():
    game = having_drawn("@p(6):3").play(power(0, on=0), rolls=[5, DRAW["Poison"]])
    assert (game.rows[ANN], len(game.log)) == ("@p(6):5", 2)


def test_it_never_draws_or_drops_a_skill_of_its_recipe():
    assert len(next_pick("B@(6):3", "Power", "(4):1", rolls=[5])) == len(DRAWN_FROM) - 1
    assert strike("B@(6):3", "Power", "(4):1", rolls=[5, 0]).rows[ANN] == "B@I(6):5"


def test_with_every_skill_of_the_list_it_draws_nothing():
    die = "@BIHnpqszdgtvh(6)"
    assert new_game(die, "(6)", rolls=[2, 3]).rows[ANN] == f"{die}:2"


def test_the_old_skill_governs_the_roll():
    game = having_drawn("@H(6):3").play(power(0, on=0), rolls=[8, DRAW["Weak"]])
    assert game.rows[ANN] == "@h(8):8"


def test_a_tripped_die_is_scored_with_the_skill_that_the_trip_gave_it():
    game = table("t(6):1", "@(8):8 (4):1")
    game.play(attack(0, on=0, kind="Trip"), rolls=[6, 2, DRAW["Null"]])
    assert game.captured[ANN] == "@n(8):2"


def test_a_konstant_die_keeps_its_skill():
    game = having_drawn("k@z(6):1").play(attack(0, on=0, kind="Speed"))
    assert game.rows[ANN] == "k@z(6):1"


def test_no_lead_is_certain_while_it_may_turn_to_poison():
    assert worth_may_change(*table("@(6):1", "(4):1").position.seats)
