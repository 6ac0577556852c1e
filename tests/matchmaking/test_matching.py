"""Who is matched with whom, and on what terms."""

from datetime import timedelta

import pytest

from accounts.safety.block_actions import block, unblock
from accounts.suspension_and_deletion import delete_account, suspend
from games import rate_limits
from games.clocks.vacation import begin_vacation, end_vacation
from games.models import Button, Game
from games.setup.arranged_games import resign
from matchmaking.models import MatchRequest
from matchmaking.tasks import sweep
from notifications.models import Notice
from notifications.overdue_notices import notify_of_overdue_opponents
from stats.models import Pool, Rating
from tests.support.games import fresh, play
from tests.support.page_reading import words


def players_of(game):
    return {seat.player for seat in game.all_seats}


def rate(player, rating):
    Rating.objects.create(player=player, pool=Pool.DUEL, mu=25, sigma=1, rating=rating)


@pytest.mark.parametrize(
    ("pace", "move_time", "wins"),
    [("live", timedelta(minutes=5), 2), ("daily", timedelta(days=3), 3)],
)
def test_two_people_are_matched_however_far_apart(anns, bobs, ann, bob, pace, move_time, wins):
    rate(ann, 900)
    rate(bob, 2400)
    assert f"Looking for a {pace} opponent" in words(anns.ask(pace))

    page = bobs.ask(pace)

    game = Game.objects.get()
    assert page.redirect_chain == [(game.get_absolute_url(), 302)]
    assert players_of(game) == {ann, bob}
    assert (game.status, game.is_rated) == (Game.Status.PLAYING, True)
    assert (game.move_time, game.rules.wins_needed) == (move_time, (wins, wins))
    assert not anns.is_waiting
    assert not bobs.is_waiting
    assert play(game).status == Game.Status.FINISHED


def test_paces_do_not_mix_but_each_player_sees_the_other_waiting(anns, bobs):
    anns.ask("daily")
    assert "Daily game Somebody is waiting." in words(bobs.ask("live"))
    assert not Game.objects.exists()


@pytest.mark.parametrize(("own", "closest"), [(1250, "P0"), (None, "P1"), (1700, "P2")])
def test_the_closest_rating_is_taken_and_then_the_oldest(make_player, seeker, anns, own, closest):
    waiting = [make_player(f"P{number}") for number in range(4)]
    for at, (player, rating) in enumerate(zip(waiting, [1200, None, 1800, 1800], strict=True)):
        for other in waiting[:at]:
            block(player, other)
        if rating:
            rate(player, rating)
        seeker(player).ask("daily")
    if own:
        rate(anns.player, own)

    anns.ask("daily")

    assert {each.username for each in players_of(Game.objects.get())} == {"Ann", closest}


@pytest.mark.parametrize("order", [1, -1])
def test_a_block_keeps_two_apart_unseen_until_it_is_lifted(anns, bobs, ann, bob, order):
    anns.ask("daily")
    block(*[ann, bob][::order])
    assert "Somebody is waiting" not in words(bobs.client.get("/games/open/"))
    bobs.ask("daily")
    sweep()
    assert not Game.objects.exists()

    unblock(*[ann, bob][::order])
    sweep()
    sweep()
    assert players_of(Game.objects.get()) == {ann, bob}


@pytest.mark.parametrize("close", [suspend, delete_account])
def test_closing_an_account_removes_its_requests(anns, bobs, ann, close):
    anns.ask("daily")
    close(ann)
    assert not MatchRequest.objects.exists()
    bobs.ask("daily")
    assert not Game.objects.exists()


def test_vacation_holds_back_only_a_daily_request(anns, bobs, cys, ann, bob):
    anns.ask("daily")
    begin_vacation(ann.pk, 3)
    bobs.ask("daily")
    sweep()
    assert not Game.objects.exists()
    end_vacation(ann.pk)
    sweep()
    assert players_of(Game.objects.get()) == {ann, bob}

    begin_vacation(cys.player.pk, 3)
    assert "You are on vacation" in words(cys.ask("daily"))
    assert not cys.is_waiting
    cys.ask("live")
    assert cys.is_waiting


