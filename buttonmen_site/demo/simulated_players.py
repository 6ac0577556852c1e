"""The demo's simulated players, who join games and move through the same actions as people."""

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

MAX_ATTACKS_COMPARED = 20  # for one move


class SimulatedPlayers:
    def __init__(self, strengths: Mapping[Player, float], buttons: Sequence[Button]) -> None:
        """A player's strength is how often they choose the best capture over a random move."""
        self.strengths, self.buttons = strengths, buttons
        self.random = Random(1999)

    def offer(self, players: Sequence[Player | None], rules: Rules, buttons_each: int = 1) -> Game:
        """Create a game hosted by the first player, with distinct buttons. None is an open seat."""
        host = players[0]
        assert host is not None
        buttons = self.random.sample(self.buttons, len(players) * buttons_each)
        seats = [
            SeatRequest(player, buttons[number :: len(players)] if player else None)
            for number, player in enumerate(players)
        ]
        return create_game(host, seats, rules, uuid4().hex, buttons_each=buttons_each)

    def start(self, players: Sequence[Player], rules: Rules, buttons_each: int = 1) -> Game:
        """Create a game, and have every player take their seat."""
        game = self.offer(players, rules, buttons_each)
        for invitee in players[1:]:
            game = take_seat(game.pk, invitee)
        return game

    def finish(self, game: Game) -> Game:
        """Play the game to its end."""
        while not game.is_over:
            game = self.move(game)
        return game

    def play_to_turn(self, game: Game, player: Player, after: int) -> None:
        """Make `after` moves, and then more until it is the player's turn."""
        for _ in range(after):
            game = self.move(game)
        while not (game.is_over or any(seat.is_awaited for seat in game.seats_of(player))):
            game = self.move(game)

    def move(self, game: Game) -> Game:
        """Make one move for the first seat that must act."""
        seat = next(seat for seat in game.all_seats if seat.is_awaited)
        position = game.view_for([seat])
        assert position is not None
        assert seat.player is not None
        action = None
        if game.is_for_two and self.random.random() < self.strengths[seat.player]:
            action = self._best_capture(position, seat.number)
        action = action or buttonmen.random_action(position, seat.number, self.random)
        # Nobody else has this game, so it need not be locked and loaded for each move.
        seat.has_moved = True
        apply_and_save(game, seat, action, seat.player)
        return game

    def _best_capture(self, position: Position, seat: int) -> Action | None:
        """Return the attack, among the first few, that leaves the largest lead, or None."""
        chance = RandomChance(self.random.getrandbits(64))

        def lead(attack: Action) -> int:
            after = buttonmen.apply(position, seat, attack, chance).position
            return buttonmen.score(after.seats[seat]) - buttonmen.score(after.seats[1 - seat])

        attacks = islice(buttonmen.legal_attacks(position, seat), MAX_ATTACKS_COMPARED)
        finished = (next(buttonmen.finish_attack(position, seat, each)) for each in attacks)
        return max(finished, key=lead, default=None)
