"""The look that each set's badges have."""

from dataclasses import astuple
from itertools import combinations
from xml.etree import ElementTree

import pytest

from buttonmen.catalogue import shipped_sets
from games.catalogue.art.badges import Badge
from games.catalogue.art.looks import look_of, looks_file
from games.models import ButtonCopy
from games.models.buttons import WORKSHOP
from games.templatetags.dice_and_badges import badge

SETS = [*(each.name for each in shipped_sets()), WORKSHOP]
IMPORTED = [f"Fan set {number}" for number in range(40)]


def luminance(colour):
    channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return sum(c * weight for c, weight in zip(linear, (0.2126, 0.7152, 0.0722), strict=True))


def contrast(one, other):
    darker, lighter = sorted([luminance(one), luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def test_every_shipped_set_has_a_look_chosen_for_it():
    assert set(SETS) - set(looks_file().sets) == set()


def test_no_two_shipped_sets_look_alike():
    looks = {name: astuple(look_of(name)) for name in SETS}
    for (one, first), (other, second) in combinations(looks.items(), 2):
        assert first[:2] != second[:2], f"{one} has the colours and background of {other}"
        assert sum(a != b for a, b in zip(first, second, strict=True)) >= 2, (one, other)


def test_every_look_is_drawn_as_a_small_well_formed_image():
    for name in SETS + IMPORTED:
        drawn = badge(ButtonCopy(1, "Avis", name, "(4) (4) (10) (12) (X)"))
        assert all(path.get("d") for path in ElementTree.fromstring(drawn).iter("path")), name
        assert len(drawn) < 6000, name


def test_imported_sets_get_looks_of_their_own():
    assert len({look_of(name) for name in IMPORTED}) == len(IMPORTED)


def test_a_shipped_set_keeps_its_look_when_its_name_was_taken():
    assert look_of("Soldiers (published 2)") == look_of("Soldiers")
    assert look_of("Pier Nine (built-in)") == look_of("Pier Nine")


def test_the_buttons_of_a_set_differ_in_more_than_their_names():
    for each in shipped_sets():
        badges = [Badge(entry.name, each.name, "") for entry in each.buttons]
        assert len({(b.ground, b.tilt, b.background_turn) for b in badges}) > 0.7 * len(badges)


@pytest.mark.parametrize("name", looks_file().palettes)
def test_lettering_and_black_hair_stand_out(name):
    palette = looks_file().palettes[name]
    assert contrast(palette.rim, palette.on_rim) >= 4.5
    assert contrast(palette.ribbon, palette.on_ribbon) >= 4.5
    assert min(contrast(ground, "#211a15") for ground in palette.grounds) >= 4
