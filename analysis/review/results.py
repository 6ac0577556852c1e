"""The input and the stored results of a game review. Chances are those of seat 0."""

from buttonmen import Action, Choose, Position
from buttonmen.base_struct import FrozenStruct
from buttonmen.events import Event
from games.computer.odds import Odds

MAX_REVIEWED_MOVES = 400


class LoggedMove(FrozenStruct, frozen=True):
    """One row of a game's log."""

    number: int
    action: Action | None
    events: tuple[Event, ...]
    position: Position  # after the move


class LogExcerpt(FrozenStruct, frozen=True):
    """The part of a game's log that is sent to the child process for one slice."""

    moves: list[LoggedMove]  # the last that was read, and then the next few
    length: int  # the number of rows in the whole review


class JudgedMove(FrozenStruct, frozen=True):
    """A move that was played, compared with the best one."""

    number: int  # the move's version
    previous: int  # the version of the move before it
    seat: int
    before: Odds  # with the best move
    after: Odds  # with the move played, before any die is rerolled
    played: Action
    best: Action
    choices: tuple[tuple[Action, Odds], ...] = ()  # of a mistake, with the mover's chances
    may_use_icon: bool = False  # later in the round, which the chances leave out

    @property
    def is_of_sizes(self) -> bool:
        return isinstance(self.played, Choose)

    def odds_of(self, action: Action) -> Odds:
        """Return the mover's chance after one of `choices`."""
        return next(odds for each, odds in self.choices if each == action)


class ReviewedRound(FrozenStruct, frozen=True):
    """A round's starting chance, its judged moves and its result."""

    number: int
    start: float  # with these buttons and sizes, before the dice are rolled
    moves: tuple[JudgedMove, ...] = ()
    result: float | None = None  # 1, 0 or a half, if it was played to its end
    left_at: Odds | None = None  # otherwise, how it stood
    sizes: tuple[JudgedMove, ...] = ()  # the choices of sizes, which `start` includes


class ReviewResults(FrozenStruct, frozen=True):
    """The rounds reviewed so far, and how much of the log has been read."""

    rounds: tuple[ReviewedRound, ...] = ()
    read: int = 0  # rows of the log
    is_cut_short: bool = False
    next_sizes: tuple[JudgedMove, ...] = ()  # chosen for a round that has yet to begin
