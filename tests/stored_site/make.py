"""How the release-0.1 files were made. Never make them again: see docs/developers/testing.md.

BUTTONMEN_DATA=$(mktemp -d) .venv/bin/python -m tests.stored_site.make NEW-NAME
"""

# ruff: noqa: E402
import json
import os
import random
import secrets
import sys
from datetime import timedelta
from pathlib import Path
from uuid import uuid4

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "buttonmen_site.settings"
os.environ["SECRET_KEY"] = "the key of a site that exists only in tests"
django.setup()

from django.core.management import call_command
from django.test import Client

import buttonmen
from accounts.actions import create_player
from api.responder.logins import start_login
from api.v1.tokens.actions import make_token
from buttonmen import Phase, Resign, Rules
from games.catalogue.workshop import create_button
from games.chat.actions import send_message
from games.models import Game
from games.setup.actions import SeatRequest, create_game
from notifications import outbox, unsubscribe, web_push
from stats.counting.count_finished_games import count_waiting
from tests.support import games, games_by_format, tournaments
from tests.support.players import PASSWORD
from tournaments.running.periodic_sweep import sweep

luck = random.Random(0)


def seated(*arguments, **rules):
    return games_by_format.seated(*arguments, seed=secrets.token_hex(32), **rules)


def duel(*arguments, **rules):
    return games.duel(*arguments, seed=secrets.token_hex(32), **rules)


def play_a_round(event):
    for game in tournaments.games_of(event):
        play(game)
    sweep()


def play(game, until=lambda now: False):
    """Play at random until a position that `until` accepts, or the end, and return the game."""
    while not (game.is_over or until(now := games.position(game))):
        seat = now.to_act[0]
        game = games.move(game, seat, buttonmen.random_action(now, seat, luck))
    return game


def half_answered(game):
    """Play until one seat has made its secret choice and another has not."""
    waiting = len(games.position(game).to_act)
    return play(game, lambda now: len(now.to_act) < waiting)


def in_phase(phase, start):
    """Start and play games until one reaches this phase, and return it."""
    while (game := play(start(), lambda now: now.phase is phase)).is_over:
        pass
    return game


def every_format(players):
    """Create a finished game and two unfinished ones in each format."""
    tables = [
        (2, "duel", {"wins_needed": (2, 2)}),
        (4, "tag-team", {"rounds": 1}),
        (5, "fifth-wheel", {"rounds": 1}),
        (2, "royale", {}),
        (3, "chaos", {}),
    ]
    for seats, format, rules in tables:
        play(seated(players[:seats], format, **rules))
        half_answered(seated(players[:seats], format, **rules))
        game = seated(players[:seats], format, **rules)
        play(game, lambda now: any(seat.captured or seat.lost for seat in now.seats))


def every_phase(players):
    """Create a game that waits in each phase before the attacks."""

    def between(*recipes):
        return lambda: duel(*players[:2], recipes)

    half_answered(duel(*players[:2], ("(4) (8) +(X)", "(6) (10) +(12)")))
    in_phase(Phase.RESERVE, between("(4) (8) r(12) r(20)", "(6) (10) r(4) r(X)"))
    in_phase(Phase.INITIATIVE, between("f(8) c(12) (20)", "f(10) c(6) (12)"))
    in_phase(Phase.CHOOSE, between("(4/12) (X,X) p(20)", "z(8) (Y)! s(10)"))
    in_phase(Phase.RING, lambda: seated(players[:4], "tag-team"))
    in_phase(Phase.BUTTON, lambda: seated(players[:2], "royale"))


def other_features(players):
    """Create chat, challenges, a workshop button and tournaments. Return the game with chat."""
    ann, bob, *_ = players
    talked = duel(ann, bob, move_time=timedelta(days=3))
    send_message(talked.pk, ann, "Good luck, Zoë \N{GAME DIE} <b>& all</b>")
    games.move(duel(ann, bob), 1, Resign())
    games.challenge(bob, ann)
    games_by_format.forming([ann, bob, None], "chaos")
    own = create_button(ann, "Homemade", "(4) p(8) (X)")
    create_game(ann, [SeatRequest(ann, own), SeatRequest(None)], Rules(), uuid4().hex, by_link=True)
    small = [games.button("Avis")]
    cup = tournaments.running(ann, players[:3], small)
    play_a_round(cup)
    play_a_round(cup)
    league = tournaments.running(ann, players[:4], small, name="The League", format="round_robin")
    play_a_round(league)
    return talked


def main(name):
    backup = Path(__file__).with_name(f"{name}.jsonl.gz")
    call_command("migrate", verbosity=0)
    names = ["Ann", "Bob", "Cy", "Di", "Ed"]
    players = [create_player(each, f"{each.lower()}@example.com", PASSWORD) for each in names]
    every_format(players)
    every_phase(players)
    talked = other_features(players)
    count_waiting()
    outbox.gather()
    browser = Client()
    browser.force_login(players[0])
    facts = {
        "password": PASSWORD,
        "session": browser.session.session_key,
        "token": make_token(players[0], "Bot", "play"),
        "responder_login": start_login(players[0]),
        "unsubscribe": unsubscribe.url_for(players[0], ["turn"]),
        "push_key": web_push.public_key(),
        "chat": talked.pk,
        "games": {
            game.pk: [game.rules.format, game.status, game.version, phase_of(game)]
            for game in Game.objects.order_by("pk")
        },
    }
    call_command("backup", backup)
    backup.with_name(f"{name}.json").write_text(json.dumps(facts) + "\n")


def phase_of(game):
    return now.phase if (now := games.position(game)) else None


if __name__ == "__main__":
    main(sys.argv[1])
