"""A row of radio buttons, which the table uses for every choice among a few values."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple, Self

MAX_RADIO_OPTIONS = 30


class RadioOption(NamedTuple):
    value: str
    label: str


@cache
def _number_option(number: int) -> RadioOption:
    return RadioOption(str(number), str(number))


class RadioRow(NamedTuple):
    name: str
    legend: str
    options: list[RadioOption]
    chosen: str | None = None

    @classmethod
    def numbers(cls, name: str, legend: str, numbers: Iterable[int], chosen: int | None) -> Self:
        """Return a row whose options are these numbers."""
        options = list(map(_number_option, numbers))
        return cls(name, legend, options, None if chosen is None else str(chosen))

    @property
    def is_number_input(self) -> bool:
        """Return True if there are so many options (always numbers) that typing one is quicker."""
        return len(self.options) > MAX_RADIO_OPTIONS

    def with_submitted(self, sent: Mapping[str, object]) -> Self:
        """Return the row with the option selected that a refused form had selected."""
        value = sent.get(self.name)
        submitted = (option.value for option in self.options if option.value == value)
        return self._replace(chosen=next(submitted, self.chosen))
