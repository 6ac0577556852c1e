"""The account pages."""

import pytest
from django.test import Client
from django.urls import reverse
from django.views.defaults import server_error

from accounts.urls import urlpatterns

FOOTER = "This site is unofficial"
ROUTES = [route.name for route in urlpatterns if route.name and not route.pattern.regex.groups]


@pytest.mark.parametrize("route", ROUTES)
def test_every_allauth_page_is_in_the_sites_frame(client, ann, signed_in, route):
    for visitor in [client, signed_in(ann)]:
        assert FOOTER in visitor.get(reverse(route), follow=True).text


def test_error_pages_are_in_the_sites_frame(db, client, rf):
    pages = {
        "Bad request": client.get("/", headers={"Host": "elsewhere.example.org"}),
        "That form is out of date": Client(enforce_csrf_checks=True).post("/accounts/login/"),
        "No such page": client.get("/nowhere/"),
        "Something broke": server_error(rf.get("/")),
    }
    assert [page.status_code for page in pages.values()] == [400, 403, 404, 500]
    for heading, page in pages.items():
        assert heading in page.text
        assert FOOTER in page.text
