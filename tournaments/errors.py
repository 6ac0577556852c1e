"""The refusals that are particular to tournaments."""

from games.errors import Refused


class BadSettings(Refused):
    """The settings are invalid. `problems` maps each field at fault to its error message."""

    def __init__(self, problems: dict[str, str]) -> None:
        super().__init__(" ".join(problems.values()))
        self.problems = problems


class NotTheOrganiser(Refused):
    """Somebody tried an action that is reserved for the organiser."""
