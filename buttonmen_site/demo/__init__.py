"""`serve --demo`: a site of computer players, for a newcomer to look around."""

from django.conf import settings
from django.http import HttpRequest

VISITOR_NAME = "Demo-You"
PASSWORD = "demo"


def prepare() -> None:
    from buttonmen_site.demo.populate import (
        populate_demo,  # models can be imported only after set-up
    )

    populate_demo()


def context_processor(request: HttpRequest) -> dict[str, bool]:
    return {"is_demo": settings.BUTTONMEN_DEMO}
