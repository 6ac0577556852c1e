"""`serve --demo`: a site of simulated players, for a newcomer to look around."""

from django.conf import settings
from django.http import HttpRequest

VISITOR_NAME = "Demo-You"
PASSWORD = "demo"


def context_processor(request: HttpRequest) -> dict[str, bool]:
    """Tell templates whether this is the demo."""
    return {"is_demo": settings.BUTTONMEN_DEMO}
