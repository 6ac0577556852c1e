"""What a player can do. A die is named by its place in its owner's row, counting from 0."""

from buttonmen.value import Value


class _Action(Value, frozen=True, tag=True):
    """Stored with its class name under `type`."""


class Choose(_Action, frozen=True):
    """A size for each swing letter, and one for each option die in row order."""

    swing: dict[str, int] = {}
    options: tuple[int, ...] = ()


class Focus(_Action, frozen=True):
    """Turn Focus dice down to these values, to take the initiative."""

    values: dict[int, int]


class Decline(_Action, frozen=True):
    """Leave the initiative where it is."""


class Attack(_Action, frozen=True):
    """`kind` ("Power", "Skill"...) may be left out when the dice make it clear."""

    attackers: tuple[int, ...]
    targets: tuple[int, ...]
    kind: str | None = None


class Pass(_Action, frozen=True):
    pass


class Surrender(_Action, frozen=True):
    """Give up the round, not the game."""


Action = Choose | Focus | Decline | Attack | Pass | Surrender
