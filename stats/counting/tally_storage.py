"""Write a tally to the tables of totals and ratings. The caller holds the counting lock."""

from itertools import chain, islice

from django.db import connection

from stats.counting.tally import TOTAL_MODELS, Counts, Key, Tally
from stats.models import Rating
from stats.models.totals import Total

_ROWS_PER_BATCH = 500


def add_to_totals(tally: Tally) -> None:
    """Add the tally to the stored totals, and save its ratings."""
    for total in TOTAL_MODELS:
        _add_rows(total, tally.rows_for(total))
    _save_ratings(tally)


def replace_totals(tally: Tally) -> None:
    """Replace all stored totals and ratings with the tally's."""
    fill = _copy_rows if connection.vendor == "postgresql" else _add_rows
    for total in TOTAL_MODELS:
        total._default_manager.all().delete()
        fill(total, tally.rows_for(total))
    Rating.objects.all().delete()
    _save_ratings(tally)


def _save_ratings(tally: Tally) -> None:
    Rating.objects.bulk_create(
        tally.ratings.values(),
        batch_size=_ROWS_PER_BATCH,
        update_conflicts=True,
        unique_fields=["player", "pool"],
        update_fields=["mu", "sigma", "rating", "games", "wins", "draws", "provisional", "history"],
    )


def _copy_rows(total: type[Total], rows: dict[Key, Counts]) -> None:
    """Fill an empty table with PostgreSQL's COPY, which is faster than INSERT."""
    quote = connection.ops.quote_name
    columns = ", ".join(map(quote, total.KEY + total.COUNTS))
    statement = f"COPY {quote(total._meta.db_table)} ({columns}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as stream:
        for key, counts in rows.items():
            stream.write_row(key + counts)


def _add_rows(total: type[Total], rows: dict[Key, Counts]) -> None:
    """Add the rows' counts to a table of totals, a batch at a time."""
    rest = iter(rows.items())
    while batch := list(islice(rest, _ROWS_PER_BATCH)):
        _add_batch(total, batch)


def _add_batch(total: type[Total], rows: list[tuple[Key, Counts]]) -> None:
    """Insert the rows, or add their counts to existing ones, in SQL that both databases take.

    Django's own upsert can replace a number, but not add to it.
    """
    quote = connection.ops.quote_name
    table = quote(total._meta.db_table)
    key, counts = ([quote(name) for name in names] for names in (total.KEY, total.COUNTS))
    row = f"({', '.join(['%s'] * len(key + counts))})"
    sums = (f"{count} = {table}.{count} + excluded.{count}" for count in counts)
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({', '.join(key + counts)}) "
            f"VALUES {', '.join([row] * len(rows))} "
            f"ON CONFLICT ({', '.join(key)}) DO UPDATE SET {', '.join(sums)}",
            list(chain.from_iterable(chain(*each) for each in rows)),  # type: ignore[arg-type]
        )
