"""The TM icon: an extra turn after an attack."""

from collections.abc import Sequence

from msgspec.structs import replace

from buttonmen.events import Answered, Event, ExtraTurn
from buttonmen.icons.base import Icon, with_use_spent
from buttonmen.position import Phase, Position
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance

TM = Icon(
    "tm",
    "TM",
    "Gives you an extra turn after an attack.",
    rulings=(
        "We have not found its printed rule. This is what the same five buttons do in the 2018 "
        "edition.",
        "You decide once you have seen your dice rerolled. You are not asked if the attack has "
        "ended the round, or has earned an extra turn already.",
    ),
)


class ExtraTurnOffer(Asker):
    name = TM.name
    once_a_game = True

    def ask(self, position: Position, seat: int) -> Question | None:
        pause = position.pause
        if not (pause and pause.mover == seat and pause.attacked) or pause.is_extra_turn:
            return None
        if not (TM.is_ready(position, seat) and position.seats[seat].dice):
            return None
        prompt = "You may use TM to move again now."
        options = (Option("an extra turn"),)
        return Question(self.name, prompt, "Take", options, fewest=0, none_label="Not now")

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        assert position.pause is not None
        if not picks:
            log.append(Answered(seat, self.name))
            return position
        log.append(ExtraTurn(seat, self.name))
        pause = replace(position.pause, phase=Phase.ATTACK, to_act=(seat,))
        return replace(with_use_spent(position, seat), pause=pause)

    def describe(self, event: Answered) -> str:
        return "took no extra turn"


def is_declined(move: Sequence[Event]) -> bool:
    """Return True if these events are only a "Not now", which follows most of her attacks."""
    return len(move) == 1 and isinstance(move[0], Answered) and move[0].asker == TM.name


OFFER = ExtraTurnOffer()
