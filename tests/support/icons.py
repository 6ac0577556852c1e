"""Giving icons to the buttons of a rules test."""

from msgspec.structs import replace

from buttonmen import Surrender, open_questions
from tests.support.notation import ANN, table


def with_icons(game, *icons, uses=1, is_on=True):
    """Give each seat in turn one of these icons. A seat after the last gets one that is off."""
    position = replace(game.position, rules=replace(game.position.rules, icons=is_on))
    for number, seat in enumerate(position.seats):
        icon = icons[number] if number < len(icons) else "cb"
        button = replace(seat.button, icon=icon, icon_uses=uses)
        position = position.with_seat(number, replace(seat, button=button))
    game.position = position
    return game


def after_loss(ann, bob, *icons, loser=ANN, rolls=(), **more):
    """Return a duel between two recipes, just after `loser` has given up a round."""
    game = table(*(" ".join(f"{die}:1" for die in each.split()) for each in (ann, bob)))
    seats = (
        replace(seat, lineup=tuple(die for die in seat.lineup if "r" not in die.skills))
        for seat in game.position.seats
    )
    game.position = replace(game.position, seats=tuple(seats), to_act=(loser,))
    return with_icons(game, *icons, **more).play(Surrender(), rolls)


def options(game, seat=ANN):
    return [option.label for each in open_questions(game.position, seat) for option in each.options]


def recipes(game):
    return tuple(" ".join(map(str, seat.recipe)) for seat in game.position.seats)


def uses_left(game, seat=ANN):
    return game.position.seats[seat].icon_uses_left
