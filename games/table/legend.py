"""What there is to explain at a table: its skills, Wildcards and button specials."""

from collections.abc import Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.text import slugify

from buttonmen import order, wildcard
from games.art.faces import topics_of
from games.table.corner import Corner


class Explanation(NamedTuple):
    name: str
    help: str
    url: str


def explanations(corners: Sequence[Corner]) -> list[Explanation]:
    topics = {
        topic
        for corner in corners
        for die in (*corner.dice, *corner.captured, *corner.spent, *corner.lost, *corner.benched)
        for topic in topics_of(die)
    }
    specials = {
        corner.button_name: corner.special_help for corner in corners if corner.special_help
    }
    others = specials | ({"Wildcard": wildcard.HELP} if "Wildcard" in topics else {})
    return [
        *(Explanation(name, help, reverse("rules")) for name, help in others.items()),
        *(
            Explanation(skill.name, skill.help, reverse("skill", args=[slugify(skill.name)]))
            for skill in order.ALL_SKILLS
            if skill.name in topics
        ),
    ]
