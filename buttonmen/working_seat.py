"""One player's dice while a move is worked out.

A side lives only inside one `apply`, which is why it may be changed in place. Every change goes
through a method that also says what happened, so the log cannot leave anything out.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from buttonmen import events
from buttonmen.chance import Chance, DrawReason
from buttonmen.dice import Die, Row
from buttonmen.errors import IllegalMove
from buttonmen.position import Seat
from buttonmen.rolling import DieRoller, RerollRules
from buttonmen.skill_definition import Skill


@dataclass(eq=False, slots=True)
class WorkingDie:
    """A die followed through a move, with the facts that last only as long as the move does."""

    die: Die
    place: int  # where it, or the die it came from, lay when the move began
    attacked: bool = False
    blank: bool = False  # remade, and without a value until it is rolled
    size_settled: bool = False  # its coming reroll draws no size
    rolled: bool = False


class WorkingSeat:
    def __init__(
        self, number: int, seat: Seat, reroll: RerollRules, chance: Chance, log: list[events.Event]
    ) -> None:
        self.number, self.seat, self.log = number, seat, log
        self.cup = DieRoller(reroll, chance, seat.drawn)
        self.fighters = [WorkingDie(die, place) for place, die in enumerate(seat.dice)]
        self.captured, self.spent = seat.captured, seat.spent

    @property
    def dice(self) -> Row:
        return tuple([fighter.die for fighter in self.fighters])

    def seated(self) -> Seat:
        """The seat as the move has left it."""
        drawn = self.cup.drawn
        return replace(
            self.seat, dice=self.dice, captured=self.captured, spent=self.spent, drawn=drawn
        )

    def at(self, place: int) -> WorkingDie:
        if not 0 <= place < len(self.fighters):
            raise IllegalMove("That die is not on the table.")
        return self.fighters[place]

    def change(self, fighter: WorkingDie, die: Die, why: Skill) -> None:
        if die != fighter.die:
            self.log.append(events.Changed(self.number, fighter.die, (die,), why.name))
            fighter.die = die

    def remake(self, fighter: WorkingDie, die: Die, why: Skill) -> None:
        """Change it into what is in effect a new die."""
        self.change(fighter, die, why)
        fighter.blank = True

    def split(self, fighter: WorkingDie, pieces: tuple[Die, Die], why: Skill) -> WorkingDie:
        """The first piece takes its place. Gives the second."""
        self.log.append(events.Changed(self.number, fighter.die, pieces, why.name))
        fighter.die, fighter.blank = pieces[0], True
        return self.add_after(fighter, pieces[1])

    def add_after(self, fighter: WorkingDie, die: Die) -> WorkingDie:
        new = WorkingDie(die, fighter.place, attacked=fighter.attacked, blank=True)
        self.fighters.insert(self.fighters.index(fighter) + 1, new)
        return new

    def spend(self, fighter: WorkingDie, why: Skill) -> None:
        """It leaves play, and nobody scores it."""
        self.log.append(events.Changed(self.number, fighter.die, (), why.name))
        self.fighters.remove(fighter)
        self.spent += (fighter.die,)

    def turn(self, fighter: WorkingDie, value: int, why: Skill) -> None:
        """Set it to another face by hand."""
        if value != fighter.die.value:
            self.log.append(events.Turned(self.number, fighter.die, value, why.name))
            fighter.die = self.cup.set(fighter.die, value)

    def reroll(self, fighter: WorkingDie, why: Skill | None = None) -> None:
        """Resize it as its skills say, then roll it."""
        if fighter.die.skills:
            if not (keeper := self.cup.reroll.stays(fighter.die)):
                self._resize(fighter)
            elif not fighter.blank:
                self.log.append(events.Stayed(self.number, fighter.die, keeper.name))
                return
        self.roll(fighter, why)

    def roll(self, fighter: WorkingDie, why: Skill | None = None) -> None:
        """A new value and nothing else."""
        before = None if fighter.blank else fighter.die.value
        fighter.die = self.cup.roll(fighter.die, DrawReason.REROLL)
        fighter.blank, fighter.rolled = False, True
        self.log.append(events.Rerolled(self.number, fighter.die, before, why.name if why else ""))

    def _resize(self, fighter: WorkingDie) -> None:
        for hook in self.cup.reroll.resizers(fighter.die, redraw=not fighter.size_settled):
            self.change(fighter, hook.run(fighter.die, self.cup.chance), hook.skill)
