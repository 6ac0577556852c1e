"""Reviews of finished duels: luck, mistakes, and the page that shows them."""

import pytest

from analysis.models import Job
from analysis.review import computation, log_excerpts, luck_and_mistakes
from analysis.review.luck_and_mistakes import Breakdown
from analysis.review.results import JudgedMove, ReviewedRound, ReviewResults
from buttonmen import Attack, Pass, Resign, Surrender, storage
from games.computer.odds import Odds
from games.models import Game
from infra.jobs.thinking_queue import run_pending
from tests.support.games import at_attack, duel, fresh, move, play, position
from tests.support.notation import table
from tests.support.page_reading import links, words

SMALL = ("(4) (10)", "(6) (8)")


def reviewed(client, game):
    address = f"/games/{game.pk}/review/"
    assert client.post(address).url == address
    run_pending()
    return client.get(address)


def opening(ann, bob, own, theirs):
    """Return a game of one round whose log begins with these dice, and Ann to attack."""
    game = duel(ann, bob, SMALL, wins=1)
    laid = storage.dump(table(own, theirs, wins_needed=(1, 1)).position)
    Game.objects.filter(pk=game.pk).update(stored_position=laid)
    game.moves.update(stored_position=laid)
    game.seats.update(awaited_since=None, has_moved=True)
    game.seats.filter(number=0).update(awaited_since=game.version)
    return fresh(game)


def test_a_review_adds_up_from_either_side_and_links_to_the_replay(ann, bob, signed_in, client):
    game = play(duel(ann, bob, ("(4) (10) (X)", "(6) (8) (12)"), wins=2))
    page, address = reviewed(signed_in(ann), game), f"/games/{game.pk}/review/"
    hers, his = page.context["report"].total, signed_in(bob).get(address).context["report"].total
    end = position(game)
    assert hers.result == 100 * end.wins[0] + 50 * end.draws
    assert his.result == 100 * end.wins[1] + 50 * end.draws
    assert (his.own, his.theirs) == (-hers.theirs, -hers.own)
    assert f"/games/{game.pk}/replay/{game.version}/" in links(page).values()
    for round in Job.objects.get().results(ReviewResults).rounds:
        rolls = sum(
            then.chance - m.after.chance
            for m, then in luck_and_mistakes.moves_with_next_odds(round)
        )
        first = round.moves[0].before.chance if round.moves else 0.5
        assert Breakdown.of(round).luck == pytest.approx(100 * (first - round.start + rolls), abs=3)
    assert "Luck or play?" in words(client.get(address))
    assert b"move,choice,luck" in client.get(address, {"csv": "round-1"}).content


def test_a_blunder_is_shown_with_the_better_move(ann, bob, signed_in, here):
    game = opening(ann, bob, "(2):2", "(20):2 (1):1")
    game = play(move(game, 0, Attack((0,), (1,))))
    text = words(reviewed(signed_in(ann), game))
    assert "Round 1: 100% less chance" in text
    assert "Played: 0% exact Power attack with the d2 showing 2 on the d1 showing 1." in text
    assert "Better: 100% exact" in text
    assert "on the d20 showing 2." in text


def test_a_review_opens_with_its_readers_mistakes(ann, bob, signed_in, client, here):
    game = opening(ann, bob, "(2):2", "(20):2 (1):1")
    game = play(move(game, 0, Attack((0,), (1,))))
    hers = words(reviewed(signed_in(ann), game))
    his, watchers = (words(c.get(f"/games/{game.pk}/review/")) for c in (signed_in(bob), client))
    blunder, charts = "100% less chance", "chance through each round"
    for text, parts in [
        (hers, ["Your mistakes", blunder, charts, "Luck or play?", "Bob's mistakes"]),
        (his, ["You made no clear mistake.", charts, "Ann's mistakes", blunder]),
        (watchers, ["Ann's mistakes", blunder, "Bob made no clear mistake.", charts]),
    ]:
        assert sorted(parts, key=text.index) == parts
        assert "point" not in text
    assert "Your mistakes" not in watchers


def test_a_surrender_costs_the_chance_that_was_left(ann, bob, signed_in, here):
    game = move(opening(ann, bob, "(6):6", "(6):1"), 0, Surrender())
    page = reviewed(signed_in(ann), game)
    assert page.context["report"].total.own == -100
    assert "Surrender the round." in words(page)


@pytest.mark.parametrize("timed_out", [False, True])
def test_a_round_given_up_ends_at_its_chance(ann, bob, signed_in, here, timed_out):
    game = move(opening(ann, bob, "(6):6", "(6):1"), 0, Resign(timed_out))
    page = reviewed(signed_in(ann), game)
    assert "given up here, with Ann's chance at 100%" in words(page)
    assert "You made no clear mistake." in words(page)


def test_a_very_long_game_is_cut_short(ann, bob, signed_in, here, monkeypatch):
    for module in (log_excerpts, computation):
        monkeypatch.setattr(module, "MAX_REVIEWED_MOVES", 2)
    page = reviewed(signed_in(ann), play(duel(ann, bob, SMALL)))
    assert "a very long game" in words(page)
    assert sum(len(each.moves) for each in Job.objects.get().results(ReviewResults).rounds) == 2


def test_a_difference_within_the_noise_is_no_mistake():
    def judged(seat, before, after):
        return JudgedMove(2, 1, seat, Odds(before), Odds(after), Pass(), Pass())

    moves = (judged(0, 0.6, 0.59), judged(1, 0.4, 0.7), judged(0, 0.8, 0.75))
    assert Breakdown.of(ReviewedRound(1, 0.55, moves, result=0.5)) == (55, -29, -5, 30, -1)


def test_a_running_game_has_no_review(ann, bob, signed_in):
    game = play(duel(ann, bob), until=at_attack)
    assert "once it has finished" in words(signed_in(ann).post(f"/games/{game.pk}/review/"))
    assert not Job.objects.exists()


def test_a_review_is_as_private_as_its_game_and_needs_a_sign_in(ann, bob, cy, signed_in, client):
    game = play(duel(ann, bob, SMALL, wins=1))
    address = f"/games/{game.pk}/review/"
    assert client.post(address).url.startswith("/accounts/login/")
    assert signed_in(ann).get(address).status_code == 200
    Game.objects.update(is_private=True)
    assert signed_in(cy).get(address).status_code == signed_in(cy).post(address).status_code == 404
    assert not Job.objects.exists()


@pytest.mark.parametrize(("wins_needed", "is_mistake"), [((1, 1), True), ((2, 1), False)])
def test_saving_gamers_reroll_is_a_mistake_only_in_a_deciding_round(wins_needed, is_mistake):
    before = table("R(20):1", "(4):2", wins_needed=wins_needed).position
    assert luck_and_mistakes.is_mistake(computation._judge(before, 0, Pass(), 2, 1)) == is_mistake
