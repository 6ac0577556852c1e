"""A move that has yet to be made, in words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import assert_never

from buttonmen import actions
from buttonmen.dice import changed_values
from buttonmen.english import listed, with_article
from buttonmen.narration.dice import describe_die, die_name
from buttonmen.phases.asking import open_questions
from buttonmen.phases.size_choice import SizeMenu
from buttonmen.phases.turns import Turn
from buttonmen.position import Position, Seat


def describe_move(
    position: Position,
    seat: int,
    action: actions.Action,
    names: Sequence[str] = (),
    *,
    as_advice: bool = False,
) -> str:
    """Return one of the seat's legal moves as an instruction, such as "Reroll the d6 showing 1."

    `names` says what to call each seat, and is needed only if there are more than two.
    `as_advice` addresses the mover, whose dice are then "your" dice.
    """
    return _MoveWriter(position, seat, names, as_advice).describe(action)


@dataclass(frozen=True)
class _MoveWriter:
    position: Position
    seat: int
    names: Sequence[str]
    as_advice: bool

    def describe(self, action: actions.Action) -> str:
        match action:
            case actions.Auxiliary(accept):
                return "Accept the die." if accept else "Play without the die."
            case actions.Reserve(place):
                return "Add no die." if place is None else f"Bring in {self._own.recipe[place]}."
            case actions.Answer(asker, picks):
                return self._answer(asker, picks)
            case actions.SendIn(seat):
                return f"Send in {self.names[seat]}."
            case actions.BringIn(place):
                return f"Bring in {self._own.bench[place].name}."
            case actions.Choose():
                choices = self._choices(action)
                return f"Choose {listed(choices)}." if choices else "Confirm the dice."
            case actions.Focus(values):
                if turned := changed_values(self._own.dice, values):
                    return f"{self._turning(turned)} to take the initiative."
                # A position that was set up by hand may have the lower dice already.
                return "Take the initiative with the dice as they lie."
            case actions.TakeChance(die):
                return f"Reroll {self._own_dice([die])} to try for the initiative."
            case actions.Decline():
                return "Move second."
            case actions.Attack():
                return " ".join(self._attack(action))
            case actions.Teleport(die, target, defender):
                theirs = self._their_dice(self._defender(defender), [target])
                return f"Teleport {self._own_dice([die])} for {theirs}."
            case actions.Regain(die):
                return f"Regain {self._possessive} {die_name(self._own.lost[die])}."
            case actions.Reroll(die):
                return f"Reroll {self._own_dice([die])}."
            case actions.TagIn(attackers, target, other):
                theirs = self._their_dice(Turn(self.position, self.seat).tagged(other), [target])
                return f"Tag in with {self._own_dice(attackers)} on {theirs}."
            case actions.Pass():
                return "Pass."
            case actions.Surrender():
                return "Surrender the round."
            case actions.Resign():
                return "Resign the game."
            case _:
                assert_never(action)

    @property
    def _own(self) -> Seat:
        return self.position.seats[self.seat]

    @property
    def _possessive(self) -> str:
        return "your" if self.as_advice else "the"

    def _defender(self, named: int | None) -> int:
        return Turn(self.position, self.seat).defender(named)

    def _answer(self, asker: str, picks: tuple[int, ...]) -> str:
        (question,) = (
            each for each in open_questions(self.position, self.seat) if each.asker == asker
        )
        if not picks:
            return f"{question.none_label}."
        return f"{question.verb} {listed(question.labels(picks))}."

    def _attack(self, attack: actions.Attack) -> Iterator[str]:
        """Yield the sentences that describe an attack, its Fire help and its Turbo sizes."""
        kind = f"{attack.kind} attack" if attack.kind else "Attack"
        opening = f"Make {with_article(kind)}" if self.as_advice and attack.kind else kind
        targets = self._their_dice(self._defender(attack.defender), attack.targets)
        yield f"{opening} with {self._own_dice(attack.attackers)} on {targets}."
        if fire := changed_values(self._own.dice, attack.fire):
            yield f"{self._turning(fire)} to help."
        for place, size in attack.turbo.items():
            yield f"Choose {size} as the next size of {self._own_dice([place])}."

    def _choices(self, choice: actions.Choose) -> list[str]:
        """Return a phrase such as `7 for X` for each size or Plasma choice."""
        menu = SizeMenu(self._own)
        answers = [
            *((size, letter) for letter, size in choice.swing.items()),
            *zip(choice.options, menu.option_dice, strict=True),
            *zip(choice.plasma, menu.plasma_dice, strict=True),
        ]
        return [f"{answer} for {question}" for answer, question in answers]

    def _turning(self, values: Mapping[int, int]) -> str:
        """Return a phrase that tells the player to turn dice to these values."""
        turned = (f"{self._own_dice([place])} to {value}" for place, value in values.items())
        return f"Turn {listed(turned)}"

    def _own_dice(self, places: Iterable[int]) -> str:
        """Describe the mover's dice at these places."""
        return listed(f"{self._possessive} {describe_die(self._own.dice[at])}" for at in places)

    def _their_dice(self, seat: int, places: Iterable[int]) -> str:
        """Describe another seat's dice at these places."""
        owner = f"{self.names[seat]}'s" if len(self.position.seats) > 2 else "the"
        dice = self.position.seats[seat].dice
        return listed(f"{owner} {describe_die(dice[at])}" for at in places)
