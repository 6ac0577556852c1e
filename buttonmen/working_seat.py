"""A mutable copy of one seat's dice, used while a move is applied.

It lives only inside one `apply`, which is why it may be changed in place. Every change goes through
a method that also logs an event, so the log cannot leave anything out.
"""

from dataclasses import dataclass
from typing import Protocol

from msgspec.structs import replace

from buttonmen import events
from buttonmen.dice import Die, Row
from buttonmen.errors import IllegalMove
from buttonmen.position import Seat
from buttonmen.randomness import Chance, DrawReason
from buttonmen.rolling import DieRoller, RerollRules
from buttonmen.skill_definition import Skill


class Cause(Protocol):
    """A skill or special that the log can name."""

    @property
    def name(self) -> str: ...


@dataclass(eq=False, slots=True)
class WorkingDie:
    """A die followed through a move, with flags that last only as long as the move does."""

    die: Die
    place: int  # where it, or the die it came from, lay when the move began
    attacked: bool = False
    blank: bool = False  # remade, and without a value until it is rolled
    size_settled: bool = False  # its coming reroll draws no size
    rolled: bool = False


class WorkingSeat:
    """One seat's dice during a move, with methods that change them and log each change."""

    def __init__(
        self, number: int, seat: Seat, reroll: RerollRules, chance: Chance, log: list[events.Event]
    ) -> None:
        self.number, self.seat, self.log = number, seat, log
        self.roller = DieRoller(reroll, chance, seat.drawn)
        self.working_dice = [WorkingDie(die, place) for place, die in enumerate(seat.dice)]
        self.captured, self.spent = seat.captured, seat.spent

    @property
    def dice(self) -> Row:
        return tuple([working_die.die for working_die in self.working_dice])

    def to_seat(self) -> Seat:
        """Return the immutable `Seat`, as the move has left it."""
        drawn = self.roller.drawn
        seat = replace(
            self.seat, dice=self.dice, captured=self.captured, spent=self.spent, drawn=drawn
        )
        if not seat.guarded:
            return seat
        places = [at for at, each in enumerate(self.working_dice) if each.place in seat.guarded]
        return replace(seat, guarded=tuple(places[:1]))  # the guard follows its die

    def at(self, place: int) -> WorkingDie:
        """Return the die at this place, or raise `IllegalMove`."""
        if not 0 <= place < len(self.working_dice):
            raise IllegalMove("That die is not on the table.")
        return self.working_dice[place]

    def change(self, working_die: WorkingDie, die: Die, why: Skill) -> None:
        """Replace the die with `die`, and log that the skill `why` did it."""
        if die != working_die.die:
            self.log.append(events.Changed(self.number, working_die.die, (die,), why.name))
            working_die.die = die

    def remake(self, working_die: WorkingDie, die: Die, why: Skill) -> None:
        """Change the die into what is in effect a new one, with no value until it is rolled."""
        self.change(working_die, die, why)
        working_die.blank = True

    def split(self, working_die: WorkingDie, pieces: tuple[Die, Die], why: Skill) -> WorkingDie:
        """Replace the die with two pieces, and return the second."""
        self.log.append(events.Changed(self.number, working_die.die, pieces, why.name))
        working_die.die, working_die.blank = pieces[0], True
        return self.add_after(working_die, pieces[1])

    def add_after(self, working_die: WorkingDie, die: Die) -> WorkingDie:
        """Insert a new, unrolled die after this one, and return it."""
        new = WorkingDie(die, working_die.place, attacked=working_die.attacked, blank=True)
        self.working_dice.insert(self.working_dice.index(working_die) + 1, new)
        return new

    def spend(self, working_die: WorkingDie, why: Skill) -> None:
        """Take the die out of play. Nobody scores it."""
        self.log.append(events.Changed(self.number, working_die.die, (), why.name))
        self.working_dice.remove(working_die)
        self.spent += (working_die.die,)

    def turn(self, working_die: WorkingDie, value: int, why: Skill) -> None:
        """Set the die to another value without rolling it."""
        if value != working_die.die.value:
            self.log.append(events.Turned(self.number, working_die.die, value, why.name))
            working_die.die = self.roller.set(working_die.die, value)

    def reroll(
        self, working_die: WorkingDie, why: Cause | None = None, resize: bool = True
    ) -> None:
        """Resize the die as its skills say, unless told not to, then roll it."""
        if working_die.die.skills:
            if not (keeper := self.roller.reroll.stays(working_die.die)):
                if resize:
                    self._resize(working_die)
            elif not working_die.blank:
                self.log.append(events.Stayed(self.number, working_die.die, keeper.name))
                return
        self.roll(working_die, why)

    def roll(self, working_die: WorkingDie, why: Cause | None = None) -> None:
        """Give the die a new value, without resizing it."""
        before = None if working_die.blank else working_die.die.value
        rolled = self.roller.roll(working_die.die, DrawReason.REROLL)
        if rolled.skills != working_die.die.skills:
            # Logged before the roll, whose event must hold the die as it ends up.
            cause = next(hook.skill for hook in self.roller.reroll.after if hook.skill.on(rolled))
            self.change(working_die, replace(rolled, value=working_die.die.value), cause)
        working_die.die = rolled
        working_die.blank, working_die.rolled = False, True
        self.log.append(
            events.Rerolled(self.number, working_die.die, before, why.name if why else "")
        )

    def _resize(self, working_die: WorkingDie) -> None:
        """Apply and log the size changes that come before a reroll: Mood, Mad, Weak, Mighty."""
        for hook in self.roller.reroll.resizers(
            working_die.die, redraw=not working_die.size_settled
        ):
            self.change(working_die, hook.run(working_die.die, self.roller.chance), hook.skill)
