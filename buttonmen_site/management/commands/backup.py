"""`manage backup`: save the whole site in one file."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import Error

from buttonmen_site import startup
from buttonmen_site.backups.create_backup import back_up
from buttonmen_site.session_engine import secret_key_matches_sessions


class Command(BaseCommand):
    help = "Save the whole site, with its secret key, in one file. People can go on playing."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="a new one, like site.jsonl.gz")

    def handle(self, *, file: Path, **options: Any) -> None:
        startup.check_database()
        try:
            rows = back_up(file)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}.") from None
        except Error as error:
            raise CommandError(f"No backup was made: {str(error).splitlines()[0]}.") from None
        self.stdout.write(f"Saved {rows:,} rows in {file}. It holds secrets, so keep it private.")
        if not secret_key_matches_sessions():
            self.stderr.write(
                "Warning: its secret key did not sign the site's latest login, so a restore would "
                "sign everyone out. Give this command the server's BUTTONMEN_DATA or SECRET_KEY.",
                self.style.WARNING,
            )
