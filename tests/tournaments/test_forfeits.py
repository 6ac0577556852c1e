"""A tournament game that one side gives up before both have moved is won, but is not rated."""

from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from buttonmen import Choose, Resign
from games.models import Game, Seat
from games.setup.actions import rematch
from games.web.lobby.forms.rematch_prefill import rematch_query
from notifications.models import Notice
from stats.counting.count_finished_games import count_waiting
from stats.models import Rating, Summary
from tests.api.responder.client import Caller as ProtocolCaller
from tests.support.api_client import ApiClient
from tests.support.composed_mail import composed_mail
from tests.support.games import button, duel, fresh, move
from tests.support.page_reading import words
from tests.support.tournaments import after_sweep, expire_clocks, games_of, rated_players, running
from tournaments import actions

MIGRATION = "0003_forfeits"


def store_as_aborted_and_migrate():
    """Put every forfeit back as release 0.1 stored it, and then run the migration."""
    forfeits = Game.objects.filter(ending="forfeit")
    Seat.objects.filter(game__in=forfeits).update(result="")
    Notice.objects.filter(game__in=forfeits, kind="end").update(headline="Your game was aborted")
    forfeits.update(status="aborted", ending="timed_out", rated=True)
    apps = MigrationLoader(connection).project_state(("tournaments", MIGRATION)).apps
    import_module(f"tournaments.migrations.{MIGRATION}").mark_forfeits(apps, None)


@pytest.fixture(params=["new", "stored"])
def forfeit(request, ann, bob, cy):
    """A game in which Ann chose her dice and Bob never came."""
    event = running(cy, [*rated_players(1), ann, bob], [button("Avis")])
    [game] = games_of(event)
    move(game, game.seats_of(ann)[0].number, Choose({"X": 4}))
    expire_clocks(game)
    after_sweep(event)
    if request.param == "stored":
        store_as_aborted_and_migrate()
    return fresh(game)


def test_pages_and_mail_say_who_won_and_how(forfeit, ann, bob, cy, signed_in):
    url = forfeit.get_absolute_url()
    mails = {
        player: composed_mail(player, "end") for player in (ann, bob)
    }  # before they see the table
    for reader, headline in (ann, "You win"), (bob, "Ann wins"), (cy, "Ann wins"):
        for path in url, f"{url}replay/{forfeit.version}/":
            page = words(signed_in(reader).get(path))
            assert f"{headline} by forfeit" in page
            assert "Ann won by forfeit, which changes no rating." in page
            assert "abort" not in page.lower()
            assert "just for fun" not in page
    start = words(signed_in(cy).get(f"{url}replay/1/"))
    assert "wins by forfeit" not in start
    assert "just for fun" not in start
    assert "nothing to review" in signed_in(ann).get(f"{url}review/", follow=True).text
    for player, outcome, news in (
        (ann, "Won by forfeit", "You won against Bob by forfeit"),
        (bob, "Lost by forfeit", "You lost to Ann by forfeit"),
    ):
        assert outcome in words(signed_in(player).get("/"))
        assert news in words(signed_in(player).get("/inbox/"))
        mail = mails[player]
        assert news in mail.subject
        assert "abort" not in mail.body


def test_both_apis_give_the_result_and_no_statistic_counts_it(forfeit, ann, bob, cy):
    for reader in ann, bob, cy:
        shown = ApiClient(reader).get(f"/games/{forfeit.pk}")
        assert (shown["status"], shown["ending"], shown["rated"]) == ("finished", "forfeit", False)
        results = {seat["player"]["name"]: seat["result"] for seat in shown["seats"]}
        assert results == {"Ann": "won", "Bob": "lost"}
        data = ProtocolCaller(reader.username).load(forfeit.pk)
        wins = {each["playerName"]: each["gameScoreArray"]["W"] for each in data["playerDataArray"]}
        assert (data["gameState"], wins) == ("END_GAME", {"Ann": data["maxWins"], "Bob": 0})
    anns = ProtocolCaller("Ann")
    assert anns.ok("loadCompletedGames")["gameIdArray"] == [forfeit.pk]
    assert anns.ok("loadProfileInfo", playerName="Ann")["profile_info"]["n_games_won"] == 0
    count_waiting()
    assert not Summary.objects.exists()
    assert not Rating.objects.filter(player__in=[ann, bob]).exists()


@pytest.mark.parametrize("is_stored", [False, True])
def test_only_a_game_that_counted_and_that_one_side_gave_up_is_a_forfeit(ann, bob, is_stored):
    event = running(ann, rated_players(6), [button("Avis")], format="swiss")
    resigned, deserted, released = games_of(event)
    move(resigned, 0, Resign())
    expire_clocks(deserted)
    actions.remove(event.pk, ann, released.all_seats[1].player)
    move(released, 1, Resign())
    ordinary = move(duel(ann, bob), 0, Resign())
    after_sweep(event)
    if is_stored:
        store_as_aborted_and_migrate()
    games = [fresh(each) for each in (resigned, deserted, released, ordinary)]
    assert [(game.status, [seat.result for seat in game.all_seats]) for game in games] == [
        ("finished", ["lost", "won"]),
        *[("aborted", ["", ""])] * 3,
    ]


def test_a_rematch_of_a_forfeit_is_rated(forfeit, ann):
    assert rematch_query(forfeit, ann)["stakes"] == "rated"
    assert rematch(forfeit, ann, swapped=False).is_rated
