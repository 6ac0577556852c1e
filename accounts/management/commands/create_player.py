"""The `create_player` command, which adds a player with a confirmed address."""

from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError

from accounts.actions import create_player
from accounts.models import MAX_PASSWORD_LENGTH

ERROR_PREFIXES = {"username": "NAME: ", "email": "--email: "}


class Command(BaseCommand):
    help = "Make a player whose email address is already confirmed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="letters, digits, hyphens, underscores")
        parser.add_argument("--email", required=True, help="where the player's mail goes")
        parser.add_argument("--password", required=True, help="the player can change it later")
        parser.add_argument("--staff", action="store_true", help="let the player use the admin")

    def handle(self, *, name: str, email: str, password: str, staff: bool, **options: Any) -> None:
        if not 0 < len(password) <= MAX_PASSWORD_LENGTH:
            raise CommandError(
                f"--password: It must have from 1 to {MAX_PASSWORD_LENGTH} characters."
            )
        try:
            player = create_player(name, email, password, staff=staff)
        except ValidationError as error:
            raise CommandError(_format_errors(error)) from error
        self.stdout.write(f"Made {'staff player' if staff else 'player'} {player}.")
        try:
            validate_password(password, player)
        except ValidationError as weakness:
            # Whoever runs the server may choose a password that sign-up would refuse.
            self.stderr.write(f"Warning: {' '.join(weakness.messages)}", self.style.WARNING)


def _format_errors(error: ValidationError) -> str:
    return "\n".join(
        ERROR_PREFIXES.get(field, "") + " ".join(faults)
        for field, faults in error.message_dict.items()
    )
