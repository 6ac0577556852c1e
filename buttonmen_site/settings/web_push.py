"""The web push services that we post to. A subscription that names any other is refused."""

import re

from buttonmen_site.settings import environment

_DEFAULT_SERVICES = [
    "https://fcm.googleapis.com",  # Chrome, and most browsers built on it
    "https://jmt17.google.com",  # Chromium
    "https://updates.push.services.mozilla.com",  # Firefox
    "https://*.push.apple.com",  # Safari
    "https://*.notify.windows.com",  # Edge
]


def _services() -> list[str]:
    """Return the allowed push services' origins. Exit if the variable is malformed."""
    listed = environment.text("BUTTONMEN_PUSH_SERVICES").lower().replace(",", " ").split()
    origins = [origin.removesuffix("/") for origin in listed]
    if not all(re.fullmatch(r"https?://(\*\.)?[a-z0-9.-]+(:[0-9]+)?", each) for each in origins):
        example = "https://fcm.googleapis.com,https://*.push.apple.com"
        environment.refuse("BUTTONMEN_PUSH_SERVICES", f"must list origins, like {example}")
    return origins or _DEFAULT_SERVICES


BUTTONMEN_PUSH_SERVICES = _services()
