"""Picking a fair opposing button, and showing the odds, in the new duel form."""

import pytest
from django.urls import reverse

from games.models import Game
from stats.models import Strength
from tests.support.games import button
from tests.support.page_reading import words


@pytest.fixture
def host(ann, signed_in):
    for name, strength in {"Avis": 0, "Hammer": 1, "Niles": 0.4, "p(4)": 0.05}.items():
        Strength.objects.create(button=button(name), strength=strength, games=50)
    return signed_in(ann)


def pick(host, **typed):
    return host.post(reverse("stats:fair_opponent"), typed, follow=True)


def test_the_fairest_button_is_picked_and_the_form_keeps_what_was_typed(host):
    typed = {"button": str(button("Avis").pk), "opponent": "Bo", "casual": "on", "move_time": ""}
    response = pick(host, **typed)
    form = response.context["form"]
    assert {name: form[name].value() for name in typed} == typed
    assert "Avis wins about 49% of duels against p(4)" in words(response)
    assert not Game.objects.exists()


def test_the_pick_honours_the_limits(host):
    avis = button("Avis")
    assert "of duels against Niles" in words(pick(host, button=avis.pk, only_set=avis.set_id))


def test_it_says_why_it_cannot_pick(host):
    assert "Choose your own button first" in words(pick(host, button="random"))
    assert "Shore has played too few duels" in words(pick(host, button=button("Shore").pk))
    limited = pick(host, button=button("Avis").pk, only_skill="Shadow")
    assert "No other buttons with Shadow dice" in words(limited)


def test_the_odds_follow_the_choices(host):
    def odds(own):
        choices = {"button": own, "opponent_button": button("Avis").pk}
        return words(host.get(reverse("stats:odds"), choices))

    assert "Hammer wins about 73%" in odds(button("Hammer").pk)
    assert "too few games" in odds(button("Shore").pk)
    assert odds("junk") == odds("random") == ""
