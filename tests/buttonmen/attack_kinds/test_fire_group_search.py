"""The search for Skill attacks, against trying every group and every gift."""

import random
from collections import Counter
from itertools import combinations, product

import pytest

from buttonmen import Die, legal_attacks, wildcard
from buttonmen.attack_kinds.skill_attack import GROUP_SKILL
from buttonmen.attack_kinds.subset_sums import totals
from buttonmen.phases.turns import attack_finder_for
from tests.support.notation import ANN, BOB, skill, table


def random_die(rng):
    skills = "".join(code for code in "FFkg`E" if rng.random() < 0.22).replace("FF", "F")
    if rng.random() < 0.15:
        value = 20 if "`" in skills else rng.choice([1, 5, 20, 20])
        return Die((wildcard.SIZE,), value, skills, wild=True)
    sides = rng.choice([(0,), (2,), (4,), (7,), (12,), (2, 3), (0, 5)])
    die = Die(sides)
    lowest = rng.choice([die.minimum, max(die.minimum, die.size - 1)])
    return Die(sides, die.size if "`" in skills else rng.randint(lowest, die.size), skills)


def sums(options):
    return set(map(sum, product(*options)))


def by_brute_force(finder):
    able = [piece for piece in finder.own if GROUP_SKILL in piece.traits.attacks]
    for size in range(2, len(able) + 1):
        for group in combinations(able, size):
            if sum(piece.traits.optional for piece in group) > 1:
                continue
            room = sum(piece.die.size - piece.die.value for piece in group)
            help_amounts = sums(
                donor.traits.help_amounts for donor in finder.donors if donor not in group
            )
            addends = sums(piece.traits.addends for piece in group)
            made = sums([addends, [gift for gift in help_amounts if gift <= room]])
            for target in finder.theirs:
                if target.die.value in made:
                    yield tuple(piece.place for piece in group), (target.place,)


@pytest.mark.parametrize("seed", range(10))
def test_each_group_that_adds_up_is_found_exactly_once(seed):
    rng = random.Random(seed)
    for _ in range(100):
        own = tuple(random_die(rng) for _ in range(rng.randint(2, 6)))
        theirs = tuple(Die((40,), rng.randint(0, 40)) for _ in range(rng.randint(1, 4)))
        position = table("(1):1", "(1):1").position.with_dice(ANN, own).with_dice(BOB, theirs)
        finder = attack_finder_for(position, ANN)
        found = [(attack.attackers, attack.targets) for attack in finder.attacks([GROUP_SKILL])]
        assert Counter(found) == Counter(by_brute_force(finder))


def test_totals_are_those_of_every_choice_of_shares():
    rng = random.Random(0)
    for _ in range(300):
        dice = [sorted(rng.sample(range(-6, 7), rng.randint(1, 13))) for _ in range(3)]
        assert totals(dice) == sorted(sums(dice))


def test_among_33_fire_dice_a_group_is_found_only_if_it_has_room_for_the_help():
    own = " ".join(["F(21):20"] * 33)  # nine of them make 180, and 189 at most
    assert list(legal_attacks(table(own, "(99,99):190").position, ANN)) == []
    assert next(legal_attacks(table(own, "(99,99):189").position, ANN)) == skill(*range(9), on=0)
