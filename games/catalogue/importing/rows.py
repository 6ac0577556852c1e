"""The rows that every kind of import file is parsed into."""

from dataclasses import dataclass, field

from games.models.buttons import MAX_NAME_LENGTH


def printable(text: str, max_length: int) -> str:
    """Return text from a file as one shortened line, without control characters."""
    return "".join(filter(str.isprintable, " ".join(text.split())))[:max_length]


class UnreadableFile(ValueError):
    """The file cannot be imported at all. The message says why."""


class UnknownEncoding(UnreadableFile):
    """The file may be readable once its encoding is named."""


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
    stray_column: str = ""  # the column that caused the fault, if ignoring it would end that

    @property
    def shown_name(self) -> str:
        return printable(self.name, MAX_NAME_LENGTH)


@dataclass
class ParsedFile:
    rows: list[Row]
    notes: list[str] = field(default_factory=list)  # what was assumed or passed over
