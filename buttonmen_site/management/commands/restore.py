"""`manage restore`: check a backup, or load it into the database."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import Error

from buttonmen_site import database_pairing, startup
from buttonmen_site.backups import restore_backup


class Command(BaseCommand):
    help = "Restore a backup, made by this release or an earlier one, on either database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="made by the backup command")
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--replace", action="store_true", help="erase the site that is there")
        either.add_argument("--check", action="store_true", help="only see that the file is whole")

    def handle(self, *, file: Path, replace: bool, check: bool, **options: Any) -> None:
        header = restore_backup.check_file(file)
        made = f"{header.made_at:%Y-%m-%d %H:%M} UTC"
        if check:
            self.stdout.write(f"{file} is a whole backup, made at {made}.")
            return
        database_pairing.skip_check()  # restoring into an empty database is how a site moves
        with startup.lock_data_folder("nothing was restored"), startup.migration_lock():
            try:
                mismatch = database_pairing.mismatch()
                if database_pairing.interrupted_restore() == database_pairing.describe_database():
                    replace = True  # the interrupted restore has already erased the old site
                elif mismatch and restore_backup.site_tables():
                    raise CommandError(f"Nothing was restored. {mismatch}")
                restore_backup.check_site_stopped()
                restore_backup.replace_database(file, header, replace=replace)
            except Error as error:
                raise CommandError(f"Nothing was restored: {str(error).splitlines()[0]}.") from None
            if (replace or mismatch) and (kept := restore_backup.save_old_secret_key(header)):
                self.stdout.write(f"The backup has another secret key. The old one is in {kept}.")
            restore_backup.finish(header)
        if mismatch:
            folder = settings.BUTTONMEN_DATA
            self.stdout.write(
                f"The site of {folder} has moved to {database_pairing.describe_database()}."
            )
        self.stdout.write(f"Restored the site as it was at {made}. Now start it.")
        if header.secret_key != settings.SECRET_KEY:
            self.stderr.write(
                "Warning: SECRET_KEY is not the backup's, so everyone must sign in again, and "
                "links in old mail will not work.",
                self.style.WARNING,
            )
