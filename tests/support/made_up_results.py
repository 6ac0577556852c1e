"""Made-up finished games, which the real statistics code counts though nobody played them."""

from uuid import uuid4

from django.utils import timezone

from buttonmen import Rules, storage
from buttonmen.catalogue import fold
from games.models import Game, Seat
from stats.counting.count_finished_games import count_waiting, record_game
from stats.counting.tally import TOTAL_MODELS
from stats.models import Rating, Result, Summary
from tests.support.games import button

OPPOSITE = {"won": "lost", "lost": "won", "drawn": "drawn"}


def finished(
    players,
    buttons=("Avis", "Hammer"),
    outcome="won",
    *,
    format="duel",
    when=None,
    rated=True,
    for_buttons=True,
    rolls=None,
    rounds=(),
):
    """Create and count a finished game.

    Seats alternate between two teams; the first had `outcome`.

    Buttons are models, names or recipes. `rolls` is like {4: [2, 0, 1, 3]}. `rounds` are the first
    seat's, like [("won", True, [("X", 7)])]; the second had the opposite, and chose no sizes.
    """
    when = when or timezone.now()
    buttons = [button(each) if isinstance(each, str) else each for each in buttons]
    game = Game.objects.create(
        host=players[0],
        request_key=uuid4().hex,
        status=Game.Status.FINISHED,
        ending=Game.Ending.PLAYED_OUT,
        stored_rules=storage.dump(Rules(format)),
        rated=rated,
        changed_at=when,
    )
    seats = Seat.objects.bulk_create(
        Seat(
            game=game,
            number=number,
            team=number % 2,
            player=player,
            taken=True,
            stored_buttons=storage.dump([buttons[number].copy()]),
            result=OPPOSITE[outcome] if number % 2 else outcome,
        )
        for number, player in enumerate(players)
    )
    shared = {"format": format, "finished_at": when, "for_buttons": for_buttons}
    rolls = {str(size): faces for size, faces in (rolls or {}).items()}
    summary = Summary(game=game, rated=rated, rolls=rolls, **shared)
    their_rounds = [(OPPOSITE[each], not first, []) for each, first, _ in rounds]
    results = [
        Result(
            summary=summary,
            seat=seat.number,
            team=seat.team,
            outcome=seat.result,
            player=seat.player,
            opponent=players[1 - seat.number] if len(seats) == 2 else None,
            button=buttons[seat.number],
            played_as=fold(buttons[seat.number].name),
            opposing_button=buttons[1 - seat.number] if format == "duel" else None,
            for_player=players.index(seat.player) == seat.number,
            rounds=their_rounds if seat.team else list(rounds),
            **shared,
        )
        for seat in seats
    ]
    record_game(summary, results)
    return game


def counted():
    """Count the waiting games and return all results.

    A test's transaction never commits, so nothing else counts its games.
    """
    count_waiting()
    return Result.objects.order_by("summary", "seat")


def tables():
    """Return the rows of every table of totals and ratings, for comparing."""

    def rows(table):
        fields = [field.attname for field in table._meta.fields if not field.primary_key]
        return sorted(table.objects.values_list(*fields))

    return {table.__name__: rows(table) for table in (*TOTAL_MODELS, Rating)}
