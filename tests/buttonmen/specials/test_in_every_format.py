"""Each special plays to the end of a game in every format, among buttons that share it."""

import pytest

from buttonmen import Button, Phase, Rules
from buttonmen.formats import FORMATS
from buttonmen.simulation import simulate
from buttonmen.specials import SPECIALS

RECIPE = "b(4) (6,6) (13) (4/20)? t(T) (10)"  # a die for each special that needs one


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("special", [key for key, each in SPECIALS.items() if each.is_extra])
def test_a_random_game_ends(special, form):
    seats, each = FORMATS[form].seatings[0], FORMATS[form].collections[0]
    entrants = [
        [Button(f"Button {n}", RECIPE, "" if seat % 3 == 2 else special) for n in range(each)]
        for seat in range(seats)
    ]
    (end,) = simulate(entrants, 1, seed=1, rules=Rules(form, wins_needed=(2, 2), rounds=2))
    assert end.phase is Phase.OVER
