"""The win rates on the front page of the statistics."""

from buttonmen import Surrender
from games.models import Button
from games.setup.actions import decline
from stats.counting.count_finished_games import count_waiting
from tests.support.games import challenge, duel, move, text

LOSER, WINNER = "(1)", "(20,20)"  # the (1) always moves first, so it can always surrender


def surrendered(loser, winner, buttons=(LOSER, WINNER)):
    return move(duel(loser, winner, buttons, wins=1), 0, Surrender())


def rates(client, table):
    count_waiting()
    rows = client.get("/stats/").context[table].rows
    return [(str(who), rate.games, rate.wins, round(100 * rate.share)) for who, rate, _ in rows]


def test_finished_games_are_counted_for_players_and_buttons(ann, bob, cy, client):
    surrendered(ann, bob), surrendered(ann, bob), surrendered(bob, ann)
    duel(ann, cy)
    decline(challenge(ann, cy).pk, cy)

    assert rates(client, "players") == [("Bob", 3, 2, 67), ("Ann", 3, 1, 33)]
    assert rates(client, "buttons") == [(WINNER, 3, 3, 100), (LOSER, 3, 0, 0)]
    assert "67%" in text(client.get("/stats/"))


def test_a_mirror_match_counts_for_the_players_only(ann, bob, client):
    game = duel(ann, bob, ("(20)", "(20)"), wins=1)
    game = move(game, game.view_for([]).to_act[0], Surrender())
    assert sorted(row[1:] for row in rates(client, "players")) == [(1, 0, 0), (1, 1, 100)]
    assert rates(client, "buttons") == []


def test_a_game_still_ends_if_its_button_was_deleted(ann, bob, client):
    game = duel(ann, bob, (LOSER, WINNER), wins=1)
    Button.objects.filter(name=LOSER).delete()
    move(game, 0, Surrender())
    assert rates(client, "buttons") == [(WINNER, 1, 1, 100)]


def test_an_empty_site_says_how_to_fill_the_page(db, client):
    assert "Nothing to count yet." in text(client.get("/stats/", {"buttons": "junk"}))
