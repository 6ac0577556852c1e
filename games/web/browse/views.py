"""Views of the public catalogue: search, buttons, sets, skills, favourites and illustrations."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Case, Count, Prefetch, Q, QuerySet, When
from django.http import Http404, HttpResponse, HttpResponseBadRequest
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from buttonmen.catalogue.playability import awaited_skills
from buttonmen.icons import ICONS
from buttonmen.specials import SPECIALS
from games.catalogue import favourites
from games.models import Button, ButtonSet, Illustration
from games.web.browse.filters import ButtonFilter
from games.web.browse.recipe_summary import skills_in, summarise_recipe
from games.web.request_types import PlayerRequest, Request
from games.web.rules import topics

PAGE_LENGTH = 72
SETS_PER_PAGE = 100
MAX_BUTTONS_FROM_SAME_SET = 16
ILLUSTRATION_CACHE_SECONDS = 365 * 24 * 60 * 60

_PLAYABLE_FIRST = Case(When(waits_for="", then=0), default=1)


@require_safe
def search(request: Request) -> HttpResponse:
    """Show the buttons that match the search form."""
    listed = Button.objects.listed().order_by(_PLAYABLE_FIRST, "folded_name")
    found = ButtonFilter(request.GET, listed, request.user)
    text = request.GET.get("q", "").strip()
    context = {
        "form": found.form,
        "has_filters": any(request.GET.get(name) for name in found.filters if name != "q"),
        "skill_meant": next((skill for skill in topics.SKILLS if skill.is_called(text)), None),
    }
    return render(
        request, "games/web/browse/search.html", context | _paginate_buttons(request, found.qs)
    )


@require_safe
def button(request: Request, slug: str) -> HttpResponse:
    """Show one button's page."""
    return render_button_page(request, visible_button(request, slug))


def render_button_page(request: Request, shown: Button, by_link: bool = False) -> HttpResponse:
    """Render a button's page, which is also what its link shows."""
    same_set = Button.objects.listed().filter(set=shown.set_id).exclude(pk=shown.pk)
    is_own = shown.is_workshop and shown.author == request.user
    context = {
        "button": shown,
        "recipe_summary": summarise_recipe(shown.recipe),
        "special": SPECIALS.get(shown.special),
        "icon": ICONS.get(shown.icon),
        "awaited_skills": awaited_skills(shown.recipe),
        "is_own": is_own,
        "is_favourite": shown.is_favourite_of(request.user),
        "can_play": shown.is_playable and (not shown.is_workshop or _is_shared(shown, request)),
        "by_link": by_link,
        "is_kept": shown.is_workshop and shown.link_holders.filter(pk=request.user.pk).exists(),
        "same_set": same_set.select_related("set")[:MAX_BUTTONS_FROM_SAME_SET],
    }
    return render(request, "games/web/browse/button.html", context)


@require_POST
@login_required
def star(request: PlayerRequest, slug: str) -> HttpResponse:
    """Add the button to the player's favourites, or remove it."""
    shown = visible_button(request, slug)
    if (answer := request.POST.get("starred")) not in ("yes", "no"):
        return HttpResponseBadRequest("Starred is yes or no.", content_type="text/plain")
    favourites.set_favourite(request.user, shown, answer == "yes")
    return HttpResponse(status=204) if request.htmx else redirect(shown)


@require_safe
@cache_control(
    private=True, max_age=ILLUSTRATION_CACHE_SECONDS, immutable=True
)  # a new picture has a new digest
def illustration(request: Request, slug: str, digest: str) -> HttpResponse:
    """Serve a button's uploaded picture."""
    owner = visible_button(request, slug)
    picture = get_object_or_404(Illustration, button=owner, button__illustration_digest=digest)
    return HttpResponse(bytes(picture.image), content_type=picture.content_type)


@require_safe
def button_sets(request: Request) -> HttpResponse:
    """List the enabled sets that have buttons."""
    first_few = Prefetch("buttons", Button.objects.order_by("pk")[:3], to_attr="first_few")
    sets = ButtonSet.objects.filter(enabled=True).annotate(size=Count("buttons"))
    non_empty = sets.filter(size__gt=0).order_by("folded_name").prefetch_related(first_few)
    ungrouped = Q(faction="", is_original=False)
    page = Paginator(non_empty.filter(ungrouped), SETS_PER_PAGE).get_page(request.GET.get("page"))
    grouped = list(non_empty.exclude(ungrouped)) if page.number == 1 else []
    context = {
        "factions": [each for each in grouped if each.faction],
        "originals": [each for each in grouped if not each.faction],
        "page": page,
        "numbers": page.paginator.get_elided_page_range(page.number, on_ends=1),
    }
    return render(request, "games/web/browse/sets.html", context)


@require_safe
def button_set(request: Request, slug: str) -> HttpResponse:
    """Show one set and its buttons."""
    sets = ButtonSet.objects.filter(enabled=True)
    shown = get_object_or_404(sets, slug=slug)
    context = {
        "set": shown,
        "factions": sets.exclude(faction=""),
        "skills": skills_in(" ".join(shown.buttons.values_list("recipe", flat=True))),
    }
    return render(
        request,
        "games/web/browse/set.html",
        context | _paginate_buttons(request, shown.buttons.all()),
    )


@require_safe
def skill(request: Request, slug: str) -> HttpResponse:
    """Show a skill's rules and the buttons that have it."""
    if not (shown := topics.SKILL_BY_SLUG.get(slug)):
        raise Http404
    grid = _paginate_buttons(request, Button.objects.listed().with_skill(shown))
    return render(request, "games/web/browse/skill.html", {"topic": topics.topic_of(shown), **grid})


def visible_button(request: Request, slug: str) -> Button:
    """Return the button or raise Http404. Staff see even a private workshop button."""
    found = get_object_or_404(Button.objects.select_related("set", "author"), slug=slug)
    if found.set:
        is_visible = found.set.enabled
    else:
        is_visible = _is_shared(found, request) or request.user.has_perm("games.change_button")
    if not is_visible:
        raise Http404
    return found


def _is_shared(button: Button, request: Request) -> bool:
    """Return True if the workshop button is the viewer's own, or is shared with them."""
    viewer, buttons = request.user, Button.objects.filter(pk=button.pk)
    return (buttons.visible_to(viewer) if viewer.is_authenticated else buttons.public()).exists()


def _paginate_buttons(request: Request, buttons: QuerySet[Button]) -> dict[str, object]:
    """Return the template context for the requested page of buttons."""
    paginator = Paginator(buttons.select_related("set"), PAGE_LENGTH, orphans=PAGE_LENGTH // 4)
    page = paginator.get_page(request.GET.get("page"))
    return {"page": page, "numbers": paginator.get_elided_page_range(page.number, on_ends=1)}
