from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import Error

from buttonmen_site import pairing, startup
from buttonmen_site.backups import restoring


class Command(BaseCommand):
    help = "Restore a backup, made by this release or an earlier one, on either database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path, help="made by the backup command")
        either = parser.add_mutually_exclusive_group()
        either.add_argument("--replace", action="store_true", help="erase the site that is there")
        either.add_argument("--check", action="store_true", help="only see that the file is whole")

    def handle(self, *, file: Path, replace: bool, check: bool, **options: Any) -> None:
        header = restoring.check(file)
        made = f"{header.made_at:%Y-%m-%d %H:%M} UTC"
        if check:
            self.stdout.write(f"{file} is a whole backup, made at {made}.")
            return
        pairing.skip_check()  # restoring into an empty database is how a site moves
        with startup.folder_to_ourselves("nothing was restored"), startup.database_to_ourselves():
            try:
                mismatch = pairing.mismatch()
                if pairing.interrupted_restore() == pairing.describe():
                    replace = True  # all that is there was put there, or given up, by the last try
                elif mismatch and restoring.site_tables():
                    raise CommandError(f"Nothing was restored. {mismatch}")
                restoring.check_stopped()
                restoring.restore(file, header, replace=replace)
            except Error as error:
                raise CommandError(f"Nothing was restored: {str(error).splitlines()[0]}.") from None
            if (replace or mismatch) and (kept := restoring.set_key_aside(header)):
                self.stdout.write(f"The backup has another secret key. The old one is in {kept}.")
            restoring.bring_up_to_date(header)
        if mismatch:
            folder = settings.BUTTONMEN_DATA
            self.stdout.write(f"The site of {folder} has moved to {pairing.describe()}.")
        self.stdout.write(f"Restored the site as it was at {made}. Now start it.")
        if header.secret_key != settings.SECRET_KEY:
            self.stderr.write(
                "Warning: SECRET_KEY is not the backup's, so everyone must sign in again, and "
                "links in old mail will not work.",
                self.style.WARNING,
            )
