"""The presenter for a replay's table: the game after one past move, with no controls."""

from copy import copy

from django.utils.functional import cached_property

from buttonmen import Phase, storage
from buttonmen.english import listed_briefly
from games.models import Game, Move
from games.models.games import Viewer
from games.web.table import game_log
from games.web.table.table_page import TablePage


class PastTablePage(TablePage):
    def __init__(self, game: Game, viewer: Viewer, move: Move) -> None:
        super().__init__(_game_after_move(game, move), viewer)
        self.move = move

    @cached_property
    def decision(self) -> None:
        return None

    @cached_property
    def round_card(self) -> None:
        return None

    @property
    def headline(self) -> str:
        if self.game.is_over:
            return super().headline
        awaited = dict.fromkeys(each.seat.name for each in self._panels_by_seat if each.to_act)
        return f"{listed_briefly(awaited)} to play"

    @cached_property
    def sentences(self) -> list[game_log.Sentence]:
        """Return the sentences that describe this move."""
        return [
            each
            for entry in game_log.log_entries(self.game, [self.move])
            for each in entry.sentences
        ]

    @property
    def latest(self) -> list[game_log.Sentence]:
        return [each for each in self.sentences if not each.opens_round]


def _game_after_move(game: Game, move: Move) -> Game:
    """Return a copy of the game as it was after the move. It is for display: never save it."""
    past = copy(game)
    past.version, past.stored_position = move.version, move.stored_position
    if storage.load_position(move.stored_position).phase is not Phase.OVER:
        past.status, past.ending = Game.Status.PLAYING, ""
    for seat in past.all_seats:
        seat.deadline = seat.secret_yes_at = None
    return past
