"""The events of a game's log. They are stored for good and shown to all, so none is secret."""

from buttonmen.base_struct import FrozenStruct
from buttonmen.dice import Die, DieRecipe, Recipe, Row


class _Event(FrozenStruct, frozen=True, tag=True):
    """The base of all events. Each is stored with its class name under `type`."""


class RecipeSettled(_Event, frozen=True):
    """A button's special gave it this recipe for the game."""

    seat: int
    recipe: Recipe


class AuxiliarySettled(_Event, frozen=True):
    declined_by: int | None  # None if everyone accepted


class ReserveChosen(_Event, frozen=True):
    seat: int
    die: DieRecipe | None


class Answered(_Event, frozen=True):
    """A seat answered a question in the open. The asker knows what the dice mean."""

    seat: int
    asker: str
    dice: Recipe = ()
    sized: Row = ()
    button: str = ""  # whose dice they are, if they are not the seat's own
    choice: str = ""  # the asker's own word for an answer that is not dice


class Decided(_Event, frozen=True):
    """A seat made a secret pick: who or which button goes in, or the answer to a question."""

    seat: int


class RingSet(_Event, frozen=True):
    """These two seats are now in the ring."""

    ring: tuple[int, ...]


class BroughtIn(_Event, frozen=True):
    """In a Battle Royale, a seat's next button came in."""

    seat: int
    button: str


class SizesChosen(_Event, frozen=True):
    seat: int


class RoundBegan(_Event, frozen=True):
    round: int
    rows: tuple[Row, ...]  # each seat's opening roll; empty for one that did not roll


class InitiativeWon(_Event, frozen=True):
    seat: int
    tossed: bool = False
    giants: tuple[int, ...] = ()  # the seats that could not have won it, whatever they rolled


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
    """A seat did not try for the initiative."""

    seat: int


class Attacked(_Event, frozen=True):
    seat: int
    defender: int
    kind: str
    attackers: Row
    targets: Row
    sure: bool = True  # the targets are captured; otherwise later events say


class AttackCancelled(_Event, frozen=True):
    """The attack was on the die that the defender's icon guarded. The attackers are now dizzy."""

    seat: int
    defender: int
    attackers: Row
    guarded: Die
    icon: str


class Counted(_Event, frozen=True):
    """In an attack, these skills made a die count as something other than its face."""

    seat: int
    die: Die
    value: int
    skills: tuple[str, ...]


class Tripped(_Event, frozen=True):
    seat: int
    attacker: Die
    target: Die
    captured: bool
    sure: bool = True  # otherwise the target may yet escape, and a later event says
    counted: tuple[int, int] | None = None  # what was compared, if not the two faces


class Borrowed(_Event, frozen=True):
    """The seat used one of the defender's dice in its attack."""

    seat: int
    defender: int
    die: Die
    place: int


class Dodged(_Event, frozen=True):
    """The seat's Dodge dice have rolled. The targets that did not escape are captured."""

    seat: int
    targets: Row
    escaped: tuple[int, ...]  # indexes into `targets`


class AttackerCaptured(_Event, frozen=True):
    """On another seat's turn, this seat captured one of the dice that attacked it."""

    seat: int
    owner: int
    die: Die
    place: int  # in its owner's row, when the move began
    skill: str


class Stolen(_Event, frozen=True):
    """The defender's die changed sides, and the Thief left play."""

    seat: int
    defender: int
    die: Die
    thief: Die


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


class Punked(_Event, frozen=True):
    """The attack that follows is on a player outside the ring."""

    seat: int
    defender: int


class Tagged(_Event, frozen=True):
    seat: int
    other: int
    dice: Row
    target: Die


class Regained(_Event, frozen=True):
    seat: int
    die: Die


class Rested(_Event, frozen=True):
    """The seat spent its turn on the reroll that follows."""

    seat: int


class Reshuffled(_Event, frozen=True):
    """Two passes made this seat reroll every die."""

    seat: int


class RefereeOut(_Event, frozen=True):
    seat: int


class SteppedIn(_Event, frozen=True):
    seat: int


class Pinned(_Event, frozen=True):
    seat: int


class KnockedOut(_Event, frozen=True):
    seat: int
    button: str = ""  # if the seat has others


class Stalled(_Event, frozen=True):
    """The round was drawn, because everyone passed or the turn limit was reached."""

    turns: int = 0  # the limit that was reached; 0 if everyone passed


class Resigned(_Event, frozen=True):
    seat: int
    timed_out: bool = False


class Passed(_Event, frozen=True):
    seat: int


class Surrendered(_Event, frozen=True):
    seat: int


class RoundEnded(_Event, frozen=True):
    round: int
    winners: tuple[int, ...]  # seats; none for a draw
    scores: tuple[int, ...] | None  # half points, by seat
    # The dice that were scored, by seat. Empty if there are no scores, and in older logs.
    kept: tuple[Row, ...] = ()
    captured: tuple[Row, ...] = ()


class OutOfRounds(_Event, frozen=True):
    rounds: int


class GameEnded(_Event, frozen=True):
    winners: tuple[int, ...]  # seats; none for a draw
    wins: tuple[int, ...]  # rounds, by team
    team: int | None = None  # the winners'
    forfeit: bool = False


Event = (
    RecipeSettled
    | AuxiliarySettled
    | ReserveChosen
    | Answered
    | Decided
    | RingSet
    | BroughtIn
    | SizesChosen
    | RoundBegan
    | InitiativeWon
    | InitiativeTied
    | InitiativeKept
    | Turned
    | Declined
    | Attacked
    | AttackCancelled
    | Counted
    | Tripped
    | Borrowed
    | Dodged
    | AttackerCaptured
    | Stolen
    | Teleported
    | Changed
    | Stayed
    | ExtraTurn
    | Rerolled
    | Punked
    | Tagged
    | Regained
    | Rested
    | Reshuffled
    | RefereeOut
    | SteppedIn
    | Pinned
    | KnockedOut
    | Stalled
    | Resigned
    | Passed
    | Surrendered
    | RoundEnded
    | OutOfRounds
    | GameEnded
)
