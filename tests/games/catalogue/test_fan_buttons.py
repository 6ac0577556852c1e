"""The fan buttons that Buttonweavers lists, once they are imported."""

from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

import buttonmen
from buttonmen.random_play import random_action
from games.models import Button
from tests.support.selection import SHARED

pytestmark = pytest.mark.shared


def test_nearly_all_can_be_played(db):
    shipped = list(Button.objects.values_list("pk", flat=True))
    call_command("import_buttons", SHARED / "buttons/loadButtonData.json", stdout=StringIO())
    fans = Button.objects.exclude(pk__in=shipped)
    playable = fans.playable()
    assert fans.count() == 445
    assert playable.count() >= 435

    luck, chance = Random(1), buttonmen.RandomChance(1)
    for fan in playable:
        button = buttonmen.Button(fan.name, fan.recipe, fan.special)
        position = buttonmen.start([button, button], chance).position
        while position.round == 1 and position.to_act:
            seat = position.to_act[0]
            action = random_action(position, seat, luck)
            position = buttonmen.apply(position, seat, action, chance).position
        assert position.round > 1, fan.name
