"""Let staff, and nobody else, send a large body to the pages that import buttons and art.

This imports models, so set Django up first.
"""

from importlib import import_module

from channels.db import database_sync_to_async
from django.conf import settings
from django.contrib.auth import get_user
from django.urls import reverse

from buttonmen_site.server.body_limits import (
    Application,
    Message,
    Receive,
    Send,
    reject_large_body,
)
from games.catalogue.importing.art.archive import MAX_ZIP_MB
from games.catalogue.importing.decode_file import MAX_FILE_MB
from infra.database_outages import is_outage
from infra.internals.asgi_handler import handshake_request


def limit_bodies(application: Application) -> Application:
    """Give each request the limit on its body that fits its path and its sender."""
    usual = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    for_pages = reject_large_body(application, usual)
    for_others = reject_large_body(application, usual, "only signed-in staff can upload here")
    # The usual limit is added for the rest of the form, which refuses a file that is just over.
    for_staff = {
        reverse(route): reject_large_body(
            application, megabytes * 2**20 + usual, f"the file can be at most {megabytes} MB"
        )
        for route, megabytes in [("import_buttons", MAX_FILE_MB), ("import_art", MAX_ZIP_MB)]
    }

    async def limited(scope: Message, receive: Receive, send: Send) -> None:
        chosen = for_pages
        if scope["method"] == "POST" and scope["path"] in for_staff:
            is_staff = await database_sync_to_async(_is_from_staff)(scope)
            chosen = for_staff[scope["path"]] if is_staff else for_others
        await chosen(scope, receive, send)

    return limited


def _is_from_staff(scope: Message) -> bool:
    request = handshake_request(scope)
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    try:
        return get_user(request).is_staff
    except Exception as error:
        if not is_outage(error):
            raise
        return False
