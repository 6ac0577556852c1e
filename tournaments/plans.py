"""What an organiser asks for, and why it may be impossible."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from buttonmen.formats.duel import MOST_WINS_NEEDED
from buttonmen.words import listed
from games.clocks.deadlines import DAY
from games.models import Button, ButtonSet
from games.models.buttons import validate_name
from games.models.games import MOVE_TIMES
from tournaments.buttons import allowed_buttons
from tournaments.models import Tournament
from tournaments.models.tournaments import LONGEST_DESCRIPTION, LONGEST_NAME
from tournaments.pairing import FEWEST_PLAYERS, FORMATS, Swiss

CLOCKS = {span: words for span, words in MOVE_TIMES.items() if span}
FURTHEST_START = 365 * DAY

Problems = Iterator[tuple[str, str]]  # a field, and what is wrong with it


@dataclass(frozen=True)
class Plan:
    name: str
    description: str = ""
    format: str = "elimination"
    capacity: int = 8
    swiss_rounds: int | None = None  # None for enough to leave one player unbeaten
    by_invitation: bool = False
    start: str = Tournament.Start.WHEN_FULL
    starts_at: datetime | None = None
    seeding: str = Tournament.Seeding.RATING
    wins_needed: int = 3
    move_time: timedelta | None = 3 * DAY
    allows_vacation: bool = False
    legal_only: bool = True
    sets: Sequence[ButtonSet] = ()
    banned: Sequence[Button] = ()
    buttons: str = Tournament.Buttons.CHOSEN
    new_each_round: bool = False
    handicap: bool = False

    def problems(self) -> dict[str, str]:
        """By field. Empty if it can be played."""
        checks = (_words, _choices, _field, _start, _games)
        found = dict(problem for check in checks for problem in check(self))
        if found.keys().isdisjoint({"format", "capacity", "swiss_rounds"}):
            found.update(_buttons(self))
        return found


def _words(plan: Plan) -> Problems:
    if len(plan.name) > LONGEST_NAME:
        yield "name", f"A name can have {LONGEST_NAME} characters at most."
    else:
        try:
            validate_name(plan.name)
        except ValidationError as error:
            yield "name", error.messages[0]
    if len(plan.description) > LONGEST_DESCRIPTION:
        yield "description", f"A description can have {LONGEST_DESCRIPTION} characters at most."
    elif "\0" in plan.description:
        yield "description", "A description cannot have a null character in it."


def _choices(plan: Plan) -> Problems:
    offered = {
        "format": list(FORMATS),
        "start": Tournament.Start.values,
        "seeding": Tournament.Seeding.values,
        "buttons": Tournament.Buttons.values,
    }
    for field, values in offered.items():
        if getattr(plan, field) not in values:
            yield field, f"The {field} must be {listed(values, 'or')}."


def _field(plan: Plan) -> Problems:
    if (system := FORMATS.get(plan.format)) is None:
        return
    if not FEWEST_PLAYERS <= plan.capacity <= system.most_players:
        yield (
            "capacity",
            f"{system.title} is for {FEWEST_PLAYERS} to {system.most_players} players.",
        )
    elif plan.swiss_rounds is None:
        return
    elif not isinstance(system, Swiss):
        yield "swiss_rounds", "Only Swiss has a number of rounds to choose."
    elif not 1 <= plan.swiss_rounds < plan.capacity:
        most = plan.capacity - 1
        yield "swiss_rounds", f"Each player has {most} opponents, so choose 1 to {most} rounds."


def _start(plan: Plan) -> Problems:
    if plan.start != Tournament.Start.AT_TIME:
        if plan.starts_at:
            yield "starts_at", "Only a tournament that starts at a set time takes a time."
    elif plan.starts_at is None:
        yield "starts_at", "Say when it starts."
    elif plan.starts_at <= timezone.now():
        yield "starts_at", "That time has passed."
    elif plan.starts_at > timezone.now() + FURTHEST_START:
        yield "starts_at", f"It must start within {FURTHEST_START.days} days."


def _games(plan: Plan) -> Problems:
    if plan.move_time is None or plan.move_time not in CLOCKS:
        yield "move_time", f"A tournament needs a clock: {listed(CLOCKS.values(), 'or')} a move."
    elif plan.allows_vacation and plan.move_time < DAY:
        yield "allows_vacation", "Vacation stops only clocks of a day or more."
    if not 1 <= plan.wins_needed <= MOST_WINS_NEEDED:
        yield "wins_needed", f"Choose from 1 to {MOST_WINS_NEEDED} rounds to win."
    elif plan.handicap and plan.wins_needed == MOST_WINS_NEEDED:
        yield "wins_needed", f"A handicap adds a round, so choose {MOST_WINS_NEEDED - 1} or fewer."
    if plan.handicap and plan.buttons == Tournament.Buttons.SAME:
        yield "handicap", "With the same button on both sides, neither is stronger."


def _buttons(plan: Plan) -> Problems:
    allowed = allowed_buttons(plan.legal_only, plan.sets, plan.banned)
    is_drawn = plan.buttons != Tournament.Buttons.CHOSEN
    count = (allowed.for_random_draw() if is_drawn else allowed).count()
    rounds = FORMATS[plan.format].rounds(plan.capacity, plan.swiss_rounds)
    if not allowed_buttons(plan.legal_only, plan.sets, ()).exists():
        kind = "tournament-legal" if plan.legal_only else "playable"
        yield "sets", f"There is no {kind} button {'in those sets' if plan.sets else 'here'}."
    elif not allowed.exists():
        yield "banned", "That bans every button that could be played."
    elif not count:
        yield "buttons", "None of the allowed buttons can be drawn at random."
    elif plan.new_each_round and count < rounds:
        yield "new_each_round", f"That takes {rounds} buttons, and these settings leave {count}."
