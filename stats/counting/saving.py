"""Adding a tally to the tables."""

from itertools import chain, islice

from django.db import connection

from stats.counting.tally import TOTALS, Counts, Key, Tally
from stats.models import Rating
from stats.models.totals import Total

_ROWS_AT_ONCE = 500


def save(tally: Tally) -> None:
    """The caller has locked the ledger."""
    for total in TOTALS:
        rows = iter(tally.of(total).items())
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            _add(total, batch)
    Rating.objects.bulk_create(
        tally.ratings.values(),
        batch_size=_ROWS_AT_ONCE,
        update_conflicts=True,
        unique_fields=["player", "pool"],
        update_fields=["mu", "sigma", "rating", "games", "wins", "draws", "provisional", "history"],
    )


def _add(total: type[Total], rows: list[tuple[Key, Counts]]) -> None:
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
