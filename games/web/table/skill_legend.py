"""What there is to explain at a table: its skills, Wildcards and button specials."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.text import slugify

from buttonmen import order, wildcard
from games.catalogue.art.die_faces import help_topics_of
from games.web.table.seat_panel import SeatPanel


class LegendItem(NamedTuple):
    name: str
    help: str
    url: str


def legend_items(corners: Sequence[SeatPanel]) -> list[LegendItem]:
    topics = {
        topic
        for corner in corners
        for die in (*corner.dice, *corner.captured, *corner.spent, *corner.lost, *corner.benched)
        for topic in help_topics_of(die)
    }
    specials = {
        corner.button_name: corner.special_help for corner in corners if corner.special_help
    }
    others = specials | ({"Wildcard": wildcard.HELP} if "Wildcard" in topics else {})
    return [
        *(LegendItem(name, help, reverse("rules")) for name, help in others.items()),
        *(
            LegendItem(skill.name, skill.help, reverse("skill", args=[slugify(skill.name)]))
            for skill in order.ALL_SKILLS
            if skill.name in topics
        ),
    ]
