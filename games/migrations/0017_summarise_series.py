from collections import Counter
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def summarise_series(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Store in each rematch, oldest first, what `games.series` stores in a new one."""
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    rematches = games.exclude(rematch_of=None).order_by("pk")
    for pk, previous_pk in list(rematches.values_list("pk", "rematch_of")):
        previous = games.only("is_private", "stored_series").get(pk=previous_pk)
        results = _results_by_player(previous)
        before = previous.stored_series["data"] if previous.stored_series else {}
        if before.get("players") != sorted(results):
            before = {}
        public_tally = _tally_after(before.get("public_tally"), results)
        series = {
            "players": sorted(results),
            "earlier_games": [previous.pk, *before.get("earlier_games", [])][:10],
            "tally": _tally_after(before.get("tally"), results),
            "public_tally": None if previous.is_private else public_tally,
        }
        games.filter(pk=pk).update(stored_series={"format": 1, "data": series})


def _results_by_player(game: Any) -> dict[str, str]:
    results: dict[str, str] = {}
    held: Counter[int] = Counter()
    seats = game.seats.order_by("number").values_list("player", "player__level", "result")
    for player, level, result in seats:
        held[player] += 1
        results.setdefault(f"{player}/{held[player]}" if level else str(player), result)
    return results


def _tally_after(tally: dict[str, Any] | None, results: dict[str, str]) -> dict[str, Any]:
    before = tally or {"wins": {}, "draws": 0}
    winners = Counter(key for key, result in results.items() if result == "won")
    is_drawn = not winners and "drawn" in results.values()
    return {"wins": dict(Counter(before["wins"]) + winners), "draws": before["draws"] + is_drawn}


class Migration(migrations.Migration):
    dependencies = [("games", "0016_notes_and_series")]

    operations = [migrations.RunPython(summarise_series, migrations.RunPython.noop)]
