"""Which games count in the statistics, and what is counted from each."""

from collections import Counter

import pytest

from buttonmen import Choose, Resign, Surrender, storage
from buttonmen.events import InitiativeWon
from buttonmen.randomness import DrawReason
from games.models import Button, Game, Move
from games.setup.actions import decline
from stats.models import (
    ButtonTotal,
    FaceTotal,
    InitiativeTotal,
    MatchUpTotal,
    Rating,
    SizeTotal,
    Summary,
)
from tests.support.games import button, challenge, duel, move, play, position
from tests.support.games_by_format import seated
from tests.support.made_up_results import counted

BUTTONS = ("(4) (6)", "(8) (10)")


def surrender(game):
    """The seat that has the initiative gives up the round."""
    seat = position(game).to_act[0]
    return move(game, seat, Surrender()), seat


def contested(game):
    game.seats.update(has_moved=True)
    return game


def rows(model, *fields):
    return set(model.objects.values_list(*fields))


def test_a_duel_counts_for_both_players_and_both_buttons(ann, bob):
    game = move(contested(duel(ann, bob)), 1, Resign())

    fields = ("player__username", "opponent__username", "button__name", "opposing_button__name")
    assert list(counted().values_list(*fields, "outcome", "finished_at")) == [
        ("Ann", "Bob", "Avis", "Hammer", "won", game.changed_at),
        ("Bob", "Ann", "Hammer", "Avis", "lost", game.changed_at),
    ]
    assert rows(ButtonTotal, "format", "button__name", "games", "wins") == {
        ("duel", "Avis", 1, 1),
        ("duel", "Hammer", 1, 0),
    }
    assert rows(MatchUpTotal, "button__name", "opposing_button__name", "wins") == {
        ("Avis", "Hammer", 1),
        ("Hammer", "Avis", 0),
    }


def test_unfinished_aborted_and_cancelled_games_count_nowhere(ann, bob):
    duel(ann, bob)
    move(duel(ann, bob), 0, Resign())
    decline(challenge(ann, bob).pk, bob)
    assert not counted()
    assert not Summary.objects.exists()


def test_rounds_are_counted_by_chosen_size_and_by_initiative(ann, bob):
    game = duel(ann, bob, ("(X) (X) (3,V) (4/20)", "(8) (10)"), wins=1)
    game, loser = surrender(move(game, 0, Choose({"X": 7, "V": 9}, (20,))))
    counted()

    wins = int(loser == 1)
    assert rows(SizeTotal, "die", "size", "rounds", "wins") == {
        ("X", 7, 1, wins),
        ("V", 9, 1, wins),
        ("4/20", 20, 1, wins),
    }
    assert rows(InitiativeTotal, "initiative", "rounds", "wins") == {(True, 1, 0), (False, 1, 1)}


def test_the_initiative_is_whoever_won_it_last(ann, bob):
    game, loser = surrender(duel(ann, bob, BUTTONS, wins=1))
    start = game.moves.earliest("version")
    start.stored_events = storage.dump([*start.events, InitiativeWon(1 - loser)])
    start.save()
    assert counted()[loser].rounds == [["lost", False, []]]


def test_every_roll_is_counted_but_no_card_or_one_sided_die(ann, bob):
    play(duel(ann, bob, ("(1) (4) (C)", "(6,6) (X)?"), wins=1))
    counted()

    log = Move.objects.values_list("stored_draws", flat=True)
    draws = [draw for stored in log for draw in storage.load_draws(stored)]
    assert any(draw.why is DrawReason.CARD for draw in draws)
    rolled = Counter((d.among, d.result) for d in draws if d.why in ("opening", "reroll"))
    assert rolled.pop((1, 1))
    assert rows(FaceTotal, "size", "face", "rolls") == {(*key, n) for key, n in rolled.items()}


def mirrored(ann, bob):
    return move(contested(duel(ann, bob, ("Avis", "Avis"))), 0, Resign())


