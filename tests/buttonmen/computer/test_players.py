import random
from itertools import islice

import pytest
from msgspec.structs import replace

from buttonmen import (
    Attack,
    Auxiliary,
    BringIn,
    Button,
    Choose,
    Focus,
    IllegalMove,
    Pass,
    RandomChance,
    TakeChance,
    Teleport,
    apply,
    legal_actions,
)
from buttonmen.computer import PLAYERS, appraise, chance_to_win
from buttonmen.formats import FORMATS
from tests.support.notation import new_game, started, table
from tests.support.random_games import random_game


def hard(game, seat=0):
    return PLAYERS["hard"](game.position, seat, random.Random(0))


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("seed", range(8))
def test_every_level_has_a_legal_move_in_every_phase_and_format(form, seed):
    """The random games have every skill and special, and dice of odd sizes."""
    luck, by_phase = random.Random(seed), {}
    for step in random_game(seed, form)[:300]:
        if step.after.to_act:
            by_phase.setdefault(step.after.phase, []).append(step.after)
    for positions in by_phase.values():
        for position in luck.sample(positions, min(len(positions), 1 + len(positions) // 20, 3)):
            seat = luck.choice(position.to_act)
            for player in PLAYERS.values():
                apply(position, seat, player(position, seat, luck), RandomChance(0))


def test_it_leaves_poison_alone():
    assert hard(table("(4):4", "p(20):4 (6):4")).targets == (1,)


def test_it_plays_to_the_score():
    """Only by taking the 6 can it keep its die. It gives the die up, for enough points to win."""
    assert hard(table("(6):6", "(30):1 (6):6")).targets == (0,)


def test_it_keeps_a_null_die_off_the_big_prize():
    assert hard(table("n(2):2 (2):2", "(20):1 (8):8")).attackers == (1,)


def test_it_sizes_a_turbo_die_to_outlast_the_reply():
    assert hard(table("(X=4)!:4", "(4):3 (4):4")).turbo == {0: 20}


def test_it_burns_fire_for_a_die_that_it_could_not_otherwise_take():
    move = hard(table("(8):3 F(6):5", "(12):7"))
    assert (move.attackers, bool(move.fire)) == ((0,), True)


def test_it_teleports_rather_than_be_taken():
    assert hard(table("T(1):1", "(20):20")) == Teleport(0, 0)


def test_it_takes_the_initiative_when_that_wins_the_round():
    assert isinstance(hard(new_game("f(4) M(20)", "M(2) M(20)", [4])), Focus)
    assert hard(new_game("c(4) M(20)", "M(3) M(20)", [4])) == TakeChance(0)


def test_it_refuses_an_auxiliary_die_that_helps_the_opponent_more():
    assert hard(new_game("(8) (8) (8) +p(30)", "(8) (8) (8) +(12)")) == Auxiliary(accept=False)
    assert hard(new_game("(8) (8) (8) +(12)", "(8) (8) (8) +p(30)")) == Auxiliary(accept=True)


def test_it_fields_its_stronger_button():
    weak, strong = Button("Weak", "(1)"), Button("Strong", "(6) (8) (10) (12) (20)")
    rivals = [Button(name, "(6) (8) (10) (12)") for name in "AB"]
    assert hard(started("royale", [weak, strong], rivals)) == BringIn(1)


def test_its_sizes_do_not_depend_on_a_secret_choice():
    def answer_to(size):
        position = new_game("(4) (4) (10) (12) (X)", "(6) (12) (X) (X)").position
        return appraise(apply(position, 1, Choose({"X": size}), RandomChance(0)).position, 0)

    assert answer_to(4) == answer_to(20)


def test_a_move_that_was_played_is_weighed_however_bad():
    position = table("(4):1 (4):1 (10):9 (12):12 (20):18", "(4):1 (6):2 (8):8 (20):11 (20):17")
    played = Attack((4,), (0,))
    found = appraise(position.position, 0, also=played)
    assert [each.chance for each in found] == sorted((each.chance for each in found), reverse=True)
    assert played in [each.action for each in found[1:]]


def test_an_attack_that_is_both_power_and_skill_is_listed_once():
    assert [each.action.kind for each in appraise(table("(6):4", "(6):4").position, 0)] == ["Power"]


def test_the_two_seats_chances_add_up():
    position = table("(2):2", "(2):1 (2):2").position
    # It takes the 2, and must then roll higher than the 1.
    assert chance_to_win(position, 0) == (0.5, True)
    assert chance_to_win(table("(4):4", "(2):1 (2):2").position, 1) == (0.25, True)


def test_with_no_attack_it_passes_and_out_of_turn_it_says_so():
    assert hard(table("(4):1", "(6):6")) == Pass()
    with pytest.raises(IllegalMove, match="not your turn"):
        hard(table("(4):1", "(6):6"), seat=1)


def test_it_answers_where_attacks_number_millions():
    game = table("gk(20):9 " * 33, "(30):17 " * 33)
    assert len(list(islice(legal_actions(game.position, 0), 5000))) == 5000
    apply(game.position, 0, hard(game), RandomChance(0))


def test_each_level_gives_away_less_than_the_one_below():
    """In positions small enough to solve, with no two dice alike so that every move is listed."""

    def named(move):
        is_lone = isinstance(move, Attack) and len(move.attackers) == 1
        return replace(move, kind="Power") if is_lone else move

    luck, lost = random.Random(0), dict.fromkeys(["easy", "medium", "hard"], 0)
    for _ in range(60):
        sizes = [luck.sample([4, 6, 8, 10], 3) for _ in range(2)]
        rows = (" ".join(f"({size}):{luck.randint(1, size)}" for size in row) for row in sizes)
        position = table(*rows).position
        chances = {repr(each.action): each.chance for each in appraise(position, 0)}
        for level in lost:
            move = named(PLAYERS[level](position, 0, luck))
            lost[level] += max(chances.values()) - chances[repr(move)]
    assert lost["easy"] > 3 * lost["medium"] > lost["hard"] == 0
