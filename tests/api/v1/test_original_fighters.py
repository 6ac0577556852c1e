"""Limits that allow our own fighters."""

import pytest

from games.models import Button
from tests.support.api_client import duel_with
from tests.support.tournaments import organise


@pytest.mark.parametrize(
    ("limits", "allowed"),
    [
        ({"tournament_legal": True}, {"Avis"}),
        ({"tournament_legal": True, "originals": True}, {"Avis", "Lemke"}),
        ({"originals": True}, {"Lemke"}),
    ],
)
def test_a_game_allows_them_beside_the_legal_buttons_or_alone(anns, limits, allowed):
    for name in ("Avis", "Lemke", "Changeling"):
        asked = duel_with(None, (name, None), limits=limits)
        anns.post("/games", asked, 201 if name in allowed else 409)


def test_a_tournament_says_whether_it_allows_them(anns):
    event = anns.get(f"/tournaments/{organise(anns.player, legal_only=False, originals=True).pk}")
    assert (event["tournament_legal"], event["originals"]) == (False, True)


def test_a_fighter_has_its_line_and_idea(anns):
    Button.objects.filter(name="Lemke").update(line="Never late.", idea="Small dice.")
    for name, told in {"Lemke": ("Never late.", "Small dice."), "Avis": (None, None)}.items():
        button = anns.get(f"/buttons/{Button.objects.get(name=name).pk}")
        assert (button["line"], button["idea"]) == told
