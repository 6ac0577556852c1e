"""The page on which a player changes their profile and picture."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Picture, Player
from community.models.profiles import Profile
from community.people import actions
from community.people.forms import ProfileForm
from games.errors import Refused
from games.web.request_types import PlayerRequest


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def edit(request: PlayerRequest) -> HttpResponse:
    """Show the player's profile as a form, and on POST save it with any picture.

    The words are saved first, so that a picture that is refused loses none of them.
    """
    player, picture_refusal = request.user, ""
    profile = Profile.objects.filter(player=player).first() or Profile(player=player)
    form = ProfileForm(profile, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            actions.save_profile(player, **form.cleaned_data)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            if not (picture_refusal := _change_picture(request, player)):
                messages.success(request, "Your profile is saved.")
                return redirect("stats:player", player.username)
    context = {
        "form": form,
        "is_hidden": profile.is_hidden,
        "picture_key": Picture.objects.filter(player=player).values_list("key", flat=True).first(),
        "picture_refusal": picture_refusal,
        "must_choose_again": bool(form.errors and request.FILES),
        "max_megabytes": actions.MAX_PICTURE_MB,
    }
    return render(request, "community/people/edit.html", context)


def _change_picture(request: PlayerRequest, player: Player) -> str:
    """Store or remove the picture as the form asks. Return why that was refused, or ""."""
    try:
        if upload := request.FILES.get("picture"):
            actions.set_picture(player, upload.read())
        elif key := request.POST.get("remove_picture", "").replace("\0", ""):
            actions.remove_picture(player, key)
    except Refused as refusal:
        return str(refusal)
    return ""