def timed_out(ann, bob):
    game = contested(duel(ann, bob))
    return move(game, 0, Resign(timed_out=True))


def house_ruled(ann, bob):
    return move(contested(duel(ann, bob, casual=True)), 0, Resign())


def with_icons(ann, bob):
    return move(contested(duel(ann, bob, icons=True)), 0, Resign())


def home_made(ann, bob):
    Button.objects.create(name="Prototype", recipe="(4) (4)", author=ann)
    return move(contested(duel(ann, bob, ("Prototype", "Avis"))), 0, Resign())


def with_bot(ann, bob):
    bob.is_bot = True
    bob.save()
    return move(contested(duel(ann, bob)), 0, Resign())


@pytest.mark.parametrize(
    ("end", "rated"),
    [
        (mirrored, True),
        (timed_out, True),
        (house_ruled, False),
        (with_icons, False),
        (home_made, False),
        (with_bot, False),
    ],
)
def test_some_games_count_for_their_players_only(ann, bob, end, rated):
    end(ann, bob)
    assert [(each.outcome, each.for_player) for each in counted()] == [
        ("lost", True),
        ("won", True),
    ]
    assert not ButtonTotal.objects.exists()
    assert not MatchUpTotal.objects.exists()
    assert Rating.objects.exists() == rated


def test_a_game_for_fun_counts_for_its_buttons_but_moves_no_rating(ann, bob):
    game = contested(duel(ann, bob))
    Game.objects.update(rated=False)
    move(game, 0, Resign())
    counted()
    assert ButtonTotal.objects.count() == 2
    assert not Rating.objects.exists()


def test_a_deleted_button_is_left_out(ann, bob):
    game = contested(duel(ann, bob, BUTTONS))
    button(BUTTONS[0]).delete()
    move(game, 0, Resign())
    counted()
    assert rows(ButtonTotal, "button__name", "wins") == {(BUTTONS[1], 1)}
    assert not MatchUpTotal.objects.exists()


def plain(count):
    return [f"({size}) (20)" for size in range(4, 4 + count)]


def test_a_referee_counts_nowhere_and_wrestlers_in_their_own_format(make_player):
    players = [make_player(f"Player{n}") for n in range(5)]
    move(contested(seated(players, "fifth-wheel", plain(5))), 0, Resign())

    assert [each.outcome for each in counted()] == ["lost", "won", "lost", "won"]
    assert list(ButtonTotal.objects.values_list("format", flat=True)) == ["fifth-wheel"] * 4
    assert rows(Rating, "player", "pool") == {(each.pk, "team") for each in players[:4]}
    assert not MatchUpTotal.objects.exists()


def test_a_royale_counts_for_no_button(ann, bob):
    move(contested(seated([ann, bob], "royale", [plain(2), plain(4)[2:]])), 0, Resign())
    assert [(each.button, each.opponent) for each in counted()] == [(None, bob), (None, ann)]
    assert rows(Rating, "pool") == {("duel",)}


def test_a_time_out_early_in_chaos_keeps_the_game_from_its_buttons(ann, bob, cy):
    game = contested(seated([ann, bob, cy], "chaos", plain(3)))
    move(move(game, 0, Resign(timed_out=True)), 1, Resign())
    assert [each.outcome for each in counted()] == ["lost", "lost", "won"]
    assert not ButtonTotal.objects.exists()
    ratings = [each.ratings.get(pool="team").rating for each in (ann, bob, cy)]
    assert ratings[0] == ratings[1] < Rating.FIRST < ratings[2]


def test_a_player_in_several_seats_counts_once(ann, bob, cy):
    move(contested(seated([ann, bob, ann, cy], "tag-team", plain(4))), 1, Resign())
    own = counted().filter(for_player=True).values_list("player__username", "outcome")
    assert list(own) == [("Ann", "won"), ("Bob", "lost"), ("Cy", "lost")]
    assert not ButtonTotal.objects.exists()
