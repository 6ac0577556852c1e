"""The page that verifies a game's dice, and the game's record."""

import re
from uuid import uuid4

import pytest
from django.urls import reverse

from buttonmen import Auxiliary, Choose, Resign, Rules
from buttonmen.__main__ import main
from games.models import Game, Move
from games.models.button_limits import RANDOM
from games.setup.actions import SeatRequest, create_game, take_seat
from tests.support.games import at_attack, duel, move, next_move, play, text
from tests.support.games_by_format import seated
from tests.support.page_reading import words

VERIFIED = "Verified: every roll matches the seed."


@pytest.fixture
def verdicts(client, tmp_path, capsys):
    """What the page says of a game, and then the command's status and words for its download."""

    def both(game):
        download = client.get(reverse("game_record", args=[game.pk]))
        assert download["Content-Disposition"].startswith("attachment")
        (tmp_path / "game.json").write_bytes(download.content)
        status = main(["verify", str(tmp_path / "game.json")])
        page = client.get(reverse("verify_game", args=[game.pk]))
        return words(page), status, "".join(capsys.readouterr())

    return both


@pytest.mark.parametrize(
    ("format", "seats"),
    [("duel", 2), ("tag-team", 4), ("fifth-wheel", 5), ("royale", 2), ("chaos", 3)],
)
def test_every_format_is_replayed_and_verified(make_player, client, verdicts, format, seats):
    game = seated([make_player(f"Player{n}") for n in range(seats)], format)
    game = play(game, until=at_attack)
    game = move(game, *next_move(game))
    for seat in range(seats):
        game = game if game.is_over else move(game, seat, Resign(timed_out=True))
    for version in game.moves.values_list("version", flat=True):
        assert f"Move {version} of" in words(client.get(reverse("replay", args=[game.pk, version])))
    page, status, said = verdicts(game)
    assert (VERIFIED in page, status, VERIFIED in said) == (True, 0, True)


def test_random_buttons_are_checked_too(ann, bob, verdicts):
    game = create_game(
        ann, [SeatRequest(ann, RANDOM), SeatRequest(bob, RANDOM)], Rules(), uuid4().hex
    )
    game = move(take_seat(game.pk, bob), 0, Resign())
    page, status, _ = verdicts(game)
    assert (status, page.count("random pick:") >= 2) == (0, True)


def test_a_game_given_up_with_secrets_in_it_and_a_skipped_number_verifies(ann, bob, verdicts):
    game = move(duel(ann, bob, ("(X) +(6)", "Hammer")), 0, Auxiliary(True))
    game = move(move(game, 1, Auxiliary(True)), 0, Choose({"X": 9}))
    Game.objects.update(version=game.version + 1)  # as giving more time does
    page, status, _ = verdicts(move(game, 1, Resign()))
    assert (status, "before any die was rolled" in page) == (0, True)


def test_a_roll_changed_in_the_database_is_caught(ann, bob, verdicts):
    game = play(duel(ann, bob, wins=1))
    row = next(row for row in Move.objects.order_by("-version") if row.stored_draws["data"])
    row.stored_draws["data"][0][2] = 99
    row.save()
    page, status, said = verdicts(game)
    assert (status, VERIFIED in page) == (1, False)
    for told in (page, said):
        assert re.search(rf"Move {row.version}, roll 1 \(d\d+\) is 99, but the seed gives", told)


def test_a_running_game_cannot_be_checked_yet(ann, bob, verdicts):
    game = duel(ann, bob)
    page, status, said = verdicts(game)
    assert ("Not yet" in page, game.seal in page, game.seed in page) == (True, True, False)
    assert (status, "only when the game ends" in said) == (2, True)


def test_the_pages_own_recipe_gives_the_seal_and_the_first_roll(ann, bob, client, capsys):
    game = move(play(duel(ann, bob), until=at_attack), 0, Resign())
    page = text(client.get(reverse("verify_game", args=[game.pk])))
    exec(re.search(r"(import hashlib.*?)</code>", page, re.DOTALL)[1])
    first = re.search(r"Ann rolled (\d+)", text(client.get(game.get_absolute_url())))[1]
    assert capsys.readouterr().out.split() == [game.seal, first]