def test_a_bot_is_not_matched(anns, bobs, ann):
    anns.ask("daily")
    ann.is_bot = True
    ann.save()
    bobs.ask("daily")
    assert "matches only people" in words(anns.ask("live"))
    assert not Game.objects.exists()


def test_visitors_and_guests_see_that_somebody_waits_and_are_invited(
    anns, client, guest, signed_in
):
    assert "Somebody is waiting" not in words(client.get("/games/open/"))
    anns.ask("daily")
    for outsider in (client, signed_in(guest)):
        page = words(outsider.get("/games/open/"))
        assert "Somebody is waiting for a daily game" in page
        assert "Sign up to play a person" in page
        assert "Ann" not in page
        assert outsider.post("/find/", {"pace": "daily"}).url.startswith("/accounts/")
    assert MatchRequest.objects.count() == 1


@pytest.mark.parametrize("path", ["/find/", "/find/cancel/"])
@pytest.mark.parametrize("fields", [{}, {"pace": "weekly"}])
def test_an_unknown_pace_is_refused(anns, path, fields):
    assert "Choose a live or a daily game" in words(anns.client.post(path, fields, follow=True))
    assert not anns.is_waiting


def test_requests_count_towards_the_limit_on_making_games(anns, ann):
    rate_limits.spend(ann.pk, {rate_limits.GAMES: rate_limits.GAMES.count})
    assert "too many games" in words(anns.ask())
    assert not anns.is_waiting


def test_a_site_with_no_legal_buttons_says_so(anns):
    Button.objects.update(tournament_legal=False)
    assert "no tournament-legal buttons" in words(anns.ask())
    assert not anns.is_waiting


@pytest.mark.parametrize("pace", ["live", "daily"])
def test_a_repeated_tap_leads_to_the_same_game(anns, bobs, cys, pace):
    forms = {each: each.form(pace) for each in (anns, bobs)}
    for each in (anns, anns, bobs):
        each.client.post("/find/", forms[each])
    game = play(Game.objects.get(), until=lambda game: game.is_contested)
    cys.ask(pace)

    for each, form in forms.items():
        page = each.client.post("/find/", form, follow=True)
        assert page.redirect_chain == [(game.get_absolute_url(), 302)]
        assert "You already asked" in words(page)
    assert cys.is_waiting

    anns.ask(pace)  # from a page that knows of the first game
    assert Game.objects.count() == 2


def test_an_old_page_asks_anew_once_the_game_is_over(anns, bobs, bob):
    form = anns.form("live")
    anns.ask()
    bobs.ask()
    resign(Game.objects.get().pk, bob)
    anns.client.post("/find/", form)
    assert anns.is_waiting


def test_cancelling_gives_a_true_answer(anns, bobs):
    anns.ask()
    for _ in range(2):
        assert "You are no longer waiting for a live game" in words(anns.cancel())
    bobs.ask()
    assert not Game.objects.exists()

    anns.ask()
    page = bobs.cancel()
    assert "too late to cancel" in words(page)
    assert page.redirect_chain == [(Game.objects.get().get_absolute_url(), 302)]


def test_the_waiting_player_gets_a_notice_and_mail(post, anns, bobs, ann):
    anns.ask("daily")
    post.after(days=2)
    bobs.ask("daily")

    start = Notice.objects.get(kind=Notice.Kind.START, read_at=None)
    assert (start.player, start.headline) == (ann, "Your game against Bob has started")
    assert start.push_at is not None
    (mail,) = [each for each in post.after(minutes=10) if "ann@" in each["To"]]
    assert "Bob" in mail["Subject"]


def test_a_live_clock_warns_and_can_be_claimed(post, anns, bobs, ann, bob):
    anns.ask()
    bobs.ask()
    game = play(Game.objects.get(), until=lambda game: game.is_contested)
    game = play(game, until=lambda game: [s.is_awaited for s in game.all_seats] == [False, True])

    (warning,) = post.after(minutes=4, seconds=1)
    assert "bob@" in warning["To"]
    assert "running out" in warning["Subject"]
    post.after(minutes=1)
    notify_of_overdue_opponents()
    assert any("Bob ran out of time" in each["Subject"] for each in post.after(minutes=10))
    anns.client.post(f"/games/{game.pk}/claim/")
    assert fresh(game).ending == Game.Ending.TIMED_OUT
