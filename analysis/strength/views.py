"""The workshop's panel of a recipe's simulated strength."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse, HttpResponseBadRequest, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from analysis.jobs.actions import request_estimate
from analysis.strength.report import StrengthReport
from analysis.strength.results import normalise
from buttonmen import RecipeError
from buttonmen.lenient_recipes import MAX_TYPED_LENGTH, tidy_recipe
from games.errors import Refused
from games.web.request_types import Request


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def strength(request: Request) -> HttpResponse:
    """Render the panel. A POST starts the simulation, and without htmx returns to its page."""
    is_asking = request.method == "POST"
    typed, refusal = request.POST if is_asking else request.GET, ""
    try:
        recipe = tidy_recipe(typed.get("recipe", ""))
    except RecipeError as error:
        if is_asking and not request.htmx:
            return redirect(_page_of(typed))  # which shows what is wrong
        return HttpResponseBadRequest(str(error), content_type="text/plain")
    if is_asking and request.user.is_authenticated:
        try:
            request_estimate(request.user, normalise(recipe))
        except Refused as error:
            refusal = str(error)
    if is_asking and not request.htmx:
        if not request.user.is_authenticated:
            return redirect_to_login(_page_of(typed))
        if refusal:
            messages.error(request, refusal)
        return redirect(_page_of(typed))
    context = {"recipe": recipe, "report": StrengthReport.of(recipe), "refusal": refusal}
    return render(request, "analysis/_strength_panel.html", context)


def _page_of(typed: QueryDict) -> str:
    """Return the address of the page that sent the form, with what was typed in it."""
    path = typed.get("page", "").partition("?")[0]
    if not (
        path.startswith("/") and path.isprintable() and url_has_allowed_host_and_scheme(path, None)
    ):
        path = reverse("workshop")
    kept = {
        key: typed.get(key, "")[:MAX_TYPED_LENGTH] for key in ("name", "recipe") if key in typed
    }
    return f"{path}?{urlencode(kept)}"
