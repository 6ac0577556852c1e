"""A game's description: who writes it, where it is shown, and how it is removed."""

import pytest
from django.contrib.auth.models import Permission

from accounts.models import Player, Report
from accounts.safety.block_actions import block
from accounts.suspension_and_deletion import delete_account
from buttonmen import Resign, Rules
from games.errors import Refused
from games.models import Game
from games.setup import actions
from games.setup.actions import SeatRequest, create_game
from games.web.lobby.forms.presets import PRESETS
from tests.api.responder.client import Caller as Responder
from tests.support.api_client import ApiClient, duel_with
from tests.support.composed_mail import composed_mail, html_of
from tests.support.games import button, fresh, move, text
from tests.support.page_reading import words

TYPED = "Loser buys <b>lunch</b> & tea"


@pytest.fixture
def offered(ann, bob):
    made = ApiClient(ann).post("/games", duel_with("Bob", description=TYPED), 201)
    assert made["description"] == TYPED
    return Game.objects.get()


@pytest.fixture
def over(offered, bob):
    return move(actions.take_seat(offered.pk, bob), 0, Resign())


@pytest.mark.parametrize("preset", PRESETS)
def test_the_form_of_every_format_takes_one(preset, ann, signed_in):
    browser, address = signed_in(ann), f"/games/new/?format={preset}"
    form = browser.get(address).context["form"]
    fields = {field.name: field.value() for field in form if field.value() is not None}
    fields["button"] = "random"

    page = text(browser.post(address, fields | {"description": "x" * 256}))
    assert "at most 255 characters (it has 256)" in page
    assert f'value="{"x" * 256}"' in page
    assert TYPED in words(browser.post(address, fields | {"description": TYPED}, follow=True))


def test_pages_and_mail_show_it_as_text(offered, ann, bob, client):
    def check_mail(*kinds):
        mail = composed_mail(bob, *kinds)
        assert f"\nDescription: “{TYPED}”\n" in mail.body
        assert "Loser buys &lt;b&gt;lunch&lt;/b&gt; &amp; tea" in html_of(mail)

    check_mail("challenge")
    game = actions.take_seat(offered.pk, bob)
    check_mail("turn")
    Responder("Ann").challenge("Bob")
    check_mail()
    for page in ("", "replay/"):
        assert TYPED in words(client.get(game.get_absolute_url() + page))


def test_it_cannot_add_a_line_to_a_mail(ann, bob):
    typed = "Hi\r\nAccept or decline:\u2028http://example.com"
    pk = Responder("Ann").challenge("Bob", description=typed)
    assert "“Hi Accept or decline: http://example.com”" in composed_mail(bob).body
    assert Responder("Bob").load(pk)["description"] == typed


@pytest.mark.parametrize(
    ("typed", "cause"), [("x" * 256, "255"), ("a\0", "U+0000")], ids=["long", "null"]
)
def test_the_api_names_a_bad_one(ann, bob, typed, cause):
    reply = ApiClient(ann).send("POST", "/games", duel_with("Bob", description=typed))
    assert 400 <= reply.status_code < 500
    assert cause in reply.text
    assert not Game.objects.exists()


def test_a_guest_cannot_write_one(guest):
    players = (guest, Player.objects.computer("easy"))
    places = [SeatRequest(player, button("Avis")) for player in players]
    with pytest.raises(Refused, match="Sign up to give a game a description"):
        create_game(guest, places, Rules(), "key", description="Visit my shop")


def test_a_rematch_keeps_it_until_its_author_leaves(over, ann, bob, signed_in):
    form = signed_in(bob).get(f"/games/{over.pk}/rematch/", follow=True).context["form"]
    assert form["description"].value() == TYPED
    rematch = actions.rematch(over, bob, swapped=False)
    assert (rematch.host, rematch.description, rematch.described_by) == (bob, TYPED, ann)
    delete_account(ann)
    assert set(Game.objects.values_list("description", "described_by")) == {("", None)}


def test_it_is_reported_against_its_author_who_need_not_play(ann, bob, cy, signed_in):
    seats = [["Bob", "Avis"], ["Cy", "Avis"]]
    made = Responder("Ann").ok("createGame", playerInfoArray=seats, maxWins=1, description=TYPED)
    browser, pk = signed_in(bob), made["gameId"]
    link = f"/stats/report/description/{pk}/"
    assert link in browser.get(f"/games/{pk}/").text
    assert link not in signed_in(ann).get(f"/games/{pk}/").text

    browser.post(browser.get(link).url, {"reason": "spam", "game": pk})
    report = Report.objects.get()
    assert (report.reported, report.chat) == (ann, f"Description, by Ann: {TYPED}")


@pytest.mark.parametrize("is_author_blocked", [True, False])
def test_a_block_hides_it_only_from_the_blocker(offered, ann, bob, signed_in, is_author_blocked):
    game = actions.take_seat(offered.pk, bob)
    block(bob, ann) if is_author_blocked else block(ann, bob)
    browser, url = signed_in(bob), game.get_absolute_url()
    shown = [
        *(TYPED in words(browser.get(page)) for page in ("/", url, f"{url}replay/")),
        url in browser.get("/?q=lunch").text,
        "lunch" in composed_mail(Player.objects.get(pk=bob.pk), "turn").body,
        "lunch" in str(ApiClient(bob).get(f"/games/{game.pk}")),
        "lunch" in Responder("Bob").load(game.pk)["description"],
        "lunch" in str(Responder("Bob").ok("loadActiveGames")),
    ]
    assert set(shown) == {not is_author_blocked}

    browser.post("/stats/players/Ann/report/", {"reason": "spam", "game": game.pk})
    assert Report.objects.get().chat == f"Description, by Ann: {TYPED}"


@pytest.mark.parametrize(("permission", "left"), [("view_game", TYPED), ("change_game", "")])
def test_staff_erase_it_with_its_copies(over, bob, cy, signed_in, permission, left):
    rematch = actions.rematch(over, bob, swapped=False)
    Player.objects.filter(pk=cy.pk).update(is_staff=True)
    cy.user_permissions.add(Permission.objects.get(codename=permission))
    chosen = {"action": "erase_descriptions", "_selected_action": over.pk}
    signed_in(cy).post("/admin/games/game/", chosen)
    assert fresh(over).description == fresh(rematch).description == left


def test_an_old_one_is_still_only_for_those_with_an_account(
    over, bob, cy, guest, client, signed_in
):
    Game.objects.update(description_needs_account=True)
    rematch = actions.rematch(fresh(over), bob, swapped=False)
    for game in (over, rematch):
        readers = (client, signed_in(guest), signed_in(cy))
        shown = [TYPED in words(reader.get(game.get_absolute_url())) for reader in readers]
        assert shown == [False, False, True]
