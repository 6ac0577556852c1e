"""The first yes to an Auxiliary die, which waits outside the game for the other answer."""

from datetime import timedelta

import pytest
from django.db.models import F

import buttonmen
from buttonmen import Auxiliary, Phase, Resign, storage
from buttonmen.randomness import SealedChance
from buttonmen.records.verification import verify
from games.clocks.timeouts import claim, enforce_strict_clocks
from games.computer.moves import _submit_move
from games.errors import Refused
from games.models import Game, Seat
from games.play.game_record import record_for
from games.play.waiting_games import count_waiting
from tests.support.api_client import ApiClient
from tests.support.games import duel, fresh, move, play, position, snapshot_games, text

YES, NO = Auxiliary(accept=True), Auxiliary(accept=False)
DAY = timedelta(days=1)


@pytest.fixture
def offer(ann, bob):
    return duel(ann, bob, ("(4) +(6)", "(8)"), wins=1, move_time=DAY)


def answers(game):
    return [(each.seat, each.action) for each in record_for(game, game.host).moves[1:3]]


def test_whoever_accepted_is_shown_that_they_wait(offer, ann, signed_in):
    page = text(signed_in(ann).get(move(offer, 0, YES).get_absolute_url()))
    assert "Waiting for Bob" in page
    assert "auxiliary-yes" not in page
    assert count_waiting(ann).turns == 0
    shown = ApiClient(ann).get(f"/games/{offer.pk}")
    assert [bool(seat["deadline"]) for seat in shown["seats"]] == [False, True]
    with pytest.raises(Refused, match="not your turn"):
        move(offer, 0, NO)


def test_two_yeses_are_both_in_a_record_that_checks_out(offer):
    said_at = move(offer, 0, YES).all_seats[0].secret_yes_at
    game = move(offer, 1, YES)
    assert [len(seat.dice) for seat in position(game).seats] == [2, 2]
    assert [(seat.has_moved, seat.secret_yes_at) for seat in game.all_seats] == [(True, None)] * 2
    assert game.all_seats[1].seen_version == game.version
    assert game.moves.get(seat=0).made_at == said_at
    game = play(game)
    assert answers(game) == [(0, YES), (1, YES)]
    assert not verify(record_for(game, game.host)).findings


@pytest.mark.parametrize("seat", [0, 1])
def test_a_game_given_up_during_the_offer_checks_out(offer, seat):
    game = move(move(offer, 0, YES), seat, Resign())
    assert answers(game) == [(0, YES), (seat, Resign())]
    assert not verify(record_for(game, game.host)).findings


def test_a_refused_answer_changes_nothing(ann, bob):
    game = duel(ann, bob, ("(4) +(X)", "Gordo"))
    for _ in range(2):
        before = snapshot_games()
        with pytest.raises(Refused, match="must decline"):
            move(game, 1, YES)
        assert snapshot_games() == before
        if fresh(game).all_seats[0].is_awaited:
            move(game, 0, YES)


def test_a_repeated_yes_acts_once(offer, ann):
    anns, moves = ApiClient(ann), f"/games/{offer.pk}/moves"

    def send(accept, status):
        action = {"type": "Auxiliary", "accept": accept}
        anns.post(moves, {"version": offer.version, "seat": 0, "action": action}, status)

    send(True, 201)
    send(True, 200)
    send(False, 409)
    move(offer, 1, YES)
    send(True, 200)


def test_a_worker_that_answers_second_for_a_computer_lets_it_be(offer):
    move(offer, 0, YES)
    before = snapshot_games()
    _submit_move(offer, offer.all_seats[0], YES)
    assert snapshot_games() == before


def test_only_a_player_who_has_answered_can_claim(offer, ann, bob):
    offer.seats.filter(number=1).update(deadline=F("deadline") - 2 * DAY)
    with pytest.raises(Refused):
        claim(offer.pk, ann)
    move(offer, 0, YES)
    assert claim(offer.pk, ann).ending == Game.Ending.TIMED_OUT


def test_a_strict_clock_forfeits_only_the_player_who_did_not_answer(offer):
    Game.objects.update(strict_clock=True)
    move(offer, 0, YES)
    Seat.objects.update(deadline=F("deadline") - 2 * DAY)
    enforce_strict_clocks()
    assert [seat.result for seat in fresh(offer).all_seats] == ["won", "lost"]


@pytest.mark.parametrize(("answer", "dice"), [(YES, 2), (NO, 1)])
def test_a_yes_that_is_stored_in_the_position_plays_on(offer, answer, dice):
    """That is where release 0.1 kept it."""
    accepted = buttonmen.apply(position(offer), 0, YES, SealedChance(offer.seed, 2)).position
    Game.objects.update(stored_position=storage.dump(accepted), version=2)
    offer.seats.filter(number=0).update(awaited_since=None, deadline=None)
    now = position(move(offer, 1, answer))
    assert (now.phase, [len(seat.dice) for seat in now.seats]) == (Phase.ATTACK, [dice] * 2)
