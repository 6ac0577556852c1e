"""What a rematch takes from the games before it: their chat, a link, and the score."""

import re
from importlib import import_module
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.apps import apps
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Block, Player, Report
from accounts.suspension_and_deletion import delete_account
from buttonmen import Resign, Rules
from games.chat.actions import allow_spectators, mark_read, send_message
from games.chat.visibility import unread_counts
from games.models import Game
from games.series import MAX_EARLIER_GAMES, previous_game_id, series_score
from games.setup import actions
from games.setup.actions import Rematch, SeatRequest, create_game
from games.web.chat.panel import ChatPanel
from tests.api.responder.client import Caller as Responder
from tests.support.api_client import ApiClient
from tests.support.games import button, challenge, duel, form, fresh, move, next_move, play
from tests.support.games_by_format import seated
from tests.support.page_reading import count_queries, links, words
from tests.support.players import PASSWORD

VISITOR = AnonymousUser()
RESULTS = {"W": "won", "L": "lost", "D": "drawn", "-": ""}


def ended(game, results):
    """End the game with a result for each seat, such as "WL"."""
    for number, letter in enumerate(results):
        game.seats.filter(number=number).update(result=RESULTS[letter], awaited_since=None)
    Game.objects.filter(pk=game.pk).update(status="finished")
    return fresh(game)


def again(game, players=None, **terms):
    """Return a started rematch, with the players in the same seats or in these."""
    players = players or [seat.player for seat in game.all_seats]
    places = [SeatRequest(player, button("Avis")) for player in players]
    rematch = Rematch(game, Game.Rematch.NEW)
    new = create_game(players[0], places, game.rules, uuid4().hex, rematch=rematch, **terms)
    for player in players:
        actions.take_seat(new.pk, player)
    return fresh(new)


def chat(game, viewer):
    return [message.text for message in ChatPanel(fresh(game), viewer).messages]


def test_the_table_links_back_and_counts_each_game_as_it_ends(ann, bob, client):
    first = play(duel(ann, bob, wins=1))
    winner, loser = sorted(first.all_seats, key=lambda seat: seat.result != "won")
    assert "Series" not in words(client.get(first.get_absolute_url()))

    second = actions.rematch(first, ann, swapped=True)
    for _ in ("on offer", "under way"):
        page = client.get(second.get_absolute_url())
        assert f"Series: {winner.name} won 1, {loser.name} won 0." in words(page)
        assert links(page)["Previous game"] == first.get_absolute_url()
        second = actions.take_seat(second.pk, bob)
    move(play(second, until=lambda game: game.is_contested), loser.number, Resign())
    assert f"{winner.name} won 2, {loser.name} won 0." in words(client.get(page.wsgi_request.path))
    assert ApiClient(ann).get(f"/games/{second.pk}")["rematch_of"] == first.pk


def test_wins_follow_the_player_through_draws_aborts_and_changes_of_seat(ann, bob):
    game = again(move(duel(ann, bob), 0, Resign()))
    assert (series_score(game, ann), bool(previous_game_id(game, ann))) == ("", True)
    game = again(ended(game, "WL"), [bob, ann])
    game = again(ended(game, "LW"))
    game = ended(game, "DD")
    actions.decline(actions.rematch(game, ann, swapped=False).pk, bob)
    game = again(ended(again(game), "WL"))
    assert series_score(game, VISITOR) == "Ann won 2, Bob won 1, 1 drawn"


def test_team_mates_are_named_together_until_the_teams_change(ann, bob, cy, make_player):
    dee, ref = make_player("Dee"), make_player("Ref")
    game = seated([ann, bob, cy, dee, ref], "fifth-wheel")
    assert [seat.team for seat in game.all_seats] == [0, 1, 0, 1, None]
    game = again(ended(game, "WLWL-"))
    assert series_score(game, ref) == "Ann and Cy won 1, Bob and Dee won 0"
    game = again(ended(game, "WLWL-"), [ann, cy, bob, ref, dee])
    assert series_score(game, ref) == "Ann won 2, Cy won 2, Bob won 0, Ref won 0"


