"""A profile's words, favourite button and picture."""

import re
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone
from PIL import ExifTags, Image

from accounts.models import Picture, Player
from accounts.portraits.addresses import portrait_url, portrait_urls
from accounts.safety.block_actions import block
from accounts.suspension_and_deletion import suspend
from community.models.profiles import Profile
from community.people import actions
from games.catalogue import illustrations
from games.catalogue.sharing import Sharing, share
from games.catalogue.workshop import create_button
from games.clocks.vacation import begin_vacation
from games.errors import Refused
from games.models import Game
from tests.api.responder.client import Caller
from tests.support.api_client import ApiClient
from tests.support.games import button, duel
from tests.support.page_reading import links, words
from tests.support.players import PASSWORD

EDIT, PROFILE = "/accounts/profile/", "/stats/players/Ann/"
WORDS = {
    "about": "I like **small** dice.",
    "pronouns": "she/her",
    "favourite_button": " avis ",
    "vacation_message": "Gone fishing",
}


def photo(colour="red", **options):
    """Return a JPEG that says where it was taken."""
    file, exif = BytesIO(), Image.Exif()
    exif[ExifTags.Base.ImageDescription] = "Elm Street"
    Image.new("RGB", (300, 200), colour).save(file, "JPEG", exif=exif, **options)
    return file.getvalue()


def upload(content):
    return {"picture": SimpleUploadedFile("me.jpg", content)}


def address(player):
    return portrait_url(Player.objects.get(pk=player.pk))


@pytest.fixture
def hers(ann, signed_in):
    client = signed_in(ann)
    assert client.post(EDIT, WORDS).url == PROFILE
    return client


def test_a_profile_opens_with_the_person(hers, ann, bob, client, signed_in):
    public, private = duel(ann, bob), duel(ann, bob)
    Game.objects.filter(pk=private.pk).update(is_private=True)
    page = client.get(PROFILE)
    assert re.search("Ann she/her .* I like small dice.* Favourite button Avis", words(page))
    assert "Gone fishing" not in page.text
    assert f'"{public.get_absolute_url()}"' in page.text
    assert f'"{private.get_absolute_url()}"' not in page.text
    assert "Monthly figures go by UTC" not in page.text
    small_print = client.get(links(page)["What counts in these figures"].partition("#")[0])
    assert "Monthly figures go by UTC" in small_print.text

    form = signed_in(bob).get(links(page)["Challenge me with it"]).context["form"]
    assert form.initial == {"opponent": "Ann", "opponent_button": str(button("Avis").pk)}
    begin_vacation(ann.pk, 3)
    assert "Gone fishing" in words(client.get(PROFILE))


def test_both_apis_give_it(hers, ann, bob):
    game = duel(ann, bob)
    begin_vacation(ann.pk, 3)
    ours, theirs = ApiClient(bob).get("/players/Ann"), Caller()
    assert (ours["about"], ours["pronouns"]) == (WORDS["about"], "she/her")
    assert (ours["favourite_button"]["name"], ours["vacation_message"]) == ("Avis", "Gone fishing")
    assert (ours["games_under_way"], ours["trophies"], ours["followed"]) == ([game.pk], [], False)
    theirs.ok("login", username="Bob", password=PASSWORD)
    info = theirs.ok("loadProfileInfo", playerName="Ann")["profile_info"]
    fields = ("comment", "pronouns", "favorite_button", "vacation_message")
    assert [info[each] for each in fields] == [WORDS["about"], "she/her", "Avis", "Gone fishing"]


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"about": "x" * 1001}, "can have 1,000 characters, and this has 1,001"),
        ({"pronouns": "x" * 41}, "can have 40 characters"),
        ({"vacation_message": "x" * 256}, "can have 255 characters"),
        ({"favourite_button": "Nobody's"}, "Neither the catalogue nor"),
    ],
)
def test_a_refused_form_keeps_what_was_typed(ann, signed_in, fault, reason):
    page = signed_in(ann).post(EDIT, WORDS | fault | upload(b"any"))
    assert reason in words(page)
    assert "Choose your picture again" in words(page)
    assert (WORDS | fault)["about"] + "</textarea>" in page.text
    assert not Profile.objects.exists()


