"""`manage use_database`: pair the data folder with the configured database."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from buttonmen_site import database_pairing, startup


class Command(BaseCommand):
    help = "Pair the data folder with the database that the settings name. No data is copied."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        database_pairing.skip_check()
        with startup.lock_data_folder("nothing was changed"), startup.migration_lock():
            database_pairing.pair()
            database_pairing.end_restore()
        database = database_pairing.describe_database()
        self.stdout.write(f"The site of {settings.BUTTONMEN_DATA} is now in {database}.")
