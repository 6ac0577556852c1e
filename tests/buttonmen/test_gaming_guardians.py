import random

import pytest

from buttonmen import Button, RandomChance, apply, start
from tests.support.random_games import some_moves

RECIPES = {
    "Dream Wyrm": "T(8) (20) (20) (20,8) (U)",
    "EDG": "I(6) I(8) I(10) (20) (X)",
    "Graveyard Greg": "(6) (8) {I,M,p,s,z,t}(10) {I,M,p,s,z,t}(10) (X)",
    "Memento-Mori": "(6) (10) (10) ~[4](12) ~[4](20)",
    "Radical": "T(4) (20) (12,12) (20,8) (Z)",
    "Randarch": "M(6) M(6) (10) (10) (X)",
    "Scarlet Jester": "n(4) E(10) n(12) E(20) E(20)",
    "Shane Hensley": "E(6) E(6) E(6) E(6) E(6) E(6)",
}


@pytest.mark.parametrize("name", RECIPES)
def test_each_plays_every_guardian_until_one_has_three_rounds(name):
    rng, chance = random.Random(name), RandomChance(1)
    for rival in RECIPES.items():
        position = start([Button(name, RECIPES[name]), Button(*rival)], chance).position
        while position.to_act:
            seat = position.to_act[0]
            position = apply(
                position, seat, rng.choice(some_moves(position, seat)), chance
            ).position
        assert position.wins[position.winner] == 3
