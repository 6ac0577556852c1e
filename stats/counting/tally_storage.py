"""Writing a tally to the tables. The caller has locked the ledger."""

from itertools import chain, islice

from django.db import connection

from stats.counting.tally import TOTAL_MODELS, Counts, Key, Tally
from stats.models import Rating
from stats.models.totals import Total

_ROWS_PER_BATCH = 500


def add_to_totals(tally: Tally) -> None:
    """Add it to what the tables hold."""
    for total in TOTAL_MODELS:
        _add_rows(total, tally.of(total))
    _save_ratings(tally)


def replace_totals(tally: Tally) -> None:
    """Make it all that the tables hold."""
    fill = _copy_rows if connection.vendor == "postgresql" else _add_rows
    for total in TOTAL_MODELS:
        total._default_manager.all().delete()
        fill(total, tally.of(total))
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
    """PostgreSQL's quick way to fill an empty table."""
    quote = connection.ops.quote_name
    columns = ", ".join(map(quote, total.KEY + total.COUNTS))
    statement = f"COPY {quote(total._meta.db_table)} ({columns}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(statement) as stream:
        for key, counts in rows.items():
            stream.write_row(key + counts)


def _add_rows(total: type[Total], rows: dict[Key, Counts]) -> None:
    rest = iter(rows.items())
    while batch := list(islice(rest, _ROWS_PER_BATCH)):
        _add_batch(total, batch)


def _add_batch(total: type[Total], rows: list[tuple[Key, Counts]]) -> None:
    """Django's own upsert can replace a number, but not add to it. Both databases take this SQL."""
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
