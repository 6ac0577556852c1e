"""`serve --demo`: a site of computer players, for a newcomer to look around."""

from django.conf import settings
from django.http import HttpRequest

VISITOR = "Demo-You"
PASSWORD = "demo"


def prepare() -> None:
    from buttonmen_site.demo.filling import fill  # models can be imported only after set-up

    fill()


def notice(request: HttpRequest) -> dict[str, bool]:
    return {"is_demo": settings.BUTTONMEN_DEMO}
