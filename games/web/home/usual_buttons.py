"""The buttons that a challenge's row offers: those that the player has starred or played lately."""

from django.db.models import Exists, OuterRef, Q

from accounts.models import Player
from games.catalogue.sharing import without_blocked
from games.models import Button
from games.models.button_limits import ButtonLimits
from games.web.picker.button_menu import MAX_RECENT_BUTTONS, recently_played_ids

MAX_BUTTONS_OFFERED = 20


def usual_buttons(
    player: Player, limits: set[ButtonLimits]
) -> dict[ButtonLimits, list[tuple[int, str]]]:
    """Return the player's buttons that fit each of these limits, as ids and names."""
    if not limits:
        return {}
    recent = recently_played_ids(player)[:MAX_RECENT_BUTTONS]
    usual = Q(pk__in=recent) | Q(pk__in=player.favourite_buttons.values("pk"))
    fits = {each: Exists(each.narrow(Button.objects.filter(pk=OuterRef("pk")))) for each in limits}
    usable = without_blocked(Button.objects.usable_by(player), player).filter(usual)
    found = list(usable.order_by("folded_name").values_list("pk", "name", *fits.values()))
    found.sort(key=lambda button: recent.index(button[0]) if button[0] in recent else len(recent))
    return {
        each: [(pk, name) for pk, name, *allowed in found if allowed[column]][:MAX_BUTTONS_OFFERED]
        for column, each in enumerate(fits)
    }
