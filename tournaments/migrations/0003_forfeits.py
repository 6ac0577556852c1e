"""Give a result to each tournament game that was stored as aborted although one side won it."""

from django.apps.registry import Apps
from django.db import migrations


def mark_forfeits(apps: Apps, schema_editor: object) -> None:
    games = apps.get_model("games", "Game").objects
    seats = apps.get_model("games", "Seat").objects
    notices = apps.get_model("notifications", "Notice").objects
    # A game that stopped counting for its tournament lost its strict clock, and stays aborted.
    for pk in list(games.filter(status="aborted", strict_clock=True).values_list("pk", flat=True)):
        both = seats.filter(game=pk).values_list("pk", "player__username", named=True)
        stayed = list(both.filter(has_left=False, forfeited=False))
        if len(stayed) != 1:
            continue
        winner = stayed[0]
        loser = both.exclude(pk=winner.pk).get()
        games.filter(pk=pk).update(status="finished", ending="forfeit", rated=False)
        for seat, result, headline in (
            (winner, "won", f"You won against {loser.player__username} by forfeit"),
            (loser, "lost", f"You lost to {winner.player__username} by forfeit"),
        ):
            seats.filter(pk=seat.pk).update(result=result)
            notices.filter(game=pk, seat=seat.pk, kind="end").update(headline=headline)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_forfeits"),
        ("notifications", "0002_tournament_notices"),
        ("tournaments", "0002_ranks_last"),
    ]

    operations = [migrations.RunPython(mark_forfeits, migrations.RunPython.noop)]
