"""The rows that both kinds of import file, JSON and CSV, are parsed into."""

from dataclasses import dataclass, field


class UnreadableFile(ValueError):
    """The file is not a list of buttons at all. The message says why."""


@dataclass(frozen=True)
class Row:
    """One button as an import file describes it."""

    place: str  # where to find it in the file, such as "Line 7"
    name: str
    set: str
    recipe: str
    tournament_legal: bool | None = None  # None if the file does not say
    special: str = ""
    awaited_special: str = ""
    in_random_draws: bool = True
    fault: str = ""  # why it could not be read


@dataclass
class ParsedFile:
    rows: list[Row]
    notes: list[str] = field(default_factory=list)  # what was assumed or passed over
