"""The rate limits on challenges, invitations, tournaments, chat edits, sign-ups and resets."""

from dataclasses import replace
from datetime import timedelta
from itertools import count

import pytest
from django.utils import timezone

from accounts.models import Player
from buttonmen import Resign
from games import rate_limits
from games.chat.actions import MAX_MESSAGES_PER_MINUTE, send_message
from games.errors import TooOften
from games.models import Game, Message, TokenBuckets
from games.setup import actions as lobby
from tests.api.responder.client import Caller as Responder
from tests.support.api_client import ApiClient, duel_with
from tests.support.games import (
    button,
    challenge,
    duel,
    move,
    run_concurrently,
    snapshot_games,
    text,
)
from tests.support.games_by_format import forming
from tests.support.players import PASSWORD
from tests.support.tournaments import organise, rated_players
from tournaments import actions as tournaments


@pytest.fixture(autouse=True)
def three_of_each(monkeypatch):
    for name in ("GAMES", "TOURNAMENTS", "MESSAGE_EDITS"):
        monkeypatch.setattr(rate_limits, name, replace(getattr(rate_limits, name), count=3))
    monkeypatch.setattr(rate_limits, "INVITATIONS", replace(rate_limits.INVITATIONS, count=5))
    monkeypatch.setattr(rate_limits, "MAX_INVITATIONS_TO_ONE_PLAYER", 2)


def times_allowed(deed, complaint):
    for done in count():
        assert done < 10
        try:
            deed()
        except TooOften as refusal:
            reason = str(refusal)
            break
    assert complaint in reason
    return done


def test_withdrawing_a_challenge_does_not_buy_another(ann, bob, cy):
    assert times_allowed(lambda: lobby.withdraw(challenge(ann, bob).pk, ann), "sent Bob") == 2
    challenge(ann, cy)
    challenge(bob, ann)


def test_open_games_run_out_and_come_back_with_time(ann, monkeypatch):
    def offer():
        lobby.withdraw(challenge(ann, None).pk, ann)

    assert times_allowed(offer, "never started. Try again in 20 minutes.") == 3
    later = timezone.now() + timedelta(minutes=20)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert times_allowed(offer, "never started") == 1


def test_what_is_taken_up_costs_nothing(ann, bob):
    for _ in range(6):
        duel(ann, bob)
    for _ in range(3):
        tournaments.enter(organise(ann, [bob]).pk, bob)
    assert times_allowed(lambda: challenge(ann, bob), "sent Bob") == 2


def test_asking_an_invitee_to_the_same_seat_or_event_again_counts(ann, bob, cy):
    game, event = forming([ann, None, None], "chaos"), organise(ann)

    def to_a_seat():
        lobby.invite(game.pk, ann, 1, bob)
        lobby.invite(game.pk, ann, 1, None)

    def to_an_event():
        tournaments.invite(event.pk, ann, [cy])
        tournaments.remove(event.pk, ann, cy)

    assert times_allowed(to_a_seat, "sent Bob") == times_allowed(to_an_event, "sent Cy") == 2


def test_an_invitee_who_accepts_at_once_is_asked_by_a_host_who_keeps_giving_up(ann, bob):
    bob.challenges = Player.Challenges.ACCEPT
    bob.save()
    for _ in range(3):
        move(challenge(ann, bob), 0, Resign())
    assert challenge(ann, bob).status == Game.Status.FORMING


def test_cancelling_a_tournament_buys_neither_another_nor_its_invitations(ann, signed_in):
    invitees = rated_players(4)
    tournaments.cancel(organise(ann, invitees).pk, ann)
    event = organise(ann)
    page = signed_in(ann).post(f"/tournaments/{event.pk}/invite/", {"guests": "P1, P2"})
    assert "too many invitations that nobody has taken up" in text(page)
    assert "P1, P2" in text(page)
    assert not event.entries.exists()
    assert times_allowed(lambda: tournaments.cancel(organise(ann).pk, ann), "tournaments") == 1


def test_the_page_and_both_apis_share_one_count_and_a_refusal_changes_nothing(ann, bob, signed_in):
    ours, theirs = ApiClient(ann), Responder("Ann")
    ours.post("/games", duel_with("Bob"), 201)
    theirs.challenge("Bob")
    before = snapshot_games()

    reply = ours.send("POST", "/games", duel_with("Bob"))
    assert reply.status_code == 429
    assert int(reply["Retry-After"]) == pytest.approx(12 * 3600, abs=120)
    seats = [["Ann", "Avis"], ["Bob", "Avis"]]
    assert "too many" in theirs.refusal("createGame", playerInfoArray=seats, maxWins=1)
    fields = {"opponent": "bOB", "button": button("Avis").pk, "wins_needed": 1, "token": "t"}
    page = text(signed_in(ann).post("/games/new/", fields))
    assert "too many invitations that they have not taken up. Try again in 12 hours." in page
    assert 'value="bOB"' in page
    assert snapshot_games() == before


@pytest.mark.parametrize("new_text", ["Edited", ""])
def test_a_message_cannot_be_edited_or_taken_back_without_end(ann, bob, new_text):
    game, caller = duel(ann, bob), Responder("Ann")
    caller.ok("submitDieValues", game=game.pk, roundNumber=1, timestamp=0, swingValueArray={"X": 4})

    def reword():
        if not Message.objects.exists():
            caller.ok("submitChat", game=game.pk, chat="Hello")
        sent_at = int(Message.objects.get().sent_at.timestamp())
        return caller.call("submitChat", game=game.pk, chat=new_text, edit=sent_at)

    replies = [reword() for _ in range(4)]
    assert [each["status"] for each in replies] == ["ok", "ok", "ok", "failed"]
    assert "changed your messages too often" in replies[-1]["message"]


def test_one_switch_lifts_them(ann, bob, settings):
    settings.BUTTONMEN_RATE_LIMITS = False
    for _ in range(4):
        game = challenge(ann, bob)
        organise(ann, [bob])
    for number in range(MAX_MESSAGES_PER_MINUTE + 1):
        send_message(game.pk, ann, str(number))
    assert game.messages.count() > MAX_MESSAGES_PER_MINUTE
    assert not TokenBuckets.objects.exists()


def test_requests_at_the_same_instant_cannot_overspend(transactional_db, ann):
    def spend():
        try:
            rate_limits.spend(ann.pk, {rate_limits.GAMES: 1})
        except TooOften:
            return 0
        return 1

    assert sum(run_concurrently(*[spend] * 6)) == 3


def test_sign_up_past_its_limit_keeps_the_form_and_tells_nothing_of_the_address(
    ann, client, settings
):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/d/ip"}
    typed = {"username": "Dee", "email": ann.email, "password1": PASSWORD}
    assert "Another player has" in text(client.post("/accounts/signup/", typed))
    page = client.post("/accounts/signup/", typed)
    assert page.status_code == 429
    assert all(each in text(page) for each in ("too many sign-ups", 'value="Dee"', ann.email))
    assert not any(each in text(page) for each in ("Another player has", PASSWORD))


def test_reset_mail_past_its_limit_keeps_the_form(ann, client, mailoutbox):
    *_, page = (client.post("/accounts/password/reset/", {"email": ann.email}) for _ in range(6))
    assert (page.status_code, len(mailoutbox)) == (429, 5)
    assert all(each in text(page) for each in ("Too many links", ann.email))
