"""Sharing a workshop button by link or publicly, and playing somebody else's."""

from uuid import uuid4

import pytest

from accounts.models import Player
from accounts.safety.block_actions import block
from accounts.suspension_and_deletion import delete_account, reinstate, suspend
from buttonmen import Resign, Rules
from games.catalogue import sharing
from games.catalogue.workshop import change_button, create_button, delete_button
from games.errors import Refused
from games.models import Button, Game
from games.setup import actions
from games.setup.actions import SeatRequest
from games.web.workshop import sharing_views
from stats.counting.count_finished_games import count_waiting
from stats.models import Result
from tests.support.games import button, fresh, move, play
from tests.support.page_reading import words


def shared(author, how, name="Ann's Anvil"):
    return sharing.share(author, create_button(author, name, "(4) (6)").pk, how)


def offer(host, rival, chosen):
    places = [SeatRequest(host, chosen), SeatRequest(rival, button("(6) (8)"))]
    return actions.create_game(host, places, Rules(wins_needed=(1, 1)), uuid4().hex)


def may_play(player, chosen):
    return Button.objects.usable_by(player).contains(chosen)


def test_a_link_lets_its_holder_play_until_it_is_withdrawn(ann, bob, cy, signed_in, client):
    own, anns, bobs = create_button(ann, "Anvil", "(4) (6)"), signed_in(ann), signed_in(bob)

    def share(how):
        return anns.post(f"/workshop/{own.slug}/share/", {"sharing": how}, follow=True)

    with pytest.raises(Refused, match="cannot be played"):
        offer(bob, cy, own)
    page = share("link")
    link = page.context["button"].shared_path
    assert link in page.text
    assert page.redirect_chain[0][0].endswith("#share")
    assert link in share("link").text  # a second tap
    assert "by Ann" in words(client.get(link))
    assert "Anvil" not in client.get("/shared/").text
    assert bobs.get(own.get_absolute_url()).status_code == 404

    form = bobs.post(link, {"play": ""}, follow=True).context["form"]
    assert form["button"].value() == str(own.pk)
    game = actions.take_seat(offer(bob, cy, own).pk, cy)
    assert not game.rated
    assert not may_play(cy, own)
    for path in (game.get_absolute_url(), own.get_absolute_url(), "/workshop/", "/games/new/"):
        assert link.split("/")[2] not in bobs.get(path).content.decode()
    assert bobs.get(own.get_absolute_url()).status_code == 200

    share("private")
    assert link not in share("link").text
    assert "withdrawn" in bobs.post(link, {"keep": ""}).text
    assert not may_play(bob, own)


def test_a_visitor_plays_the_computer_with_one_tap(ann, client):
    linked = shared(ann, "link")
    sent = {"level": "easy", "token": "t"}
    assert client.post(linked.shared_path, sent).url == client.post(linked.shared_path, sent).url
    guest, computer = Game.objects.get().all_seats
    assert (guest.is_guest, guest.button.name, computer.is_computer) == (True, linked.name, True)
    assert client.post(linked.shared_path, {"play": ""}).url.startswith("/accounts/signup/")


def test_the_public_list_is_searched_and_paged(ann, bob, client, monkeypatch):
    monkeypatch.setattr(sharing_views, "PAGE_LENGTH", 2)
    first = shared(ann, "public", "Old Anvil")
    shared(bob, "public", "Brick"), shared(ann, "public", "Crate"), shared(bob, "link", "Dent")
    sharing.share(ann, first.pk, "private"), sharing.share(ann, first.pk, "public")

    def listed(**query):
        return [each.name for each in client.get("/shared/", query).context["page"]]

    assert (listed(), listed(page=2)) == (["Crate", "Brick"], ["Old Anvil"])
    assert (listed(q="BOB"), listed(q="anvil ann"), listed(q="dent")) == (
        ["Brick"],
        ["Old Anvil"],
        [],
    )
    assert may_play(bob, first)
    assert not Button.objects.offered_to(bob).contains(first)


def test_nobody_fills_the_list(ann, monkeypatch):
    monkeypatch.setattr(sharing, "MAX_PUBLIC_BUTTONS", 1)
    sharing.share(ann, shared(ann, "public").pk, "public")
    with pytest.raises(Refused, match="which is the limit"):
        shared(ann, "public", "Another")


def test_staff_bar_a_button_from_the_list(ann, bob, admin_client):
    rude = shared(ann, "public")
    admin_client.post(
        "/admin/games/button/", {"action": "bar_from_list", "_selected_action": rude.pk}
    )
    assert not may_play(bob, rude)
    change_button(ann, rude.pk, "Ruder", "(4)")
    with pytest.raises(Refused, match="barred"):
        sharing.share(ann, rude.pk, "public")


def test_a_suspended_authors_buttons_are_hidden_meanwhile(ann, bob, client):
    public, linked = shared(ann, "public"), shared(ann, "link", "Other")
    sharing.keep(bob, linked.link_key)

    def state():
        return [(client.get(e.shared_path).status_code, may_play(bob, e)) for e in (public, linked)]

    suspend(ann)
    assert state() == [(404, False)] * 2
    reinstate(ann)
    assert state() == [(200, True)] * 2


def test_a_block_hides_buttons_from_the_blocker_alone(ann, bob, cy, signed_in):
    anns, bobs = shared(ann, "public"), shared(bob, "public", "Brick")
    sharing.keep(bob, shared(ann, "link", "Other").link_key)
    offer(bob, cy, anns)  # which makes it a recent button
    block(bob, ann)
    for player, text, count in ((bob, "anvil", 0), (ann, "brick", 1)):
        found = signed_in(player).get("/search/buttons/", {"q": text}).json()["buttons"]
        assert sum(each["id"] in (anns.pk, bobs.pk) for each in found) == count
    assert "Anvil" not in signed_in(bob).get("/games/new/").text
    assert (list(sharing.public_list(bob)), list(sharing.public_list(ann))) == (
        [bobs],
        [bobs, anns],
    )
    assert not bob.kept_buttons.exists()


@pytest.mark.parametrize(
    ("change", "is_carried"),
    [
        (lambda own: change_button(own.author, own.pk, "New", "(20)"), True),
        (lambda own: sharing.share(own.author, own.pk, "private"), False),
        (lambda own: delete_button(own.author, own.pk), False),
        (lambda own: suspend(own.author), False),
    ],
)
def test_a_challenge_keeps_its_copy_and_a_rematch_asks_again(ann, bob, cy, change, is_carried):
    own = shared(ann, "public")
    waiting = offer(bob, cy, own)
    change(own)
    game = move(actions.take_seat(waiting.pk, cy), 0, Resign())
    assert game.all_seats[0].button.recipe == "(4) (6)"
    again = actions.rematch(fresh(game), bob, swapped=False)
    assert again.all_seats[0].buttons == (game.all_seats[0].buttons if is_carried else ())


def test_a_deleted_authors_name_leaves_other_peoples_games(ann, bob, cy, client):
    own, namesake = shared(ann, "public"), shared(bob, "public", "Bob beats Ann")
    game = play(actions.take_seat(offer(bob, cy, own).pk, cy))
    other = offer(ann, cy, namesake)
    count_waiting()
    delete_button(ann, own.pk), delete_button(bob, namesake.pk)
    delete_account(Player.objects.get(pk=ann.pk))
    assert "Anvil" not in client.get(f"/games/{game.pk}/record.json").text
    assert Result.objects.get(seat=0).played_as == f"workshop button {own.pk}"
    assert fresh(other).all_seats[0].button.name == "Bob beats Ann"
