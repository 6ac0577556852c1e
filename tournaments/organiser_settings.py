"""What an organiser asks for, and why it may be impossible."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from buttonmen.english import listed
from buttonmen.formats.duel import MAX_WINS_NEEDED
from games.models import Button, ButtonSet
from games.models.buttons import validate_name
from games.models.games import MOVE_TIMES
from games.play.deadlines import DAY
from tournaments.buttons import allowed_buttons
from tournaments.models import Tournament
from tournaments.models.tournaments import MAX_DESCRIPTION_LENGTH, MAX_NAME_LENGTH
from tournaments.pairing import FORMATS, MIN_PLAYERS, Swiss

MOVE_TIME_CHOICES = {span: words for span, words in MOVE_TIMES.items() if span}
MAX_START_DELAY = 365 * DAY

Problems = Iterator[tuple[str, str]]  # a field, and what is wrong with it


@dataclass(frozen=True)
class TournamentSettings:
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
        checks = (_text_problems, _choice_problems, _size_problems, _start_problems, _game_problems)
        found = dict(problem for check in checks for problem in check(self))
        if found.keys().isdisjoint({"format", "capacity", "swiss_rounds"}):
            found.update(_button_problems(self))
        return found


def _text_problems(plan: TournamentSettings) -> Problems:
    if len(plan.name) > MAX_NAME_LENGTH:
        yield "name", f"A name can have {MAX_NAME_LENGTH} characters at most."
    else:
        try:
            validate_name(plan.name)
        except ValidationError as error:
            yield "name", error.messages[0]
    if len(plan.description) > MAX_DESCRIPTION_LENGTH:
        yield "description", f"A description can have {MAX_DESCRIPTION_LENGTH} characters at most."
    elif "\0" in plan.description:
        yield "description", "A description cannot have a null character in it."


def _choice_problems(plan: TournamentSettings) -> Problems:
    offered = {
        "format": list(FORMATS),
        "start": Tournament.Start.values,
        "seeding": Tournament.Seeding.values,
        "buttons": Tournament.Buttons.values,
    }
    for field, values in offered.items():
        if getattr(plan, field) not in values:
            yield field, f"The {field} must be {listed(values, 'or')}."


def _size_problems(plan: TournamentSettings) -> Problems:
    if (system := FORMATS.get(plan.format)) is None:
        return
    if not MIN_PLAYERS <= plan.capacity <= system.most_players:
        yield (
            "capacity",
            f"{system.title} is for {MIN_PLAYERS} to {system.most_players} players.",
        )
    elif plan.swiss_rounds is None:
        return
    elif not isinstance(system, Swiss):
        yield "swiss_rounds", "Only Swiss has a number of rounds to choose."
    elif not 1 <= plan.swiss_rounds < plan.capacity:
        most = plan.capacity - 1
        yield "swiss_rounds", f"Each player has {most} opponents, so choose 1 to {most} rounds."


def _start_problems(plan: TournamentSettings) -> Problems:
    if plan.start != Tournament.Start.AT_TIME:
        if plan.starts_at:
            yield "starts_at", "Only a tournament that starts at a set time takes a time."
    elif plan.starts_at is None:
        yield "starts_at", "Say when it starts."
    elif plan.starts_at <= timezone.now():
        yield "starts_at", "That time has passed."
    elif plan.starts_at > timezone.now() + MAX_START_DELAY:
        yield "starts_at", f"It must start within {MAX_START_DELAY.days} days."


def _game_problems(plan: TournamentSettings) -> Problems:
    if plan.move_time is None or plan.move_time not in MOVE_TIME_CHOICES:
        yield (
            "move_time",
            f"A tournament needs a clock: {listed(MOVE_TIME_CHOICES.values(), 'or')} a move.",
        )
    elif plan.allows_vacation and plan.move_time < DAY:
        yield "allows_vacation", "Vacation stops only clocks of a day or more."
    if not 1 <= plan.wins_needed <= MAX_WINS_NEEDED:
        yield "wins_needed", f"Choose from 1 to {MAX_WINS_NEEDED} rounds to win."
    elif plan.handicap and plan.wins_needed == MAX_WINS_NEEDED:
        yield "wins_needed", f"A handicap adds a round, so choose {MAX_WINS_NEEDED - 1} or fewer."
    if plan.handicap and plan.buttons == Tournament.Buttons.SAME:
        yield "handicap", "With the same button on both sides, neither is stronger."


def _button_problems(plan: TournamentSettings) -> Problems:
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
