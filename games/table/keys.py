"""The table's one control for choosing among a few things: a row of keys."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self


class Key(NamedTuple):
    value: str
    label: str


class Keys(NamedTuple):
    name: str
    legend: str
    keys: list[Key]
    chosen: str | None = None

    @classmethod
    def numbers(cls, name: str, legend: str, numbers: Iterable[int], chosen: int | None) -> Self:
        keys = [Key(str(number), str(number)) for number in numbers]
        return cls(name, legend, keys, None if chosen is None else str(chosen))

    def as_sent(self, sent: Mapping[str, object]) -> Self:
        """With the key down that a refused form had down, so it need not be chosen again."""
        down = (key.value for key in self.keys if key.value == sent.get(self.name))
        return self._replace(chosen=next(down, self.chosen))
