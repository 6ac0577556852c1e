"""A step of `benchmarks.stats`: fills an empty database with summaries of made-up games."""

# ruff: noqa: E402

import json
import random
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta
from itertools import accumulate, islice
from typing import Any

import django

django.setup()

from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from accounts.models import Player
from buttonmen import Rules, storage
from games.models import Button, Game, Seat
from stats.models import Result, Summary
from stats.strengths.estimates import win_chance

GAMES_PER_PLAYER = 100
SPAN = timedelta(days=3650)
BATCH_SIZE = 10_000
SEATINGS = [("duel", 2)] * 47 + [("tag-team", 4)] * 2 + [("fifth-wheel", 4)]

Row = dict[str, Any]
luck = random.Random(1)


class WeightedPool:
    """IDs to pick from, the nth most popular in proportion to 1 / (n + flatness)."""

    def __init__(self, ids: Iterable[int], flatness: int) -> None:
        self.strength = {pk: luck.gauss(0, 0.4) for pk in ids}
        self._ids = list(self.strength)
        self._weights = list(accumulate(1 / (n + flatness) for n in range(len(self._ids))))

    def pick(self, count: int) -> list[int]:
        while True:
            picked = luck.choices(self._ids, cum_weights=self._weights, k=count)
            if len(set(picked)) == count:
                return picked


def some_rolls() -> str:
    sizes = {4, 6, 8, 12, 20, luck.randint(2, 30), luck.randint(2, 30)}
    return json.dumps({size: [luck.randrange(3) for _ in range(size)] for size in sizes})


def some_rounds() -> str:
    def a_round() -> list[object]:
        return [luck.choice(["won", "lost"]), luck.random() < 0.5, [["X", luck.randint(4, 20)]]]

    return json.dumps([a_round() for _ in range(luck.randint(3, 5))])


def made_up_games(
    count: int, players: WeightedPool, buttons: WeightedPool
) -> Iterator[tuple[Row, Row, list[Row]]]:
    """Yield the rows of each made-up game: the game, its summary and its results."""
    rolls, rounds = ([make() for _ in range(1000)] for make in (some_rolls, some_rounds))
    rules = {format: json.dumps(storage.dump(Rules(format))) for format, _ in SEATINGS}
    start = timezone.now() - SPAN
    for pk in range(1, count + 1):
        format, seats = luck.choice(SEATINGS)
        who, what = players.pick(seats), buttons.pick(seats)
        sides = (players.strength[who[n]] + buttons.strength[what[n]] for n in (0, 1))
        winner = int(luck.random() > win_chance(*sides))
        when, rated, is_duel = start + SPAN * (pk / count), luck.random() < 0.95, seats == 2
        shared = {"format": format, "finished_at": when, "for_buttons": luck.random() < 0.95}
        game = {
            "id": pk,
            "host_id": who[0],
            "request_key": pk,
            "stored_rules": rules[format],
            "status": "finished",
            "ending": "played_out",
            "buttons_each": 1,
            "rated": rated,
            "version": 1,
            "seed": "",
            "created_at": when,
            "changed_at": when,
        }
        summary = {"id": pk, "game_id": pk, "rated": rated, "rolls": luck.choice(rolls), **shared}
        results = [
            {
                "summary_id": pk,
                "seat": seat,
                "team": seat % 2,
                "for_player": True,
                "player_id": who[seat],
                "button_id": what[seat],
                **shared,
                "outcome": "won" if seat % 2 == winner else "lost",
                "opponent_id": who[1 - seat] if is_duel else None,
                "opposing_button_id": what[1 - seat] if is_duel else None,
                "rounds": luck.choice(rounds) if is_duel else "[]",
            }
            for seat in range(seats)
        ]
        yield game, summary, results


def seat_of(result: Row, stored_buttons: str) -> Row:
    return {
        "game_id": result["summary_id"],
        "number": result["seat"],
        "team": result["team"],
        "player_id": result["player_id"],
        "result": result["outcome"],
        "stored_buttons": stored_buttons,
    }


def copy(model: type[Model], rows: Sequence[Row]) -> None:
    """Insert the rows with COPY. Columns that they leave out get the model's defaults."""
    others = [f for f in model._meta.fields if f.column not in rows[0] and not f.primary_key]
    defaults = [field.get_default() for field in others]
    columns = ", ".join([*rows[0], *(field.column for field in others)])
    statement = f"COPY {model._meta.db_table} ({columns}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as stream:
        for row in rows:
            stream.write_row([*row.values(), *defaults])


@transaction.atomic
def load(count: int) -> None:
    if Player.objects.exists():
        sys.exit("This database is in use. Run benchmarks.stats, which makes its own.")
    names = (f"player{n}" for n in range(max(10, count // GAMES_PER_PLAYER)))
    players = Player.objects.bulk_create(Player(username=name) for name in names)
    buttons = Button.objects.playable().select_related("set").in_bulk()
    names_played = {pk: button.folded_name for pk, button in buttons.items()}
    copies = {pk: json.dumps(storage.dump([button.copy()])) for pk, button in buttons.items()}
    games = made_up_games(
        count, WeightedPool((each.pk for each in players), 5), WeightedPool(buttons, 20)
    )
    connection.cursor().execute("SET LOCAL session_replication_role = replica")  # no key checks
    while batch := list(islice(games, BATCH_SIZE)):
        copy(Game, [game for game, _, _ in batch])
        copy(Summary, [summary for _, summary, _ in batch])
        results = [result for _, _, results in batch for result in results]
        copy(Result, [row | {"played_as": names_played[row["button_id"]]} for row in results])
        copy(Seat, [seat_of(row, copies[row["button_id"]]) for row in results])


if __name__ == "__main__":
    load(int(sys.argv[1]))
    connection.cursor().execute("VACUUM ANALYZE")  # as autovacuum would have, over the years
