"""The page of an uploaded zip: its progress, its preview, its confirmation and its result."""

from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render

from games.catalogue.importing.art import actions
from games.models import ArtItem, Upload
from games.web.importing.row_tabs import PAGE_LENGTH, row_tabs
from games.web.request_types import PlayerRequest

_TITLES: dict[str, str] = {
    ArtItem.Status.LEFT_OUT: "Left out",
    ArtItem.Status.REPLACES: "Would replace",
    ArtItem.Status.NEW: "New",
    ArtItem.Status.REPLACED: "Replaced",
    ArtItem.Status.ADDED: "Added",
    ArtItem.Status.SAME: "Already here",
}


def art_page(request: PlayerRequest, upload: Upload) -> HttpResponse:
    """Show the page, or confirm the upload."""
    counts = Counter(dict(upload.items.values_list("status").annotate(Count("pk"))))
    if request.method == "POST":
        replace = "replace" in request.POST
        if upload.status == Upload.Status.READY and not (replace or counts[ArtItem.Status.NEW]):
            messages.error(request, "Nothing here is new. Tick the box to replace what is there.")
        else:
            actions.confirm(upload, replace=replace)
        return redirect(upload)
    context: dict[str, object] = {"upload": upload, "counts": counts}
    if upload.is_working:
        to_apply = counts[ArtItem.Status.NEW] + counts[ArtItem.Status.REPLACES]
        left = to_apply if upload.is_confirmed else counts[ArtItem.Status.UNREAD]
        context |= {"total": counts.total(), "finished": counts.total() - left}
    else:
        tabs, shown = row_tabs(request, _TITLES, counts)
        items = upload.items.filter(status=shown).select_related("button__set").defer("image")
        page = Paginator(items.order_by("pk"), PAGE_LENGTH).get_page(request.GET.get("page"))
        context |= {"tabs": tabs, "shown": shown, "page": page}
    return render(request, "games/web/importing/art.html", context)
