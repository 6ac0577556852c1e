"""Computer players, who sit down and move through the same actions as anyone else."""

from collections.abc import Mapping, Sequence
from itertools import islice
from random import Random
from uuid import uuid4

import buttonmen
from accounts.models import Player
from buttonmen import Action, Position, RandomChance, Rules
from games.models import Button, Game
from games.play.moves import apply_and_save
from games.setup.actions import SeatRequest, create_game, take_seat

MAX_ATTACKS_COMPARED = 20  # attacks, for one move


class SimulatedPlayers:
    def __init__(self, care: Mapping[Player, float], buttons: Sequence[Button]) -> None:
        """`care` is how often each player looks for the best capture, and not just any move."""
        self.care, self.buttons = care, buttons
        self.random = Random(1999)

    def offer(self, players: Sequence[Player | None], rules: Rules, each: int = 1) -> Game:
        """The first player hosts. Nobody's button is the same as another's."""
        host = players[0]
        assert host is not None
        buttons = self.random.sample(self.buttons, len(players) * each)
        places = [
            SeatRequest(player, buttons[number :: len(players)] if player else None)
            for number, player in enumerate(players)
        ]
        return create_game(host, places, rules, uuid4().hex, buttons_each=each)

    def start(self, players: Sequence[Player], rules: Rules, each: int = 1) -> Game:
        game = self.offer(players, rules, each)
        for guest in players[1:]:
            game = take_seat(game.pk, guest)
        return game

    def finish(self, game: Game) -> Game:
        while not game.is_over:
            game = self.move(game)
        return game

    def play_to_turn(self, game: Game, player: Player, after: int) -> None:
        for _ in range(after):
            game = self.move(game)
        while not (game.is_over or any(seat.is_awaited for seat in game.seats_of(player))):
            game = self.move(game)

    def move(self, game: Game) -> Game:
        seat = next(seat for seat in game.all_seats if seat.is_awaited)
        position = game.view_for([seat])
        assert position is not None
        assert seat.player is not None
        action = None
        if game.is_for_two and self.random.random() < self.care[seat.player]:
            action = self._best_capture(position, seat.number)
        action = action or buttonmen.random_action(position, seat.number, self.random)
        # Nobody else has this game, so there is no need to lock and load it again for each move.
        seat.has_moved = True
        apply_and_save(game, seat, action, seat.player)
        return game

    def _best_capture(self, position: Position, seat: int) -> Action | None:
        chance = RandomChance(self.random.getrandbits(64))

        def lead(attack: Action) -> int:
            after = buttonmen.apply(position, seat, attack, chance).position
            return buttonmen.score(after.seats[seat]) - buttonmen.score(after.seats[1 - seat])

        attacks = islice(buttonmen.legal_attacks(position, seat), MAX_ATTACKS_COMPARED)
        finished = (next(buttonmen.finish_attack(position, seat, each)) for each in attacks)
        return max(finished, key=lead, default=None)
