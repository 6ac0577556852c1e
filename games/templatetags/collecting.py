"""Tags that show which buttons a player has played and beaten."""

from collections.abc import Iterable
from typing import Any

from django import template

from accounts.models import Player
from games.catalogue.collecting import Collector
from games.models import Button, ButtonSet
from games.models.games import Viewer

MAX_SETS_SHOWN = 4

register = template.Library()


@register.inclusion_tag("games/web/collecting/_profile_panel.html")
def collecting_panel(player: Player, viewer: Viewer) -> dict[str, Any]:
    """Render a player's progress through the sets, leading with those nearest to completion."""
    if player.is_computer or player.is_deleted:
        return {}
    is_own = player == viewer
    sets = Collector(player, public_only=not is_own).progress(Button.objects.all())
    started = sorted(
        (each for each in sets if each.played or each.beaten),
        key=lambda each: (not each.steps_left, each.steps_left / each.size, each.name),
    )
    return {
        "is_own": is_own,
        "leading": started[:MAX_SETS_SHOWN],
        "others": started[MAX_SETS_SHOWN:],
        "size": sum(each.size for each in sets),
        "played": sum(each.played for each in sets),
        "beaten": sum(each.beaten for each in sets),
        "completed": sum(not each.steps_left for each in sets),
    }


@register.inclusion_tag("games/web/collecting/_set_progress.html")
def set_progress(shown: ButtonSet, viewer: Viewer) -> dict[str, Any]:
    """Render the viewer's own progress through one set."""
    if not isinstance(viewer, Player):
        return {}
    progress = Collector(viewer).progress(Button.objects.filter(set=shown))
    return {"progress": next(iter(progress), None)}


@register.simple_tag
def collecting_marks(buttons: Iterable[Button], viewer: Viewer) -> dict[int, list[str]]:
    """Return what the viewer has done with each button: "played", "beaten", both or neither."""
    if not isinstance(viewer, Player):
        return {}
    return Collector(viewer).marks([each.pk for each in buttons])


@register.inclusion_tag("games/web/collecting/_marks.html")
def marks_of(button: Button, marks: dict[int, list[str]]) -> dict[str, Any]:
    """Render one button's marks, from those that `collecting_marks` returned."""
    return {"goals": marks.get(button.pk)}
