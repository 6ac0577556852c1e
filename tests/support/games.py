"""Setting up and playing games on the site, through its own actions."""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from html import unescape
from threading import Barrier
from typing import assert_never
from uuid import uuid4

from django.db import connection
from msgspec.structs import replace

import buttonmen
from buttonmen import Rules, storage
from games.models import Button, ButtonSet, Game, Move, Seat
from games.play.moves import make_move
from games.setup.actions import SeatRequest, create_game, take_seat
from infra.prepared import Param, PreparedQuery
from notifications.models import Notice
from tests.support.notation import row, table

_GAME = PreparedQuery(lambda: Game.objects.filter(pk=Param("pk")))


def button(name_or_recipe):
    """Return the catalogue's button of this name, or create one with this recipe."""
    if known := Button.objects.filter(name=name_or_recipe[:60]).first():
        return known
    made_up, _ = ButtonSet.objects.get_or_create(name="Made up")
    return Button.objects.create(set=made_up, name=name_or_recipe[:60], recipe=name_or_recipe)


def challenge(
    host,
    invitee,
    buttons=("Avis", "Hammer"),
    wins=3,
    seed="a seed for tests",
    move_time=None,
    **rules,
):
    """Return a duel that the invitee has yet to accept."""
    places = [
        SeatRequest(host, button(buttons[0])),
        SeatRequest(invitee, buttons[1] and button(buttons[1])),
    ]
    game = create_game(host, places, Rules(wins_needed=(wins, wins), **rules), uuid4().hex)
    Game.objects.filter(pk=game.pk).update(seed=seed, move_time=move_time)
    return fresh(game)


def duel(host, invitee, *args, **kwargs):
    """Return a duel that has started. It takes the arguments of `challenge`."""
    return take_seat(challenge(host, invitee, *args, **kwargs).pk, invitee)


def fresh(game):
    """Return the game read again from the database, with its seats."""
    return Game.objects.with_seats().get(pk=game.pk)


def _reread(game):
    """Return what `fresh` does by prepared queries, since playing a game reads it so often."""
    [game] = _GAME.all(pk=game.pk)
    return game.read_seats()


def position(game):
    """Return the game's current position, with nothing hidden."""
    game = _reread(game)
    return game.view_for(game.all_seats)


def move(game, seat, action):
    """Make a move as the seat's player, and return the game."""
    game = _reread(game)
    return make_move(game.pk, game.all_seats[seat].player, seat, game.version, action)


def next_move(game, luck=None):
    """Return a seat that must act, and a random legal action for it."""
    now = position(game)
    seat = now.to_act[0]
    return seat, (luck or random.Random(0)).choice(list(buttonmen.legal_actions(now, seat)))


def play(game, until=lambda game: game.is_over):
    """Make random moves until `until` is true or the game is over, and return the game."""
    luck = random.Random(0)
    while not until(game):
        game = move(game, *next_move(game, luck))
    return game


def at_attack(game):
    return position(game).phase is buttonmen.Phase.ATTACK


def form(game, seat, action):
    """Return the fields that the game page's form posts for this move."""
    fields = {"seat": seat, "version": _reread(game).version}
    fields["move"] = type(action).__name__.lower()
    match action:
        case buttonmen.Auxiliary(accept):
            fields["move"] = "auxiliary-yes" if accept else "auxiliary-no"
        case buttonmen.Reserve(die):
            fields |= {"move": "reserve-none"} if die is None else {"reserve": die}
        case buttonmen.Answer(asker, picks):
            fields |= {"move": f"{'answer' if picks else 'none'}-{asker}", f"picks-{asker}": picks}
        case buttonmen.Choose(swing, options, plasma):
            fields |= _each("swing", swing.items())
            fields |= _each("option", enumerate(options)) | _each("plasma", enumerate(plasma))
        case buttonmen.Focus(values):
            fields |= _each("focus", values.items())
        case buttonmen.TakeChance(die):
            fields["move"] = f"chance-{die}"
        case buttonmen.SendIn(seat):
            fields["move"] = f"ring-{seat}"
        case buttonmen.BringIn(place):
            fields |= {"move": "button", "bench": place}
        case buttonmen.Regain(die):
            fields["lost"] = die
        case buttonmen.Reroll(die):
            fields["attackers"] = die
        case buttonmen.TagIn(attackers, target, other):
            fields |= {"move": "tag", "attackers": attackers, "targets": _of(other, [target])}
        case buttonmen.Teleport(die, target, defender):
            fields |= {"attackers": die, "targets": _of(defender, [target])}
        case buttonmen.Attack(attackers, targets, kind, fire, turbo, defender):
            fields |= {
                "attackers": attackers,
                "targets": _of(defender, targets),
                "kind": kind or "",
            }
            fields |= _each("fire", fire.items()) | _each("turbo", turbo.items())
            if len(attackers) == len(targets) > 1:
                fields |= _each("pair", zip(attackers, targets, strict=True))
        case buttonmen.Decline() | buttonmen.Pass() | buttonmen.Surrender() | buttonmen.Resign():
            pass
        case _:
            assert_never(action)
    return fields


def _of(seat, places):
    return [place if seat is None else f"{seat}:{place}" for place in sorted(places)]


def _each(prefix, pairs):
    return {f"{prefix}-{name}": value for name, value in pairs}


def lay_out(host, invitee, own, theirs):
    """Return a duel with these dice, given in notation, and the host to attack."""
    game = duel(host, invitee)
    laid = storage.dump(table(own, theirs).position)
    Game.objects.filter(pk=game.pk).update(stored_position=laid)
    game.seats.filter(number=1).update(awaited_since=None)
    return fresh(game)


def set_dice(game, rows, to_act, ring, lost=None):
    """Replace each seat's dice and lost dice in a game under way. They are given in notation."""
    now = position(game)
    seats = tuple(
        replace(seat, dice=row(rows[number]), lost=row((lost or {}).get(number, "")))
        for number, seat in enumerate(now.seats)
    )
    laid = storage.dump(replace(now, seats=seats, ring=ring, to_act=(to_act,), passes=0))
    Game.objects.filter(pk=game.pk).update(stored_position=laid)
    game.seats.update(awaited_since=None)
    game.seats.filter(number=to_act).update(awaited_since=fresh(game).version)
    return fresh(game)


def text(response):
    """Return the response's body with HTML entities unescaped."""
    return unescape(response.content.decode())


def snapshot_games():
    """Return every game, seat, move and notice row, to compare before and after."""
    return [list(model.objects.order_by("pk").values()) for model in (Game, Seat, Move, Notice)]


def without_volatile_parts(page):
    """Return the page without what differs on every visit: the CSRF token and times."""
    return re.sub(
        r'name="csrfmiddlewaretoken" value="\w+"|<time.*?</time>|\S+\sago|>now<|drawn_at=[\d.]+',
        "",
        page,
    )


def run_concurrently(*calls):
    """Run the calls at the same instant, each on its own connection, and return their results."""
    gate = Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            gate.wait(timeout=10)
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
