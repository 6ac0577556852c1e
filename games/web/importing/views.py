"""Views that take an upload, and that check who may see it."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Player
from games.catalogue.importing import uploads
from games.catalogue.importing.art import archive, worker
from games.catalogue.importing.art.actions import upload_art
from games.catalogue.importing.button_uploads import upload_buttons
from games.catalogue.importing.rows import UnknownEncoding, UnreadableFile
from games.models import Illustration, Upload
from games.web.importing.art_page import art_page
from games.web.importing.buttons_page import buttons_page
from games.web.importing.forms import ArtForm, ButtonsForm
from games.web.request_types import PlayerRequest

# What the same changes would need in the admin.
_PERMISSIONS: dict[str, list[str]] = {
    Upload.Kind.BUTTONS: ["games.add_button", "games.change_button", "games.add_buttonset"],
    Upload.Kind.ART: ["games.change_button"],
}

_page = require_http_methods(["GET", "HEAD", "POST"])


@_page
@login_required
def import_buttons(request: PlayerRequest) -> HttpResponse:
    """Take a spreadsheet or a Buttonweavers list, and go on to its preview."""
    if not _may_upload(request.user, Upload.Kind.BUTTONS):
        _check_permission(request, Upload.Kind.ART)
        return redirect("import_art")
    form = ButtonsForm(request.POST, request.FILES) if request.method == "POST" else ButtonsForm()
    needs_encoding = False
    if form.is_valid():
        given = form.cleaned_data
        file, encoding, ignored = given["file"], given["encoding"], given["ignored"]
        try:
            return redirect(upload_buttons(request.user, file.name, file, encoding, ignored))
        except UnreadableFile as error:
            form.add_error("file", str(error))
            needs_encoding = isinstance(error, UnknownEncoding)
    context = {"form": form, "needs_encoding": needs_encoding}
    return _form_page(request, Upload.Kind.BUTTONS, context)


@_page
@login_required
def import_art(request: PlayerRequest) -> HttpResponse:
    """Take a zip of pictures and flavour text, and go on to its preview."""
    _check_permission(request, Upload.Kind.ART)
    form = ArtForm(request.POST, request.FILES) if request.method == "POST" else ArtForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            return redirect(upload_art(request.user, file.name, file))
        except UnreadableFile as error:
            form.add_error("file", str(error))
    limits = {
        "entries": archive.MAX_ENTRIES,
        "unpacked_mb": archive.MAX_UNPACKED_MB,
        "picture_mb": worker.MAX_PICTURE_MB,
    }
    return _form_page(request, Upload.Kind.ART, {"form": form, "limits": limits})


@_page
@never_cache
@login_required
def upload(request: PlayerRequest, pk: int) -> HttpResponse:
    """Show an upload's preview or result, and take its confirmation."""
    found = _own_upload(request, pk)
    if found is None:
        if request.htmx:  # or the page of its progress would ask for ever
            return HttpResponseClientRefresh()
        return render(request, "games/web/importing/gone.html", status=404)
    return (art_page if found.kind == Upload.Kind.ART else buttons_page)(request, found)


@require_POST
@login_required
def discard(request: PlayerRequest, pk: int) -> HttpResponse:
    """Delete an upload that has not been confirmed."""
    found = _own_upload(request, pk)
    if found and not uploads.discard(found):
        messages.error(request, "This was already confirmed, so it cannot be discarded.")
        return redirect(found)
    if found:
        messages.success(request, f"Discarded {found.file_name}. Nothing was changed.")
    return redirect("import_art" if found and found.kind == Upload.Kind.ART else "import_buttons")


@require_safe
@login_required
@cache_control(private=True, max_age=3600)
def picture(request: PlayerRequest, pk: int, item: int) -> HttpResponse:
    """Return a picture of a zip that has not been applied yet."""
    found = _own_upload(request, pk)
    image = found and bytes(get_object_or_404(found.items, pk=item).image)
    if not image:
        raise Http404
    return HttpResponse(image, content_type=Illustration.content_type)


def _may_upload(player: Player, kind: str) -> bool:
    return player.is_staff and player.has_perms(_PERMISSIONS[kind])


def _check_permission(request: PlayerRequest, kind: str) -> None:
    if not _may_upload(request.user, kind):
        raise PermissionDenied


def _own_upload(request: PlayerRequest, pk: int) -> Upload | None:
    """Return the asker's upload, or None. Raise `PermissionDenied` if they may not make one."""
    found = uploads.uploads_of(request.user).filter(pk=pk).first()
    _check_permission(request, found.kind if found else Upload.Kind.ART)
    return found


def _form_page(request: PlayerRequest, kind: str, context: dict[str, object]) -> HttpResponse:
    recent = uploads.uploads_of(request.user).filter(kind=kind).defer("preview")[:10]
    both = {"recent": recent, "may_import_buttons": _may_upload(request.user, Upload.Kind.BUTTONS)}
    return render(request, f"games/web/importing/upload_{kind}.html", context | both)
