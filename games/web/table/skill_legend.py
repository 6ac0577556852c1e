"""The legend beside the table, which explains its skills, Wildcards and button specials."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.urls import reverse
from django.utils.text import slugify

from buttonmen import order, wildcard
from buttonmen.skills.sleep import SLEEP
from games.catalogue.art.die_faces import help_topics_of
from games.web.table.seat_panel import SeatPanel


class LegendItem(NamedTuple):
    name: str
    help: str
    url: str


def legend_items(panels: Sequence[SeatPanel]) -> list[LegendItem]:
    """Return help text and a link for each special, icon, Wildcard and skill of these seats."""
    piles = [pile for panel in panels for pile in panel.dice_sitting_out]
    topics = {
        topic
        for panel in panels
        for die in (*panel.dice, *panel.captured, *panel.spent, *panel.lost)
        for topic in help_topics_of(die)
    }
    topics |= {skill.name for skill, _ in piles}
    topics |= {topic for _, dice in piles for die in dice for topic in help_topics_of(die)}
    if any(panel.icon for panel in panels) and not any(SLEEP.code in p.notation for p in panels):
        topics.discard(SLEEP.name)  # a cancelled attack also leaves dice dizzy
    specials = {panel.button_name: panel.special_help for panel in panels if panel.special_help}
    others = specials | ({"Wildcard": wildcard.HELP} if "Wildcard" in topics else {})
    icons = {panel.icon.topic: panel.icon.help for panel in panels if panel.icon}
    return [
        *(LegendItem(name, help, reverse("rules")) for name, help in others.items()),
        *(LegendItem(name, help, f"{reverse('rules')}#icons") for name, help in icons.items()),
        *skill_items(topics),
    ]


def skill_items(topics: Collection[str]) -> list[LegendItem]:
    """Return help text and a link for each skill among these help topics."""
    return [
        LegendItem(skill.name, skill.help, reverse("skill", args=[slugify(skill.name)]))
        for skill in order.ALL_SKILLS
        if skill.name in topics
    ]
