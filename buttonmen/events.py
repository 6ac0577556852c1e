"""What happened, as data. Events are stored for good and shown to everyone: none holds a secret."""

from buttonmen.dice import Die, DieRecipe, Recipe, Row
from buttonmen.value import Value


class _Event(Value, frozen=True, tag=True):
    """Stored with its class name under `type`."""


class RecipeSettled(_Event, frozen=True):
    """A button's special gave it this recipe for the game."""

    seat: int
    recipe: Recipe


class AuxiliarySettled(_Event, frozen=True):
    declined_by: int | None  # None if everyone accepted


class ReserveChosen(_Event, frozen=True):
    seat: int
    die: DieRecipe | None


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


class InitiativeKept(_Event, frozen=True):
    seat: int


class Turned(_Event, frozen=True):
    """A die was set to another face by hand."""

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
    sure: bool = True  # the targets are captured; otherwise later events say


class Tripped(_Event, frozen=True):
    seat: int
    attacker: Die
    target: Die
    captured: bool


class Teleported(_Event, frozen=True):
    seat: int
    defender: int
    given: Die
    taken: Die


class Changed(_Event, frozen=True):
    """A skill made a die into another, or two, or none."""

    seat: int
    before: Die
    after: Row
    skill: str


class Stayed(_Event, frozen=True):
    """A skill kept a die from rerolling."""

    seat: int
    die: Die
    skill: str


class ExtraTurn(_Event, frozen=True):
    seat: int
    skill: str


class Rerolled(_Event, frozen=True):
    seat: int
    die: Die
    was: int | None  # None for a die that is new, and had no value
    skill: str = ""  # the cause, unless it rerolled for having attacked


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
    RecipeSettled
    | AuxiliarySettled
    | ReserveChosen
    | SizesChosen
    | RoundBegan
    | InitiativeWon
    | InitiativeTied
    | InitiativeKept
    | Turned
    | Declined
    | Attacked
    | Tripped
    | Teleported
    | Changed
    | Stayed
    | ExtraTurn
    | Rerolled
    | Passed
    | Surrendered
    | RoundEnded
    | GameEnded
)
