from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand

from buttonmen_site import pairing, startup


class Command(BaseCommand):
    help = "Pair the data folder with the database that the settings name. No data is copied."
    requires_system_checks = []

    def handle(self, **options: Any) -> None:
        pairing.skip_check()
        with startup.folder_to_ourselves("nothing was changed"), startup.database_to_ourselves():
            pairing.remember()
            pairing.end_restore()
        self.stdout.write(f"The site of {settings.BUTTONMEN_DATA} is now in {pairing.describe()}.")
