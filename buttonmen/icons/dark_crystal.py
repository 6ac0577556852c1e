"""The Dark Crystal icon: after a loss, it removes an opposing die for the game."""

from msgspec.structs import replace

from buttonmen.events import Answered, Event
from buttonmen.icons.base import Icon, opponents_with_icons, place_in_lineup, with_use_spent
from buttonmen.icons.recipe_places import starting_places
from buttonmen.position import Position
from buttonmen.questions import Asker, Option, Picks, Question
from buttonmen.randomness import Chance

DARK_CRYSTAL = Icon(
    "dark-crystal",
    "Dark Crystal",
    "After you lose a round, removes one of the opponent's starting dice for the rest of the "
    "game. You then bring in no Reserve die.",
    rulings=(
        "It never removes a player's last die, nor one that came in from Reserve.",
        "In a team game it can take from any opponent who has an icon. Of two such team-mates, "
        "the first with a use left is asked.",
    ),
)


class Removal(Asker):
    name = DARK_CRYSTAL.name

    def ask(self, position: Position, seat: int) -> Question | None:
        # Two at once would each change the other's options.
        ready = [number for number in position.losers if DARK_CRYSTAL.is_ready(position, number)]
        if ready[:1] != [seat] or not (removable := _removable(position, seat)):
            return None
        dice = [position.seats[owner].recipe[at] for owner, at in removable]
        owners = [position.seats[owner].button_name for owner, _ in removable]
        about = removable[0][0] if len({owner for owner, _ in removable}) == 1 else None
        if about is not None:
            what, options = f"one of {owners[0]}'s dice", Option.for_dice(dice)
        else:
            what = "an opposing die"
            options = tuple(
                Option(f"{name}'s {die}, seat {owner + 1}")
                for name, die, (owner, _) in zip(owners, dice, removable, strict=True)
            )
        prompt = f"Dark Crystal can remove {what} for the game, instead of a Reserve die coming in."
        return Question(self.name, prompt, "Remove", options, 0, 1, "Remove none", about=about)

    def resolve(
        self, position: Position, seat: int, picks: Picks, chance: Chance, log: list[Event]
    ) -> Position:
        if not picks:
            log.append(Answered(seat, self.name))
            return position
        owner, at = _removable(position, seat)[picks[0]]
        other = position.seats[owner]
        die, place = other.recipe[at], place_in_lineup(other, other.recipe[at])
        log.append(Answered(seat, self.name, (die,), button=other.button_name))
        other = replace(
            other,
            recipe=other.recipe[:at] + other.recipe[at + 1 :],
            lineup=tuple(each for number, each in enumerate(other.lineup) if number != place),
        )
        return with_use_spent(position.with_seat(owner, other), seat).not_awaiting(seat)

    def describe(self, event: Answered) -> str:
        if not event.dice:
            return "removed no die"
        return f"removed {event.button}'s {event.dice[0]} for the game"


def _removable(position: Position, seat: int) -> list[tuple[int, int]]:
    """Return the seat, and the place in its recipe, of each die that can be removed."""
    return [
        (owner, at)
        for owner in opponents_with_icons(position, seat)
        if (other := position.seats[owner]).team is not None and len(other.lineup) > 1
        for at in starting_places(other)
        if place_in_lineup(other, other.recipe[at]) is not None
    ]


REMOVAL = Removal()
