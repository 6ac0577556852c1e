"""The page of an uploaded list of buttons: its preview, its confirmation and its result."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render

from buttonmen.catalogue import fold
from games.catalogue.importing import button_uploads
from games.catalogue.importing.previews import Preview
from games.catalogue.importing.rows import UnreadableFile
from games.errors import Refused
from games.models import ButtonSet, Upload
from games.web.importing.forms import ConfirmButtonsForm, ReadingForm
from games.web.importing.row_tabs import PAGE_LENGTH, row_tabs
from games.web.request_types import PlayerRequest

_TITLES = {
    "bad": "Bad",
    "added": "New",
    "updated": "Changed",
    "skipped": "Skipped",
    "unchanged": "Already here",
}


def buttons_page(request: PlayerRequest, upload: Upload) -> HttpResponse:
    """Show the page, or act on one of its forms: to confirm, or to read the file differently."""
    preview = Preview.of(upload)
    form = ConfirmButtonsForm(preview)
    reading = ReadingForm(
        initial={"encoding": preview.encoding, "ignored": "\n".join(preview.ignored)}
    )
    if request.method == "POST":
        if upload.is_confirmed:
            return redirect(upload)
        if "read_again" in request.POST:
            reading = ReadingForm(request.POST)
            if _read_again(upload, reading):
                return redirect(upload)
        elif request.POST.get("revision") != str(upload.revision):
            messages.error(request, "That preview was out of date, so nothing was imported.")
            return redirect(upload)
        elif (form := ConfirmButtonsForm(preview, request.POST)).is_valid():
            try:
                button_uploads.confirm(upload, set(form.cleaned_data["sets"]))
            except (Refused, UnreadableFile) as refusal:
                messages.error(request, str(refusal))
            return redirect(upload)
    context = {"upload": upload, "preview": preview, "form": form, "reading": reading}
    return render(
        request,
        f"games/web/importing/buttons_{'result' if upload.is_confirmed else 'preview'}.html",
        context
        | (_result(preview) if upload.is_confirmed else _choices(request, preview, form))
        | _rows(request, preview, upload),
    )


def _read_again(upload: Upload, form: ReadingForm) -> bool:
    """Return True if the preview was made anew. Otherwise the form says why not."""
    if form.is_valid():
        try:
            button_uploads.preview_again(upload, **form.cleaned_data)
        except UnreadableFile as error:
            form.add_error(None, str(error))
    return not form.errors


def _choices(
    request: PlayerRequest, preview: Preview, form: ConfirmButtonsForm
) -> dict[str, object]:
    """Return each set with whether it is ticked: all are, until the uploader has chosen."""
    if form.is_bound:
        sent = request.POST.getlist("sets")
        return {"sets": [(each, str(number) in sent) for number, each in enumerate(preview.sets)]}
    ticked = preview.ticked
    return {"sets": [(each, ticked is None or fold(each.name) in ticked) for each in preview.sets]}


def _result(preview: Preview) -> dict[str, object]:
    """Return the totals, and each imported set with its row if it has a page."""
    names = [fold(each.name) for each in preview.imported]
    listed = ButtonSet.objects.filter(enabled=True, folded_name__in=names)
    stored = {each.folded_name: each for each in listed}
    return {
        "sets": [(each, stored.get(fold(each.name))) for each in preview.imported],
        "added": sum(each.added for each in preview.imported),
        "updated": sum(each.updated for each in preview.imported),
        "sets_left_out": len(preview.sets) - len(preview.imported),
    }


def _rows(request: PlayerRequest, preview: Preview, upload: Upload) -> dict[str, object]:
    """Return the tabs and one page of rows. After the import, only the bad ones are of use."""
    titles = {"bad": "Left out"} if upload.is_confirmed else _TITLES
    tabs, shown = row_tabs(request, titles, preview.counts)
    rows = [row for row in preview.rows if row.status == shown]
    page = Paginator(rows, PAGE_LENGTH).get_page(request.GET.get("page"))
    return {"tabs": tabs, "shown": shown, "page": page}
