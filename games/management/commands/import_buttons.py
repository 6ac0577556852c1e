"""The `import_buttons` command: add buttons to the catalogue from a JSON, CSV or .xlsx file."""

import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.catalogue.importing.decode_file import MAX_FILE_MB, MAX_ROWS, read_file
from games.catalogue.importing.merge import CatalogueChanged, RowResult, RowStatus, import_rows
from games.catalogue.importing.rows import UnknownEncoding, UnreadableFile


class Command(BaseCommand):
    help = (
        "Add buttons from a Buttonweavers loadButtonData reply, or an .xlsx or CSV file of name, "
        f"set and recipe, of up to {MAX_FILE_MB} MB and {MAX_ROWS:,} rows. "
        "If any row is bad, nothing is imported."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="Report, but change nothing.")
        parser.add_argument("--encoding", help="Such as mac-roman, if it is not detected.")
        parser.add_argument(
            "--ignore",
            action="append",
            default=[],
            metavar="COLUMN",
            help="Leave out the column with this heading, or with this letter if it has none.",
        )

    def handle(
        self, *, file: Path, dry_run: bool, encoding: str | None, ignore: list[str], **options: Any
    ) -> None:
        if isinstance(sys.stdout, TextIOWrapper):  # a name must not fail on an ASCII terminal
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            with file.open("rb") as opened:
                parsed = read_file(opened, encoding, ignore)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        except UnknownEncoding as error:
            raise CommandError(f"{error} See --encoding. Nothing was imported.") from None
        except UnreadableFile as error:
            raise CommandError(f"{error} Nothing was imported.") from None
        for note in parsed.notes:
            self.stderr.write(note, self.style.WARNING)

        try:
            outcomes = import_rows(parsed.rows, dry_run)
        except CatalogueChanged as error:
            raise CommandError(f"{error} Nothing was imported.") from None
        if bad := [outcome for outcome in outcomes if outcome.status is RowStatus.BAD]:
            for outcome in bad:
                row = outcome.row
                where = row.place + (row.shown_name and f" ({row.shown_name})")
                hint = f" To leave the column out, give --ignore {row.stray_column}."
                self.stderr.write(f"{where}: {outcome.detail}{row.stray_column and hint}")
            raise CommandError(f"Bad rows: {len(bad)} of {len(outcomes)}. Nothing was imported.")
        self._print_results(outcomes)
        if dry_run:
            self.stdout.write("This was a dry run: nothing was changed.")

    def _print_results(self, outcomes: Sequence[RowResult]) -> None:
        """Print each row that was added, updated or skipped, and then the totals."""
        for each in outcomes:
            if each.status is not RowStatus.UNCHANGED:
                waits = each.waits_for and f" It waits for {each.waits_for}."
                self.stdout.write(
                    f"{each.status.title()} {each.row.shown_name}: {each.detail}.{waits}"
                )
        counts = Counter(outcome.status for outcome in outcomes)
        summary = ", ".join(
            f"{counts[status]} {status}" for status in RowStatus if status is not RowStatus.BAD
        )
        waiting = sum(bool(outcome.waits_for) for outcome in outcomes)
        self.stdout.write(f"{summary}.{f' {waiting} cannot be played yet.' if waiting else ''}")
