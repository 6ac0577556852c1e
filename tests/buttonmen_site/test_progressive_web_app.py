"""What lets the site install as an app."""

from django.contrib.staticfiles import finders
from PIL import Image

from tests.support.page_reading import words


def test_every_icon_in_the_manifest_is_the_size_that_it_claims(client, settings):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert {icon["purpose"] for icon in icons} == {"any", "maskable"}
    for icon in icons:
        with Image.open(finders.find(icon["src"].removeprefix(settings.STATIC_URL))) as image:
            assert f"{image.width}x{image.height}" == icon["sizes"]


def test_the_page_kept_for_offline_says_nothing_of_the_player(ann, signed_in, client):
    assert "No connection" in words(client.get("/offline/"))
    assert signed_in(ann).get("/offline/").text == client.get("/offline/").text
