"""Summarise a finished game from its log. Statistics read a log only this once."""

from collections.abc import Iterable, Sequence

from buttonmen import storage
from buttonmen.catalogue import fold
from buttonmen.dice import Die, Row
from buttonmen.events import Event, InitiativeWon, Resigned, RoundBegan, RoundEnded
from buttonmen.formats.duel import Duel
from buttonmen.randomness import Draw, DrawReason
from games.models import Button, Game, Seat
from stats.models import Result, Summary

ChosenSizes = list[tuple[str, int]]
# A round's outcome, whether the seat went first, and the sizes that it chose.
RoundSummary = tuple[str, bool, ChosenSizes]


def summarise(game: Game) -> tuple[Summary, list[Result]]:
    """Return the game's summary and its seats' results, unsaved."""
    events: list[Event] = []
    draws: list[Draw] = []
    log = game.moves.order_by("version").values_list("stored_events", "stored_draws")
    for stored_events, stored_draws in log:
        events += storage.load_events(stored_events)
        draws += storage.load_draws(stored_draws)
    summary = Summary(
        game=game,
        format=game.format.name,
        finished_at=game.changed_at,
        rated=game.rated and not game.is_private,
        for_buttons=not game.is_private and _counts_for_buttons(game, events),
        rolls={} if game.is_private else _face_counts(draws),
    )
    return summary, _results(summary, events)


def _counts_for_buttons(game: Game, events: Iterable[Event]) -> bool:
    """Return True if the game is a fair test of its buttons, and so counts in their rates."""
    seats = game.all_seats
    rivals = [seat.buttons[0].id for seat in seats if seat.result]
    return not (
        game.buttons_each > 1
        or game.rules.has_house_rules
        or game.rules.has_handicap
        or game.has_program
        or game.has_guest
        or any(copy.is_workshop for seat in seats for copy in seat.buttons)
        or len(set(rivals)) < len(rivals)
        or len({seat.player_id for seat in seats}) < len(seats)
        # Not the game's ending, since some formats play on after a time-out.
        or any(isinstance(event, Resigned) and event.timed_out for event in events)
    )


def _face_counts(draws: Iterable[Draw]) -> dict[str, list[int]]:
    """Return how often each face was rolled, by size of die."""
    rolls: dict[str, list[int]] = {}
    for draw in draws:
        if draw.why in (DrawReason.OPENING, DrawReason.REROLL) and draw.among > 1:
            rolls.setdefault(str(draw.among), [0] * draw.among)[draw.result - 1] += 1
    return rolls


def _results(summary: Summary, events: Sequence[Event]) -> list[Result]:
    """Return an unsaved `Result` for each seat that won, lost or drew."""
    seats = [seat for seat in summary.game.all_seats if seat.result]
    buttons = _button_ids(seats)
    first_seats = {seat.player_id: seat.number for seat in reversed(seats)}
    results = [
        Result(
            summary=summary,
            seat=seat.number,
            team=seat.team or 0,
            outcome=seat.result,
            player_id=seat.player_id or 0,
            button_id=buttons.get(seat.number),
            played_as=fold(button_played(seat)),
            format=summary.format,
            finished_at=summary.finished_at,
            for_buttons=summary.for_buttons,
            is_private=summary.game.is_private,
            for_player=seat.number == first_seats[seat.player_id],
            rounds=_rounds(events, seat.number) if summary.format == Duel.name else [],
        )
        for seat in seats
    ]
    if len(results) == 2:
        for result, other in zip(results, reversed(results), strict=True):
            result.opponent_id, result.opposing_button_id = other.player_id, other.button_id
    return results


def button_played(seat: Seat) -> str:
    """Return the name that the seat's button had in the game, or "" if it had several."""
    copies = seat.buttons
    return copies[0].name if len(copies) == 1 else ""


def _button_ids(seats: Iterable[Seat]) -> dict[int, int]:
    """Return the button's id for each seat that had a single one, unless it has been deleted."""
    ids = {seat.number: seat.buttons[0].id for seat in seats if len(seat.buttons) == 1}
    left = set(Button.objects.filter(pk__in=ids.values()).values_list("pk", flat=True))
    return {number: pk for number, pk in ids.items() if pk in left}


def _rounds(events: Iterable[Event], seat: int) -> list[RoundSummary]:
    """Return the seat's rounds, leaving out one that was cut short by a resignation."""
    rounds: list[RoundSummary] = []
    row: Row = ()
    first = None
    for event in events:
        match event:
            case RoundBegan():
                row = event.rows[seat]
            case InitiativeWon():
                first = event.seat
            case RoundEnded(winners=winners) if first is not None:
                decided = Seat.Result.WON if seat in winners else Seat.Result.LOST
                outcome = decided if winners else Seat.Result.DRAWN
                rounds.append((outcome.value, first == seat, _chosen_sizes(row)))
                first = None
    return rounds


def _chosen_sizes(row: Row) -> ChosenSizes:
    """Return the swing and option sizes in the row. Dice that share a letter count once."""
    return sorted({_chosen_size(die) for die in row if die.letters or die.options})


def _chosen_size(die: Die) -> tuple[str, int]:
    """Return the die's swing letter or options, like "X" or "4/20", and its chosen size."""
    if die.options:
        return "/".join(map(str, die.options)), die.size
    return die.letter, die.sides[die.letters.index(die.letter)]
