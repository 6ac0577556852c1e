"""The table's one control for choosing among a few things: a row of keys."""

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
    keys: list[RadioOption]
    chosen: str | None = None

    @classmethod
    def numbers(cls, name: str, legend: str, numbers: Iterable[int], chosen: int | None) -> Self:
        keys = list(map(_number_option, numbers))
        return cls(name, legend, keys, None if chosen is None else str(chosen))

    @property
    def is_typed(self) -> bool:
        """Only a run of numbers is ever this long, and that is quicker to type than to find."""
        return len(self.keys) > MAX_RADIO_OPTIONS

    def as_sent(self, sent: Mapping[str, object]) -> Self:
        """With the key down that a refused form had down, so it need not be chosen again."""
        value = sent.get(self.name)
        down = (key.value for key in self.keys if key.value == value)
        return self._replace(chosen=next(down, self.chosen))
