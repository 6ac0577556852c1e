"""A mail's subject and counts are true, and agree with the inbox."""

import re

import pytest

from buttonmen import Resign
from games.models import Game
from notifications.headlines import headline
from notifications.models import Notice
from tests.support.composed_mail import composed_mail
from tests.support.games import at_attack, challenge, duel, fresh, move, play
from tests.support.games_by_format import seated
from tests.support.mail_fixtures import part, prefer


def linked(mail, kind="plain"):
    return sorted(map(int, re.findall(r"/games/(\d+)/", part(mail, kind))))


def told_of_the_end(player, game):
    """Return the inbox's words, having checked that the mail's are the same."""
    words = player.notices.get(kind="end", game=game).headline
    game.seats.update(seen_version=0)
    assert composed_mail(player, "end").subject == f"{words} (game {game.pk})"
    return words


@pytest.mark.parametrize("turn", ["off", "digest"])
def test_a_start_does_not_come_as_a_turn(post, ann, bob, turn):
    prefer(ann, turn=turn)
    prefer(bob, turn="off")
    game = duel(ann, bob)
    [mail] = post.after(minutes=2)
    assert mail["Subject"] == f"Your game against Bob has started (game {game.pk})"
    assert "Your turn" not in part(mail) + part(mail, "html")


def test_a_games_round_is_told_apart_from_its_tournaments(ann, bob):
    game = duel(ann, bob)
    Game.objects.filter(pk=game.pk).update(occasion="Round 3 of The Cup")
    assert "Round 3 of The Cup. Round 1 of the game." in composed_mail(ann, "turn").body


def test_several_starts_do_not_come_as_turns(post, ann, bob):
    prefer(ann, turn="off")
    prefer(bob, turn="off")
    duel(ann, bob), duel(ann, bob)
    [mail] = post.after(minutes=2)
    assert mail["Subject"] == "News of your games"
    assert part(mail).count("Your game against Bob has started.") == 2


def test_a_digest_lists_every_waiting_game_though_it_was_told_before(post, ann, bob, cy):
    prefer(bob, turn="digest")
    prefer(ann, turn="off", start="off")
    games = [duel(ann, bob), challenge(cy, bob)]
    challenge(bob, None)
    assert len(post.after(days=1)) == 2
    games.append(duel(ann, bob))
    [digest] = post.after(days=1)
    assert digest["Subject"] == "Daily digest: 3 games are waiting on you"
    assert linked(digest) == linked(digest, "html") == [game.pk for game in games]
    assert "Cy challenges you." in part(digest)


def test_a_mail_about_some_waiting_games_does_not_pass_for_all(post, ann, bob):
    challenge(ann, bob)
    post.after(minutes=2)
    challenge(ann, bob), challenge(ann, bob)
    [mail] = post.after(minutes=2)
    assert mail["Subject"] == "2 more games are waiting on you"
    for kind in ("plain", "html"):
        assert "In all, 3 games are waiting on you." in part(mail, kind)


def test_the_loser_is_told_that_they_lost(ann, bob):
    game = move(play(duel(ann, bob), until=at_attack), 1, Resign())
    assert told_of_the_end(bob, game) == "You lost to Ann"
    assert told_of_the_end(ann, game) == "You won against Bob"


WON, LOST, DRAWN = "won", "lost", "drawn"


@pytest.mark.parametrize(
    ("format", "results", "reader", "expected"),
    [
        ("chaos", [LOST, LOST, LOST, WON], 0, "You lost to P3"),
        ("chaos", [DRAWN, LOST, LOST, DRAWN], 0, "You drew with P3"),
        ("chaos", [DRAWN, LOST, LOST, DRAWN], 1, "You lost to P0 and P3"),
        ("tag-team", [LOST, WON, LOST, WON], 2, "You lost to P1 and P3"),
        ("tag-team", [DRAWN] * 4, 2, "You drew with P1 and P3"),
        ("fifth-wheel", [LOST, WON, LOST, WON, ""], 4, "P1 and P3 won the game that you refereed"),
        ("fifth-wheel", [*[DRAWN] * 4, ""], 4, "The game that you refereed was drawn"),
    ],
)
def test_a_result_names_the_right_players(make_player, format, results, reader, expected):
    game = seated([make_player(f"P{number}") for number in range(len(results))], format)
    game.status = Game.Status.FINISHED
    for seat, result in zip(game.all_seats, results, strict=True):
        seat.result = result
    assert headline(Notice.Kind.END, game, game.all_seats[reader]) == expected


@pytest.mark.parametrize(("format", "seats"), [("tag-team", 4), ("fifth-wheel", 5), ("royale", 2)])
def test_mail_and_inbox_agree_on_a_result_in_every_format(make_player, format, seats):
    players = [make_player(f"P{number}") for number in range(seats)]
    game = seated(players, format)
    game.seats.update(has_moved=True)
    game = fresh(move(game, 0, Resign()))
    told = [told_of_the_end(player, game) for player in players]
    assert [words.split()[1] for words in told[:2]] == ["lost", "won"]
