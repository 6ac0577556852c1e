"""Which sounds a redrawn table is told to play."""

from datetime import timedelta

from django.db.models import F

from buttonmen import Attack, Pass
from games.web.table.game_log import shown_moves
from games.web.table.sound_cues import sound_cues
from tests.support.games import lay_out, move


def laid_out(ann, bob, own, theirs):
    game = lay_out(ann, bob, own, theirs)
    age(game)
    return game


def age(game):
    game.moves.update(made_at=F("made_at") - timedelta(minutes=1))


def cues(game, viewer):
    return sound_cues(shown_moves(game), game.seats_of(viewer))


def test_an_attack_is_a_capture_and_a_roll_for_all_and_a_turn_for_one(ann, bob, cy):
    game = move(laid_out(ann, bob, "(6):6", "(4):1 (8):2"), 0, Attack((0,), (0,)))
    heard = {"capture": game.version, "roll": game.version}
    assert cues(game, ann) == cues(game, cy) == heard
    assert cues(game, bob) == heard | {"turn": game.version}


def test_a_pass_is_only_a_turn(ann, bob):
    game = move(laid_out(ann, bob, "(6):1", "(8):8"), 0, Pass())
    assert (cues(game, ann), cues(game, bob)) == ({}, {"turn": game.version})


def test_a_die_that_does_not_reroll_makes_no_roll(ann, bob):
    game = laid_out(ann, bob, "k(6):2 k(6):3", "(8):5 (8):8")
    assert list(cues(move(game, 0, Attack((0, 1), (0,))), ann)) == ["capture"]


def test_old_news_is_silent(ann, bob):
    game = move(laid_out(ann, bob, "(6):6", "(4):1 (8):2"), 0, Attack((0,), (0,)))
    age(game)
    assert cues(game, bob) == {}
