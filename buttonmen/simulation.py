"""Playing whole games between computer players."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from buttonmen.actions import Action
from buttonmen.game import SeatButtons, apply, start
from buttonmen.position import Position, Rules
from buttonmen.random_play import random_action
from buttonmen.randomness import RandomChance

Player = Callable[[Position, int, Random], Action]


def simulate(
    buttons: Sequence[SeatButtons],
    games: int,
    seed: int | None = None,
    rules: Rules = Rules(),
    players: Sequence[Player] | None = None,
) -> Iterator[Position]:
    """Yield the last position of each game.

    `players` is by seat; without it, all play at random.
    """
    if players is None:
        players = [random_action] * len(buttons)
    if len(players) != len(buttons):
        raise ValueError(f"{len(buttons)} buttons need as many players, not {len(players)}.")
    random = Random(seed)
    chance = RandomChance(random.getrandbits(64))
    for _ in range(games):
        position = start(buttons, chance, rules).position
        while position.to_act:
            seat = position.to_act[0]
            action = players[seat](position.view_for([seat]), seat, random)
            position = apply(position, seat, action, chance).position
        yield position
