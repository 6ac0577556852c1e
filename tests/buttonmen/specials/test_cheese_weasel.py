import pytest

from buttonmen import Answer, Pass, Surrender, open_questions
from buttonmen.computer import appraise
from tests.support.notation import ANN, BOB, CY, seated, table


def weasel(own, theirs, **fields):
    return table(own, theirs, specials=("cheese-weasel", ""), **fields)


def reroll(pick):
    return Answer("Cheese Weasel", (pick,))


def labels(game, seat=ANN):
    return [option.label for each in open_questions(game.position, seat) for option in each.options]


def test_either_die_of_a_pair_may_be_rerolled_and_the_turn_goes_on():
    game = weasel("(6):3 (8):5", "(4):1 (20):5")
    assert labels(game) == ["your (8) showing 5", "their (20) showing 5"]
    assert game.play(reroll(1), rolls=[2]).rows == ("(6):3 (8):5", "(4):1 (20):2")
    assert game.again
    assert game.log == [
        "Ann rerolled a matching die: Cheese Weasel.",
        "Bob's d20 rerolled from 5 to 2: Cheese Weasel.",
    ]


def test_it_comes_back_each_round():
    game = weasel("(6):3 (6):1", "(6):3").play(reroll(0), rolls=[3])
    assert labels(game) == []
    assert len(labels(game.play(Surrender(), rolls=[3, 1, 3]))) == 2


def test_it_is_an_ordinary_reroll_and_passing_is_judged_afterwards():
    game = weasel("(6):3", "H(6):3").play(reroll(1), rolls=[8])
    assert (game.rows[BOB], game.moves()) == ("H(8):8", [Pass()])


def test_a_warrior_is_no_part_of_a_pair():
    assert labels(weasel("(6):6", "`(6):6 (4):1")) == []


@pytest.mark.parametrize(("seat", "count"), [(ANN, 2), (CY, 0)])
def test_among_more_players_it_works_only_in_the_ring(seat, count):
    game = seated("tag-team", *["(6):3"] * 4, turn=seat, specials={seat: "cheese-weasel"})
    assert len(labels(game, seat)) == count


def test_the_computers_exact_chance_counts_it():
    # Taking the Poison die loses. He wins if a reroll leaves him no attack, and Bob must take him.
    dice = "p(2):2", "p(2):2"
    plain, special = (appraise(game.position, ANN)[0] for game in (table(*dice), weasel(*dice)))
    assert (plain.chance, plain.exact) == (0, True)
    assert special == (reroll(0), pytest.approx(0.5), True)
