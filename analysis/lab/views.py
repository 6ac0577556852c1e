from collections.abc import Sequence

from django.db.models import QuerySet
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from analysis.jobs.pages import Page, job_page, show
from analysis.lab.findings import ROUNDS, Findings, Pair, is_random
from analysis.lab.forms import LabForm
from analysis.lab.pairs import name_pair, pair_of
from analysis.lab.report import Side
from analysis.models import Job, key_of
from buttonmen import storage
from games.models import Button
from games.requests import Request

LAB = Page(Job.Kind.LAB, "analysis/lab.html")
SIMULATION = Page(Job.Kind.LAB, "analysis/simulation.html")
RECENT = 20


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def lab(request: Request) -> HttpResponse:
    named, is_asking = _named(request), request.method == "POST"
    if len(named) == 2 and not is_asking:
        job = Job.objects.latest_for(Job.Kind.LAB, key_of(pair_of(named)))
        if job and not job.has_failed:
            return redirect(_address(named))
    context: dict[str, object] = {"rounds": ROUNDS}
    if not isinstance(request.user, Player):
        return job_page(request, LAB, None, request.get_full_path(), context)
    form = LabForm(request.user, request.POST if is_asking else None, initial=request.GET.dict())
    context |= {"form": form, "recent": _recent(request)}
    if not form.is_valid():
        return show(request, LAB, context)
    return job_page(request, LAB, pair_of(form.buttons), _address(form.buttons), context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def simulation(request: Request, key: str) -> HttpResponse:
    job = Job.objects.latest_for(Job.Kind.LAB, key)
    if job is None:
        raise Http404
    pair, named = storage.load(job.question, Pair), _named(request)
    found = job.found(Findings)
    copies = name_pair(pair, [*named, *_playing_like(request, [pair])])
    sides = [Side(copy, found, number) for number, copy in enumerate(copies)]
    if named and named[0].pk == copies[1].id != copies[0].id:
        sides.reverse()
    context = {"job": job, "sides": sides, "found": found, "rounds": ROUNDS}
    context["is_random"] = is_random(pair)
    context["downloads"] = [side.curves for side in sides]
    return job_page(request, SIMULATION, pair, request.get_full_path(), context)


def _usable(request: Request) -> QuerySet[Button]:
    user, buttons = request.user, Button.objects.select_related("set")
    return buttons.usable_by(user) if isinstance(user, Player) else buttons.playable()


def _named(request: Request) -> list[Button]:
    """Those in the address that the viewer may use."""
    typed = (request.GET.get(name, "") for name in ("first", "second"))
    keys = [int(each) for each in typed if each.isdecimal() and len(each) < 10]
    found = _usable(request).in_bulk(keys)
    return [found[key] for key in keys if key in found]


def _playing_like(request: Request, pairs: Sequence[Pair]) -> list[Button]:
    return list(_usable(request).filter(recipe__in={e.recipe for pair in pairs for e in pair}))


def _address(buttons: Sequence[Button]) -> str:
    query = {"first": buttons[0].pk, "second": buttons[1].pk}
    return reverse("simulation", args=[key_of(pair_of(buttons))], query=query)


def _recent(request: Request) -> list[tuple[Job, list[str]]]:
    own = Job.objects.filter(kind=Job.Kind.LAB, asked_by=request.user.pk).defer("findings")
    jobs = list(own.exclude(status=Job.Status.FAILED).order_by("-pk")[:RECENT])
    pairs = [storage.load(job.question, Pair) for job in jobs]
    buttons = _playing_like(request, pairs)
    return [
        (job, [each.name if each.id else each.recipe for each in name_pair(pair, buttons)])
        for job, pair in zip(jobs, pairs, strict=True)
    ]
