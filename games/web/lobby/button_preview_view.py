"""The htmx fragment that previews the button selected in a picker."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.guests import allow_guests
from buttonmen.icons import ICONS
from buttonmen.specials import SPECIALS
from games.models import Button
from games.models.button_limits import RANDOM
from games.web.game_setup_fields import ButtonField
from games.web.request_types import PlayerRequest


@require_safe
@allow_guests
@login_required
def button_preview(request: PlayerRequest) -> HttpResponse:
    """Render the badge and dice of the button whose id is the first query parameter."""
    field = ButtonField()
    field.offer(request.user)
    try:
        pick = field.clean(next(iter(request.GET.dict().values()), ""))
    except ValidationError:
        pick = None
    context: dict[str, object] = {"is_random": pick == RANDOM}
    if isinstance(pick, Button):
        context |= {
            "button": pick,
            "special": SPECIALS.get(pick.special),
            "icon": ICONS.get(pick.icon),
        }
        context["is_favourite"] = pick.is_favourite_of(request.user)
    return render(request, "games/web/lobby/_button_preview.html", context)
