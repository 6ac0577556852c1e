"""Editing sets and buttons in the Django admin."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from games.models import Button, ButtonSet, Illustration
from tests.support.games import text
from tests.support.unplayable import unplayable_button


@pytest.fixture
def staff(make_player, signed_in):
    return signed_in(make_player("Boss", staff=True))


@pytest.fixture
def edit(staff):
    def post(button, **changes):
        kept = ("name", "recipe", "special", "awaited_special")
        fields = {field: getattr(button, field) for field in kept} | {"set": button.set_id or ""}
        reply = staff.post(f"/admin/games/button/{button.pk}/change/", fields | changes)
        button.refresh_from_db()
        return text(reply)

    return post


@pytest.fixture
def avis(db):
    return Button.objects.get(name="Avis")


def picture(kind="PNG", size=(1600, 400), **options):
    saved = BytesIO()
    Image.new("L", size).save(saved, kind, **options)
    return saved.getvalue()


def upload(data):
    return SimpleUploadedFile("picture.png", data)


def test_a_new_button_is_tidied_and_is_not_tournament_legal(staff, avis):
    staff.post("/admin/games/button/add/", {"set": avis.set_id, "name": "Ned", "recipe": "4 p6 x"})
    ned = Button.objects.get(name="Ned")
    assert (ned.recipe, ned.tournament_legal, ned.is_playable) == ("(4) p(6) (X)", False, True)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"recipe": "(4) (Q)"}, "Die 2, (Q)"),
        ({"recipe": ""}, "at least one die"),
        ({"special": "echo"}, "its special makes the recipe"),
        ({"name": "HAMMER"}, "already has a button of that name"),
        ({"name": "\u200b"}, "must be visible"),
        ({"set": ""}, "Choose a set"),
    ],
)
def test_a_bad_edit_is_refused(edit, avis, changes, message):
    assert message in edit(avis, **changes)


@pytest.mark.parametrize("name", ["Mayhem", "Echo"])
def test_any_button_can_be_described(edit, name):
    unplayable_button()
    button = Button.objects.get(name=name)
    waited_for = button.waits_for
    edit(button, description="A tough customer.")
    assert (button.description, button.waits_for) == ("A tough customer.", waited_for)


def test_a_promoted_button_keeps_its_author_and_address_and_needs_a_free_name(edit, avis, ann):
    button = Button.objects.create(author=ann, name="avis", recipe="(4)")
    slug = button.slug
    assert "already has a button of that name" in edit(button, set=avis.set_id)
    edit(button, set=avis.set_id, name="Hertz")
    assert button in Button.objects.playable()
    assert (button.author, button.slug, button.is_workshop) == (ann, slug, False)


def test_sets_are_switched_off_and_on_from_their_list(staff, avis):
    for action, enabled in [("switch_off", False), ("switch_on", True)]:
        staff.post("/admin/games/buttonset/", {"action": action, "_selected_action": avis.set_id})
        assert ButtonSet.objects.get(name="Soldiers").enabled == enabled


def test_the_list_can_show_the_workshops_alone(staff, ann):
    Button.objects.create(author=ann, name="Zed of Ann's", recipe="(4)")
    reply = staff.get("/admin/games/button/", {"kind": "workshop"})
    assert [each.name for each in reply.context["cl"].result_list] == ["Zed of Ann's"]


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_an_illustration_is_turned_upright_shrunk_and_stripped(edit, avis, kind):
    exif = Image.Exif()
    exif[0x0112] = 6  # taken on its side
    edit(avis, picture=upload(picture(kind, exif=exif)))
    stored = Image.open(BytesIO(avis.illustration.image))
    assert (stored.format, stored.size, dict(stored.getexif())) == ("WEBP", (200, 800), {})


def test_an_illustration_stays_until_it_is_removed(edit, avis):
    edit(avis, picture=upload(picture()))
    edit(avis, description="Now in pictures.")
    assert avis.has_illustration
    edit(avis, remove_picture="on")
    assert (avis.has_illustration, Illustration.objects.count()) == (False, 0)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        pytest.param(b"<svg/>", "not a whole PNG", id="text"),
        pytest.param(picture("GIF"), "not a whole PNG", id="GIF"),
        pytest.param(picture()[:200], "not a whole PNG", id="cut short"),
        pytest.param(picture(size=(5001, 5000)), "25 million pixels", id="vast"),
        pytest.param(picture() + bytes(900 * 1024), "at most 900 KB", id="heavy"),
    ],
)
def test_a_bad_picture_is_refused(edit, avis, data, message):
    assert message in edit(avis, picture=upload(data))
    assert not avis.has_illustration
