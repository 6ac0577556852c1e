"""The table as it stood after one move, with nothing to decide."""

from copy import copy

from django.utils.functional import cached_property

from buttonmen import Phase, storage
from buttonmen.words import who
from games.models import Game, Move
from games.models.games import Viewer
from games.table import log
from games.table.scene import Scene


class PastScene(Scene):
    def __init__(self, game: Game, viewer: Viewer, move: Move) -> None:
        super().__init__(_as_after(game, move), viewer)
        self.move = move

    @cached_property
    def decision(self) -> None:
        return None

    @property
    def headline(self) -> str:
        if self.game.is_over:
            return super().headline
        awaited = dict.fromkeys(each.seat.name for each in self._seated if each.to_act)
        return f"{who(awaited)} to play"

    @cached_property
    def sentences(self) -> list[log.Sentence]:
        return [each for entry in log.entries(self.game, [self.move]) for each in entry.sentences]

    @property
    def latest(self) -> list[log.Sentence]:
        return [each for each in self.sentences if not each.opens_round]


def _as_after(game: Game, move: Move) -> Game:
    """For drawing only: never save it."""
    past = copy(game)
    past.version, past.stored_position = move.version, move.stored_position
    if storage.load_position(move.stored_position).phase is not Phase.OVER:
        past.status, past.ending = Game.Status.PLAYING, ""
    for seat in past.all_seats:
        seat.deadline = seat.secret_yes_at = None
    return past
