"""Allow a large body only from staff who import buttons or art, and players who send a picture.

This imports models, so set Django up first.
"""

from importlib import import_module

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from accounts.models import Player
from buttonmen_site.server.body_limits import (
    Application,
    Message,
    Receive,
    Send,
    reject_large_body,
)
from community.people.actions import MAX_PICTURE_MB
from games.catalogue.importing.art.archive import MAX_ZIP_MB
from games.catalogue.importing.decode_file import MAX_FILE_MB
from infra.database_outages import is_outage
from infra.internals.asgi_handler import handshake_request


def limit_bodies(application: Application) -> Application:
    """Give each request the limit on its body that fits its path and its sender."""
    usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    for_pages = reject_large_body(application, usual)
    for_others = reject_large_body(application, usual, "only signed-in staff can upload here")
    for_visitors = reject_large_body(application, usual, "sign in to upload a picture")

    def for_file(megabytes: int) -> Application:
        # The usual limit is added for the rest of the form, which refuses a file that is just over.
        reason = f"the file can be at most {megabytes} MB"
        return reject_large_body(application, megabytes * 2**20 + usual, reason)

    for_staff = {
        reverse("import_buttons"): for_file(MAX_FILE_MB),
        reverse("import_art"): for_file(MAX_ZIP_MB),
    }
    profile_path, for_picture = reverse("people:edit_profile"), for_file(MAX_PICTURE_MB)

    async def limited(scope: Message, receive: Receive, send: Send) -> None:
        chosen = for_pages
        if scope["method"] == "POST" and scope["path"] in for_staff:
            sender = await database_sync_to_async(_sender)(scope)
            chosen = for_staff[scope["path"]] if sender.is_staff else for_others
        elif scope["method"] == "POST" and scope["path"] == profile_path:
            sender = await database_sync_to_async(_sender)(scope)
            chosen = for_picture if sender.is_authenticated else for_visitors
        await chosen(scope, receive, send)

    return limited


def _sender(scope: Message) -> Player | AnonymousUser:
    request = handshake_request(scope)
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    try:
        return get_user(request)
    except Exception as error:
        if not is_outage(error):
            raise
        return AnonymousUser()
