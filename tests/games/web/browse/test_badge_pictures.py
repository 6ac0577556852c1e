"""A button's illustration on its badge, and what a game's badge shows once that has changed."""

import re
from io import BytesIO

import pytest
from PIL import Image

from games.catalogue.illustrations import prepare_illustration
from games.catalogue.workshop import create_button
from games.models import Button, ButtonSet, Illustration
from tests.support.games import button, duel


def illustration(colour):
    file = BytesIO()
    Image.new("RGBA", (8, 20), colour).save(file, "PNG")
    return prepare_illustration(file.getvalue())


def colours(client, path):
    """Return the colour of each badge's illustration on a page, or None for a blank one."""
    found = []
    for url in set(re.findall(r'class="illustration" href="(.*?)"', client.get(path).text)):
        response = client.get(url)
        assert response.status_code == 200
        is_blank = response["Content-Type"] == "image/svg+xml"
        found.append(None if is_blank else Image.open(BytesIO(response.content)).getpixel((9, 9)))
    return found


def near(*colour):
    return pytest.approx(colour, abs=5)


def test_a_games_badge_follows_the_catalogues_picture(client, ann, bob):
    button("Avis").illustrate(illustration("red"))
    game = duel(ann, bob, ("Avis", "Hammer")).get_absolute_url()
    for path in ("/buttons/avis/", "/sets/soldiers/", game):
        assert colours(client, path) == [near(255, 0, 0)]

    button("Avis").illustrate(illustration("#00000000"))
    assert colours(client, game) == [near(251, 245, 230)]  # paper, which hides any initials

    ButtonSet.objects.update(enabled=False)
    assert colours(client, game) == [None]


def test_a_workshop_buttons_picture_is_not_served(client, ann):
    own = create_button(ann, "Secret", "(4)")
    own.illustrate(illustration("red"))
    assert client.get(f"/badges/{own.pk}/{own.illustration_digest}.webp").text.startswith("<svg")


def test_staff_remove_many_pictures_and_texts_at_once(make_player, signed_in, ann, bob):
    staff = signed_in(make_player("Dee", staff=True))
    for name in ("Avis", "Hammer", "Bauer"):
        button(name).illustrate(illustration("red"))
    Button.objects.filter(name__in=["Avis", "Bauer"]).update(description="Tough.")
    game = duel(ann, bob, ("Avis", "Hammer")).get_absolute_url()
    chosen = {"_selected_action": [button(name).pk for name in ("Avis", "Hammer", "Kith")]}

    reports = {"remove_illustrations": "removed: 2", "erase_descriptions": "erased: 1"}
    for action, said in reports.items():
        done = staff.post("/admin/games/button/", {"action": action, **chosen}, follow=True)
        assert said in done.text

    assert [each.button.name for each in Illustration.objects.all()] == ["Bauer"]
    assert [each.name for each in Button.objects.exclude(description="")] == ["Bauer"]
    assert colours(staff, game) == [None, None]