def test_a_workshop_button_is_shown_only_while_it_is_public(hers, ann, client):
    own = create_button(ann, "Secret Weapon", "(4) (6)")
    assert "Neither" in words(hers.post(EDIT, {"favourite_button": own.name}))
    share(ann, own.pk, Sharing.PUBLIC)
    hers.post(EDIT, {"favourite_button": own.name})
    assert own.name in words(client.get(PROFILE))
    share(ann, own.pk, Sharing.PRIVATE)
    assert own.name not in client.get(PROFILE).text + client.get("/players/").text
    assert hers.post(EDIT, {"favourite_button": own.name, "about": "New"}).status_code == 302


def test_the_muted_can_erase_but_not_write(hers, ann):
    Player.objects.update(muted_until=timezone.now() + timedelta(days=1))
    assert "Nothing is saved" in words(hers.post(EDIT, WORDS | {"pronouns": "rude"}))
    with pytest.raises(Refused, match="muted"):
        actions.set_picture(ann, photo())
    hers.post(EDIT, WORDS | {"about": ""})
    assert Profile.objects.values_list("about", "pronouns").get() == ("", "she/her")


def test_a_picture_is_made_small_served_replaced_and_removed(hers, ann, client):
    drawn = address(ann)
    hers.post(EDIT, WORDS | upload(photo()))
    first, first_key = address(ann), Picture.objects.get().key
    served = client.get(first)
    assert first in client.get(PROFILE).text
    assert portrait_urls([ann.pk]) == {ann.pk: first}
    assert served["Content-Type"] == "image/webp"
    assert Image.open(BytesIO(served.content)).size == (320, 320)
    assert b"Elm Street" not in served.content

    hers.post(EDIT, WORDS | upload(photo("blue")))
    assert client.get(first).status_code == 404
    hers.post(EDIT, WORDS | {"remove_picture": first_key})  # from an old tab
    assert client.get(address(ann))["Content-Type"] == "image/webp"
    hers.post(EDIT, WORDS | {"remove_picture": Picture.objects.get().key})
    assert (address(ann), Picture.objects.count()) == (drawn, 0)


@pytest.mark.parametrize("content", [b"<svg onload=alert(1)>", photo()[:700]], ids=["svg", "cut"])
def test_a_bad_picture_loses_none_of_the_words(ann, signed_in, content):
    page = signed_in(ann).post(EDIT, WORDS | upload(content))
    assert "The rest is saved, but not the picture. This is not a whole" in words(page)
    assert (Profile.objects.get().pronouns, Picture.objects.count()) == ("she/her", 0)


def test_a_cameras_jpeg_may_have_more_pixels_than_another_picture(ann, monkeypatch):
    monkeypatch.setattr(illustrations, "MAX_MEGAPIXELS", 0.01)
    actions.set_picture(ann, photo())
    with pytest.raises(Refused, match="52 million if it is a camera's JPEG"):
        actions.set_picture(ann, photo(progressive=True))


def test_what_is_hidden_stays_hidden_until_a_moderator_shows_it(hers, ann, bob, client):
    drawn = address(ann)
    actions.set_picture(ann, photo())
    picture = address(ann)
    assert [actions.hide_all_by(each) for each in (ann, ann, bob)] == [1, 0, 0]
    hers.post(EDIT, WORDS | {"about": "Changed"} | upload(photo()))
    shown = client.get(PROFILE).text + client.get("/players/").text
    assert [each for each in ("Changed", "she/her", picture) if each in shown] == []
    assert (address(ann), client.get(picture).status_code) == (drawn, 404)
    assert ApiClient(bob).get("/players/Ann")["about"] == ""
    assert "A moderator has hidden" in words(hers.get(PROFILE))
    actions.set_hidden(Profile.objects.get(), False)
    assert (address(ann), "Changed" in client.get(PROFILE).text) == (picture, True)


def test_a_blocked_or_suspended_players_words_are_not_shown(hers, ann, bob, client, signed_in):
    actions.set_picture(ann, photo())
    picture = address(ann)
    block(bob, ann)
    assert "she/her" not in signed_in(bob).get(PROFILE).text
    assert "she/her" in client.get(PROFILE).text
    suspend(ann)
    page = client.get(PROFILE).text
    assert ("she/her" in page, picture in page) == (False, False)
    assert client.get(picture).status_code == 404


def test_whoever_blocks_a_player_gets_their_portrait_and_not_their_picture(ann, bob, cy, signed_in):
    Picture.objects.create(player=ann, key="abc", image=b"hers")
    drawn, ann.picture_key = portrait_url(ann), "abc"
    ann.save()
    block(bob, ann)
    assert signed_in(bob).get(portrait_url(ann)).url == drawn
    assert signed_in(cy).get(portrait_url(ann)).content == b"hers"
