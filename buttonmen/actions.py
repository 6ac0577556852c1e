"""The moves that a player can make. A die is named by its place in its owner's row, from 0."""

from typing import TypeVar

from buttonmen.base_struct import FrozenStruct


class _Action(FrozenStruct, frozen=True, tag=True):
    """The base of all actions. Each is stored with its class name under `type`."""


class Auxiliary(_Action, frozen=True):
    """Accept or decline the Auxiliary die."""

    accept: bool


class Reserve(_Action, frozen=True):
    """Add the Reserve die at this place in the recipe, or None to add none."""

    die: int | None = None


class Answer(_Action, frozen=True):
    """Answer a skill's or special's question with the options at these places, from 0."""

    asker: str
    picks: tuple[int, ...] = ()


class SendIn(_Action, frozen=True):
    """Put this seat of one's team in the ring."""

    seat: int


class BringIn(_Action, frozen=True):
    """Fight with the button at this place on one's bench."""

    button: int


class Choose(_Action, frozen=True):
    """Choose swing sizes, option sizes and Plasma skills.

    `swing` has a size for each letter. `options` has each option die's size, and `plasma` each
    Plasma die's set of skills as written in its braces, both in row order.
    """

    swing: dict[str, int] = {}
    options: tuple[int, ...] = ()
    plasma: tuple[str, ...] = ()


class Focus(_Action, frozen=True):
    """Turn Focus dice down to these values, to take the initiative."""

    values: dict[int, int]


class TakeChance(_Action, frozen=True):
    """Reroll a Chance die, to try for the initiative."""

    die: int


class Decline(_Action, frozen=True):
    """Leave the initiative where it is."""


class Attack(_Action, frozen=True):
    """Attack the dice at `targets` with the dice at `attackers`.

    `kind` ("Power", "Skill"...) may be left out when it makes no difference. When several Evil dice
    attack, each takes the target at the same position in `targets`.
    """

    attackers: tuple[int, ...]
    targets: tuple[int, ...]
    kind: str | None = None
    fire: dict[int, int] = {}  # the new value of each Fire die that helps
    turbo: dict[int, int] = {}  # the next size of each Turbo attacker
    defender: int | None = None  # the seat attacked, where there is more than one to attack


class Teleport(_Action, frozen=True):
    """Swap one's own die for the target."""

    die: int
    target: int
    defender: int | None = None


class Regain(_Action, frozen=True):
    """From outside the ring, take back the die at this place among one's lost dice."""

    die: int


class Reroll(_Action, frozen=True):
    """From outside the ring, reroll one die."""

    die: int


class TagIn(_Action, frozen=True):
    """Change places with `seat`, who is in the ring, by a Skill attack on one of their dice."""

    attackers: tuple[int, ...]
    target: int
    seat: int | None = None


class Pass(_Action, frozen=True):
    """End the turn without doing anything."""


class Surrender(_Action, frozen=True):
    """Give up the round, not the game."""


class Resign(_Action, frozen=True):
    """Leave the game for good. It is the one move that can be made out of turn."""

    timed_out: bool = False


Action = (
    Auxiliary
    | Reserve
    | Answer
    | SendIn
    | BringIn
    | Choose
    | Focus
    | TakeChance
    | Decline
    | Attack
    | Teleport
    | Regain
    | Reroll
    | TagIn
    | Pass
    | Surrender
    | Resign
)

TargetedAction = TypeVar("TargetedAction", Attack, Teleport)  # the moves that have a defender