def test_two_seats_of_a_person_count_once_and_those_of_a_computer_apart(ann):
    easy = Player.objects.computer("easy")
    players = [ann, easy, ann, easy]
    places = [SeatRequest(player, button("Avis")) for player in players]
    game = again(ended(create_game(ann, places, Rules(format="tag-team"), "1"), "WLWL"))
    assert series_score(game, ann) == "Ann won 1, Easy Computer 1 and Easy Computer 2 won 0"

    game = create_game(ann, [places[0], places[1], places[1]], Rules(format="chaos"), "2")
    game = again(ended(game, "LLW"))
    assert series_score(game, ann) == "Easy Computer 2 won 1, Ann won 0, Easy Computer 1 won 0"


def test_outsiders_learn_nothing_of_a_private_game_in_the_series(ann, bob, cy):
    private = ended(again(ended(duel(ann, bob), "WL"), is_private=True), "WL")
    game = again(private)
    for outsider in (cy, VISITOR):
        assert (series_score(game, outsider), previous_game_id(game, outsider)) == ("", None)
    assert previous_game_id(game, bob) == private.pk

    game = again(ended(game, "LW"))
    assert series_score(game, cy) == "Bob won 1, Ann won 0"
    assert series_score(game, bob) == "Ann won 2, Bob won 1"


def test_the_players_get_their_chat_and_spectators_do_not(ann, bob, cy, signed_in):
    first = duel(ann, bob)
    for player in (ann, bob):
        allow_spectators(first.pk, player, True)
    mark_read(first, bob, send_message(first.pk, ann, "Good luck").number)
    game = again(ended(first, "WL"))
    assert chat(game, bob) == ["Good luck"]
    for player in (ann, bob):
        allow_spectators(game.pk, player, True)
    send_message(game.pk, ann, "Again")
    send_message(first.pk, ann, "Wrong table")

    assert chat(game, bob) == ["Good luck", "Again", "Wrong table"]
    assert chat(game, cy) == chat(game, VISITOR) == ["Again"]
    assert [entry["message"] for entry in Responder("Cy").load(game.pk)["gameChatLog"]] == ["Again"]
    assert [each.text for each in ChatPanel(game, bob).unread] == ["Again"]
    assert unread_counts(Game.objects.all(), bob) == {first.pk: 1, game.pk: 1}
    assert words(signed_in(bob).get(game.get_absolute_url())).count(f"Game {first.pk} · ") == 2


def test_team_talk_blocks_and_deletion_hide_what_they_hid_before(ann, bob, cy, make_player):
    dee = make_player("Dee")
    first = seated([ann, bob, cy, dee], "tag-team")
    send_message(first.pk, ann, "psst", to_team=True)
    send_message(first.pk, dee, "hello")
    game = again(ended(first, "WLWL"), [ann, cy, bob, dee])
    assert (chat(game, cy), chat(game, bob)) == (["psst", "hello"], ["hello"])

    Block.objects.create(player=cy, blocked=ann)
    assert chat(game, cy) == ["hello"]
    delete_account(dee)
    assert chat(game, ann) == ["psst"]


def test_a_stranger_in_a_seat_starts_a_new_series(ann, bob, cy, make_player):
    first, dee = seated([ann, bob, cy], "chaos"), make_player("Dee")
    send_message(first.pk, ann, "between us")
    offer = actions.rematch(ended(first, "WLL"), ann, swapped=False)
    assert chat(offer, cy) == ["between us"]
    actions.decline(offer.pk, cy)
    actions.take_seat(offer.pk, bob)
    game = actions.take_seat(offer.pk, dee, button("Avis"))
    assert [chat(game, each) for each in (ann, cy, dee)] == [[], [], []]
    assert series_score(game, ann) == ""

    game = again(ended(game, "LLW"))
    assert (chat(game, ann), series_score(game, ann)) == ([], "Dee won 1, Ann won 0, Bob won 0")


