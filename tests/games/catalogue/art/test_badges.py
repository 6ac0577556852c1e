"""The layout of a button's badge."""

import math
import re
from itertools import combinations

import pytest

from buttonmen.catalogue import shipped_sets
from buttonmen.recipes import MAX_DICE
from games.catalogue.art.badges import Badge
from games.models import Button
from tests.support.games import duel

FACE = "pomp-driven-none-none-tan-teal"


def lines(name):
    return [line.text for line in Badge(name, "Set", "(4)").name_lines]


def studs(recipe):
    return [[line.text for line in stud.lines] for stud in Badge("Avis", "Set", recipe).studs]


def test_every_shipped_name_is_whole_and_large_enough_to_read():
    for button_set in shipped_sets():
        for entry in button_set.buttons:
            face = FACE if button_set.is_original else ""
            shown = Badge(entry.name, button_set.name, entry.recipe, face).name_lines
            letters = "".join(line.text for line in shown).replace(" ", "")
            assert letters == entry.name.partition(" (")[0].upper().replace(" ", "")
            assert shown[0].font_size >= (15 if face else 18), entry.name


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Avis", ["AVIS"]),
        ("Steve (The Core)", ["STEVE"]),
        ("Huitzilopochtli", ["HUITZILOPOCHTLI"]),
        ("Wilhelmina-Mori", ["WILHELMINA-", "MORI"]),
        ("Magical Witch Critical Miss", ["MAGICAL WITCH", "CRITICAL MISS"]),
        ("W" * 60, ["W" * 20] * 3),
    ],
)
def test_a_name_takes_as_many_lines_as_suit_it(name, expected):
    assert lines(name) == expected


@pytest.mark.parametrize("count", range(1, MAX_DICE + 1))
@pytest.mark.parametrize("face", ["", FACE])
def test_dice_stay_on_the_badge_and_off_each_other(count, face):
    placed = Badge("Avis", "Set", "(4) " * count, face).studs
    assert len(placed) == count
    assert all(math.hypot(stud.x, stud.y) + stud.radius < 98 for stud in placed)
    for one, other in combinations(placed, 2):
        assert math.dist(one[:2], other[:2]) >= one.radius + other.radius - 1  # rounding


def test_a_crowded_die_has_its_skills_above_its_size():
    assert studs("p(4) (12/20) ps(12,12) {I,M,p}(10) ~[4](20) z(X)!") == [
        ["p4"],
        ["12/20"],
        ["ps", "12,12"],
        ["{}", "10"],
        ["~20"],
        ["zX!"],
    ]


def test_a_recipe_that_is_made_later_shows_question_marks():
    assert studs("") == [["?"]] * 3


@pytest.mark.parametrize(
    ("name", "initials"),
    [("Avis", "AV"), ("Luna & Artemis", "LA"), ("The Flying Squirrel", "FS"), ("!!!", "?")],
)
def test_a_small_badge_shows_initials(name, initials):
    assert Badge(name, "Set", "(4)").initials.text == initials


def faces(page):
    return re.findall(r'<image href="([^"]*)"', page.text)


def test_a_game_keeps_the_face_that_its_button_had(ann, bob, client):
    Button.objects.filter(name="Avis").update(portrait=FACE)
    game = duel(ann, bob, ("Avis", "Hammer"))
    Button.objects.filter(name="Avis").update(portrait=FACE.replace("pomp", "afro"))
    (then,) = faces(client.get(game.get_absolute_url()))
    assert "/pomp-" in then
    assert "/afro-" in faces(client.get("/buttons/avis/"))[0]
    teal = "#8fb8ad"  # the set's own background shows in its place
    assert teal in client.get(f"/accounts/portraits/{FACE}.svg").text
    cut_out = client.get(then)
    assert cut_out.status_code == 200
    assert teal not in cut_out.text
