"""Sources of randomness. The rules only ever ask a `Chance` to pick among options."""

import hashlib
import hmac
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import count
from typing import Annotated, Protocol, Self, TypeVar

from msgspec import Meta

from buttonmen.base_struct import FrozenStruct

T = TypeVar("T")

MAX_OPTIONS = 10_000_000


class DrawReason(StrEnum):
    """What a random draw was for."""

    OPENING = "opening"
    REROLL = "reroll"
    SIZE = "size"
    SKILL = "skill"
    CARD = "card"
    RECIPE = "recipe"
    TOSS = "toss"


class Chance(Protocol):
    """A source of randomness."""

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        """Return one of `options`, each equally likely."""


class Draw(FrozenStruct, frozen=True, array_like=True):
    """One pick, as it is stored: a d6 rerolled to 4 is `["reroll", 6, 4, 1]`.

    It says what it was picked from, so that it can be checked without the rules.
    """

    why: DrawReason
    among: Annotated[int, Meta(ge=1, le=MAX_OPTIONS)]
    result: int
    offered: int | tuple[int, ...] = 1  # the options or, if they count up by ones, the first

    @classmethod
    def of(cls, why: DrawReason, options: Sequence[int], result: int) -> Self:
        """Return the record of picking `result` from `options`."""
        counts_up = isinstance(options, range) and options.step == 1
        return cls(why, len(options), result, options[0] if counts_up else tuple(options))

    @property
    def options(self) -> Sequence[int]:
        if isinstance(self.offered, int):
            return range(self.offered, self.offered + self.among)
        return self.offered


class RandomChance:
    """Fast pseudo-random draws for simulations. The same seed gives the same games."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        return self._random.choice(options)


class SealedChance:
    """The draws for one move of a real game, which anyone can check once the seed is revealed.

    Try `n` of move `m` is HMAC-SHA256(seed, "m:n") read as a big-endian number, counting from 0.
    """

    _SPAN = 2**256

    def __init__(self, seed: str, move: int) -> None:
        self._numbers = (
            int.from_bytes(hmac.digest(seed.encode(), f"{move}:{n}".encode(), "sha256"))
            for n in count()
        )
        self.draws: list[Draw] = []

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        # Numbers past the last whole multiple would favour the first options, so they are skipped.
        fair = self._SPAN - self._SPAN % len(options)
        number = next(number for number in self._numbers if number < fair)
        result = options[number % len(options)]
        self.draws.append(Draw.of(why, options, result))
        return result


def seal(seed: str) -> str:
    """Return the seed's hash, published when a game starts to prove that the seed never changed."""
    return hashlib.sha256(seed.encode()).hexdigest()


class TapeExhausted(Exception):
    """A `Tape` ran out. Trying again with each of `options` added lists every outcome."""

    def __init__(self, options: Sequence[int]) -> None:
        super().__init__(f"The tape has no result for a pick among {list(options)}.")
        self.options = options


class Tape:
    """A `Chance` that replays known results: the draws of a stored move, or the rolls of a test."""

    def __init__(self, results: Iterable[int] = ()) -> None:
        self.unused = list(results)

    def pick(self, options: Sequence[int], why: DrawReason) -> int:
        if not self.unused:
            raise TapeExhausted(options)
        result = self.unused.pop(0)
        if result not in options:
            raise ValueError(f"The tape's {result} is not among {list(options)}.")
        return result


def all_outcomes(run: Callable[[Chance], T], drawn: tuple[int, ...] = ()) -> Iterator[T]:
    """Yield what `run` returns for every possible sequence of picks."""
    try:
        yield run(Tape(drawn))
    except TapeExhausted as need:
        for option in need.options:
            yield from all_outcomes(run, (*drawn, option))