def test_a_guest_who_signs_in_keeps_the_series(guest, ann, signed_in):
    game = again(ended(challenge(guest, Player.objects.computer("easy")), "WL"))
    signed_in(guest).post("/accounts/login/", {"login": "Ann", "password": PASSWORD})
    for viewer in (ann, VISITOR):
        assert series_score(fresh(game), viewer) == "Ann won 1, Easy Computer won 0"


def test_a_report_quotes_the_chat_that_was_carried_over(ann, bob, signed_in):
    first = duel(ann, bob)
    send_message(first.pk, ann, "You are useless")
    game = again(ended(first, "WL"))
    signed_in(bob).post("/stats/players/Ann/report/", {"reason": "spam", "game": game.pk})
    assert Report.objects.get().chat.endswith("Ann: You are useless")


def test_a_long_series_costs_a_page_and_a_move_nothing(ann, bob, signed_in):
    browsers = [signed_in(ann), signed_in(bob)]

    def queries(game):
        for player in (ann, bob):
            send_message(game.pk, player, "hello")
        seat, action = next_move(game)
        url, fields = game.get_absolute_url(), form(game, seat, action)
        page = [count_queries(browsers[seat], url) for _ in range(2)][-1]
        with CaptureQueriesContext(connection) as moving:
            assert (
                browsers[seat].post(url, fields, headers={"HX-Request": "true"}).status_code == 200
            )
        return page, len(moving)

    game = duel(ann, bob)
    alone = queries(game)
    for number in range(MAX_EARLIER_GAMES + 2):
        send_message(game.pk, ann, str(number))
        game = again(ended(game, "WL"))
    assert chat(game, bob) == [str(number + 2) for number in range(MAX_EARLIER_GAMES)]
    assert series_score(game, bob) == f"Ann won {MAX_EARLIER_GAMES + 2}, Bob won 0"
    assert queries(game) == alone
    older = [
        url
        for url in links(browsers[1].get(game.get_absolute_url())).values()
        if url[-5:] == "chat/"
    ]
    assert re.findall(r'<p dir="auto">(\d+)<', browsers[1].get(older[0]).text) == ["0", "1", "2"]


@pytest.mark.parametrize("is_cancelled", [False, True])
def test_the_protocol_may_follow_one_game_twice(ann, bob, is_cancelled):
    last = again(ended(duel(ann, bob), "LW"))
    if is_cancelled:
        last = actions.decline(actions.rematch(ended(last, "--"), ann, swapped=False).pk, bob)
    else:
        ended(last, "--")
    anns = Responder("Ann")
    made = {anns.challenge("Bob", previousGameId=last.pk) for _ in range(2)}
    assert [anns.load(pk)["previousGameId"] for pk in made] == [last.pk] * 2
    assert {series_score(Game.objects.get(pk=pk), ann) for pk in made} == {"Bob won 1, Ann won 0"}


def test_the_migration_gives_old_rematches_the_same_series(ann, bob, cy):
    game = duel(ann, bob)
    for results, is_private in [("WL", True), ("DD", False), ("LW", False), ("--", False)]:
        game = again(ended(game, results), is_private=is_private)
    again(ended(again(ended(game, "WL"), [ann, cy]), "LW"))
    easy = Player.objects.computer("easy")
    again(ended(challenge(ann, easy), "LW"))

    def shown():
        return [
            (series_score(game, viewer), previous_game_id(game, viewer))
            for game in Game.objects.order_by("pk")
            for viewer in (ann, VISITOR)
        ]

    before = shown()
    Game.objects.update(stored_series=None)
    migration = import_module("games.migrations.0017_summarise_series")
    migration.summarise_series(apps, SimpleNamespace(connection=connection))
    assert shown() == before
