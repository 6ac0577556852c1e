"""The `rebuild_stats` command, which recomputes all statistics."""

from functools import partial
from typing import Any

from django.core.management.base import BaseCommand
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from stats.counting.count_finished_games import count_waiting
from stats.counting.rebuild import rebuild_totals
from stats.models import Summary
from stats.strengths import fitting


class Command(BaseCommand):
    help = "Work out every total, rating and strength again from the summaries of finished games."

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        count_waiting()
        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), disable=not verbosity) as progress:
            adding_task = progress.add_task("Adding up games", total=Summary.objects.count())
            games = rebuild_totals(partial(progress.advance, adding_task))
            fitting_task = progress.add_task("Fitting strengths", total=1)
            fitting.fit()
            progress.advance(fitting_task)
        if verbosity:
            self.stdout.write(f"Rebuilt from {games:,} finished game{'' if games == 1 else 's'}.")
