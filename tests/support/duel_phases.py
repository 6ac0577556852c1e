"""Duels of five dice a side, stopped in each phase that the table can show."""

from datetime import timedelta

from msgspec.structs import replace

from accounts.models import Player
from buttonmen import Attack, Phase, Resign, storage
from games.models import Game
from tests.support.games import at_attack, challenge, duel, fresh, move, play, position
from tests.support.notation import row

PLAIN = "(4) (6) (10) (12) (20)"
ROLLED = "(4):2 (6):3 (10):5 (12):7 (20):11"
SKILLED = "pz(4):2 s(6):3 (10):5 Hv(12):7 (20):11"


def in_round(game, own, theirs, captured=("", ""), to_act=0, **fields):
    """Put a duel in mid-round with these dice, which are given in notation."""
    now = position(play(game, until=at_attack))
    seats = tuple(
        replace(seat, dice=row(dice), captured=row(taken))
        for seat, dice, taken in zip(now.seats, (own, theirs), captured, strict=True)
    )
    laid = storage.dump(replace(now, seats=seats, to_act=(to_act,), **fields))
    Game.objects.filter(pk=game.pk).update(stored_position=laid)
    game.seats.update(awaited_since=None)
    game.seats.filter(number=to_act).update(awaited_since=fresh(game).version)
    return fresh(game)


def end_round(game, winner):
    """Have the winner take the last die, in a round with long sums and a Poison die."""
    dice = ["(20):20 (12):3 p(4):1", "(10):1"]
    captured = ["(4):1 (6):1 (12):1 (20):1", "(6):1 (10):1"]
    order = -1 if winner else 1
    game = in_round(game, *dice[::order], captured[::order], to_act=winner)
    return move(game, winner, Attack((0,), (0,)))


def every_phase(player, rival):
    """Return the address of one of the player's games in each phase, by a name for the phase."""

    def begun(own=PLAIN, theirs=PLAIN, **terms):
        return duel(player, rival, (own, theirs), move_time=timedelta(days=3), **terms)

    def second(own, game=None):
        return in_round(game or begun(), own, ROLLED, phase=Phase.INITIATIVE, initiative=1)

    focus = "f(8):7 f(20):19 (10):5 (12):7 (20):11"
    chance = "c(8):7 c(20):19 (10):5 (12):7 (20):11"
    turbo = "(X=9)!:5 (6):3 (10):5 (12):7 (20):11"
    # The computer cannot roll as low as this player, so it is never awaited.
    solo = challenge(player, Player.objects.computer("easy"), ("(1)", "(2,2)"), wins=1)
    games = {
        "swing": begun("Avis", "Hammer"),
        "widest swing": begun("(4) p(6) (10) s(12) (P)", "Hammer"),
        "three swings": begun("(4) (6) (X) (Y) (Z)"),
        "options": begun("(2/12) (4/8) (6/10) (8/16) (12/20)"),
        "auxiliary": begun(f"{PLAIN} +(8)"),
        "focus": second(focus),
        "one focus": second("f(20):16 (8):7 (10):5 (12):7 (20):11"),
        "chance": second(chance),
        "attack": in_round(begun(), ROLLED, ROLLED),
        "skills": in_round(begun(), SKILLED, SKILLED),
        "turbo": in_round(begun(), turbo, ROLLED),
        "turbo and kind": in_round(begun(), "t(X=9)!:5 (6):3 (10):5 (12):7 (20):11", ROLLED),
        "fire": in_round(begun(), "(8):1 F(12):9 F(6):5 (12):7 (20):11", ROLLED),
        "pass": in_round(begun(), "(4):1", "(12):7", ("(4):1 (6):1 p(8):1 (20):1",) * 2),
        "waiting": in_round(begun(), ROLLED, ROLLED, to_act=1),
        "card and swing": end_round(begun("(4) p(6) (10) (12) (X)", "Hammer"), winner=1),
        "card and waiting": end_round(begun("Avis", "Hammer"), winner=0),
        "card and reserve": end_round(begun(f"{PLAIN} r(6) rp(8) r(10) rs(20)"), winner=1),
        "card and attack": in_round(end_round(begun("Avis"), winner=1), SKILLED, SKILLED),
        "card and focus": second(focus, end_round(begun(), winner=1)),
        "card and chance": second(chance, end_round(begun(), winner=1)),
        "card and turbo": in_round(end_round(begun(), winner=1), turbo, ROLLED),
        "resigned": move(in_round(begun("Avis", "Hammer"), ROLLED, ROLLED), 1, Resign()),
        "game over": end_round(begun(wins=1), winner=0),
        "game over, against the computer": end_round(solo, winner=0),
    }
    for name, game in games.items():
        if name.startswith("card"):  # reaching the phase may have taken a move of the player's
            game.seats.update(results_seen_version=0)
    return {name: game.get_absolute_url() for name, game in games.items()}
