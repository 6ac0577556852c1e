"""What a review reads, and what is stored of it. Chances are seat 0's."""

from buttonmen import Action, Position
from buttonmen.base_struct import FrozenStruct
from buttonmen.events import Event
from games.computer.odds import Odds

MAX_REVIEWED_MOVES = 400


class LoggedMove(FrozenStruct, frozen=True):
    number: int
    action: Action | None
    events: tuple[Event, ...]
    position: Position  # after it


class LogExcerpt(FrozenStruct, frozen=True):
    moves: list[LoggedMove]  # the last that was read, and then the next few
    length: int  # of all that is to be read


class JudgedMove(FrozenStruct, frozen=True):
    number: int  # the move's version
    previous: int  # that of the move which led to its position
    seat: int
    before: Odds  # with the best move
    after: Odds  # with the move played, before any die is rerolled
    played: Action
    best: Action
    is_rough: bool = False  # see `ledger.ROUGH_NOISE`


class ReviewedRound(FrozenStruct, frozen=True):
    number: int
    start: float  # with these buttons and sizes, before the dice are rolled
    moves: tuple[JudgedMove, ...] = ()
    result: float | None = None  # 1, 0 or a half, if it was played to its end
    left_at: Odds | None = None  # otherwise, how it stood


class ReviewResults(FrozenStruct, frozen=True):
    rounds: tuple[ReviewedRound, ...] = ()
    read: int = 0  # rows of the log
    is_cut_short: bool = False
