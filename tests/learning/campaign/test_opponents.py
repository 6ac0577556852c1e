"""The campaign's data file."""

import pytest

from accounts.models.players import MAX_NAME_LENGTH, NAME_PATTERN
from buttonmen import catalogue
from buttonmen.formats import check_rules
from games.models.games import MAX_DESCRIPTION_LENGTH
from learning.campaign.opponents import all_factions
from learning.templatetags.campaign import idea_link
from tests.support.campaign import OPPONENTS


@pytest.mark.parametrize("field", ["slug", "name", "portrait", "topic", "idea", "button"])
def test_no_two_opponents_share(field):
    listed = [getattr(each, field) for faction in all_factions() for each in faction.opponents]
    assert len(set(listed)) == len(listed)


def test_each_faction_plays_the_buttons_of_its_set():
    sets = {each.name: each for each in catalogue.published_sets() if each.faction}
    assert {faction.name for faction in all_factions()} == set(sets)
    for faction in all_factions():
        names = {button.name for button in sets[faction.name].buttons}
        assert {each.button for each in faction.opponents} <= names


def test_each_fight_fits_a_game_and_no_player_can_take_its_name():
    for each in OPPONENTS:
        check_rules(each.rules, len(each.buttons))
        assert len(each.name) <= MAX_NAME_LENGTH
        assert not NAME_PATTERN.match(each.name)
        assert len(each.idea) <= MAX_DESCRIPTION_LENGTH


def test_the_computer_never_gets_weaker():
    levels = [each.level for each in OPPONENTS]
    assert levels == sorted(levels, key=["easy", "medium", "hard"].index)


def test_each_idea_leads_to_its_lesson_or_rule(client, db):
    for each in OPPONENTS:
        path, _, anchor = idea_link(each)[0].partition("#")
        page = client.get(path)
        assert page.status_code == 200
        assert each.lesson or f'id="{anchor}"' in page.text
