"""Answer a puzzle as its form would, and play a game that has one in it."""

from msgspec.structs import replace

from buttonmen import Resign, storage
from games.models import Game
from infra.rate_limits import DAY
from learning.models import DailyPuzzle, StoredPuzzle
from learning.puzzles import catalogue, daily
from tests.support.games import duel, fresh, move, position
from tests.support.lessons import form_for
from tests.support.made_up_results import counted

RIGHT, WRONG = 0, -1  # places in a puzzle's moves


def ordinary_puzzles():
    """Return the shipped puzzles, without any that counts as the daily one now."""
    dailies = {each.puzzle.key for each in map(daily.puzzle_of, daily.open_days()) if each}
    return [puzzle for key, puzzle in catalogue.shipped().items() if key not in dailies]


def plain_puzzles():
    """Return the shipped puzzles that have no skills, and whose answer is a Power attack."""
    return [
        puzzle
        for puzzle in catalogue.shipped().values()
        if not any(die.skills for seat in puzzle.position.seats for die in seat.dice)
        and puzzle.best.action.kind == "Power"
    ]


def set_daily(puzzle):
    """Make this today's puzzle and tomorrow's, so that neither the date nor midnight matters."""
    row, today = catalogue.saved(catalogue.new_row(puzzle)), daily.today()
    for day in (today, today + DAY):
        DailyPuzzle.objects.update_or_create(day=day, defaults={"puzzle": row})


def address(puzzle):
    return f"/puzzles/{puzzle.id}/"


def form(puzzle, rank=RIGHT):
    return {"seat": 0, "version": 0, **form_for(puzzle.moves[rank].action)}


def answer(client, puzzle, rank=RIGHT, at=None):
    """Send the move of this rank, and return the page that follows."""
    return client.post(at or address(puzzle), form(puzzle, rank), follow=True)


def answer_daily(client, rank=RIGHT):
    today = daily.todays_puzzle()
    return answer(client, catalogue.content_of(today.puzzle), rank, today.get_absolute_url())


def store_mistake(player, puzzle, game):
    row = catalogue.new_row(puzzle, StoredPuzzle.Origin.MISTAKE)
    row.key, row.owner, row.game, row.version = f"own-{player.pk}", player, game, 1
    return catalogue.saved(row)


def game_with(puzzle, mover, opponent, rank=WRONG, is_private=False):
    """Return a finished duel in which the mover, in seat 1, made this move in the puzzle."""
    game = duel(opponent, mover, ("(4) (10)", "(6) (8)"))
    sides = zip(position(game).seats, reversed(puzzle.position.seats), strict=True)
    seats = tuple(replace(own, dice=side.dice, captured=side.captured) for own, side in sides)
    laid = storage.dump(replace(position(game), seats=seats, to_act=(1,), passes=0))
    Game.objects.filter(pk=game.pk).update(stored_position=laid, is_private=is_private)
    game.moves.filter(version=game.version).update(stored_position=laid)
    game.seats.update(awaited_since=None, has_moved=True)
    game.seats.filter(number=1).update(awaited_since=game.version)
    move(move(game, 1, puzzle.moves[rank].action), 0, Resign())
    counted()
    return fresh(game)
