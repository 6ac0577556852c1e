"""What happened, as data. Events are stored for good and shown to everyone: none holds a secret."""

from buttonmen.dice import Die, Row
from buttonmen.value import Value


class _Event(Value, frozen=True, tag=True):
    """Stored with its class name under `type`."""


class SizesChosen(_Event, frozen=True):
    seat: int


class RoundBegan(_Event, frozen=True):
    round: int
    rows: tuple[Row, ...]  # each seat's opening roll


class InitiativeWon(_Event, frozen=True):
    seat: int
    tossed: bool = False


class InitiativeTied(_Event, frozen=True):
    pass


class TurnedDown(_Event, frozen=True):
    seat: int
    die: Die
    value: int
    skill: str


class Declined(_Event, frozen=True):
    seat: int


class Attacked(_Event, frozen=True):
    seat: int
    defender: int
    kind: str
    attackers: Row
    targets: Row


class Rerolled(_Event, frozen=True):
    seat: int
    before: Die
    after: Die


class Passed(_Event, frozen=True):
    seat: int


class Surrendered(_Event, frozen=True):
    seat: int


class RoundEnded(_Event, frozen=True):
    round: int
    winners: tuple[int, ...]  # seats; none for a draw
    scores: tuple[int, ...] | None  # half points, by seat


class GameEnded(_Event, frozen=True):
    winners: tuple[int, ...]  # seats; none for a draw
    wins: tuple[int, ...]  # rounds, by team
    team: int | None = None  # the winners'


Event = (
    SizesChosen
    | RoundBegan
    | InitiativeWon
    | InitiativeTied
    | TurnedDown
    | Declined
    | Attacked
    | Rerolled
    | Passed
    | Surrendered
    | RoundEnded
    | GameEnded
)
