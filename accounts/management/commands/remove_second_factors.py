"""The `remove_second_factors` command, for a player who is locked out."""

from argparse import ArgumentParser
from typing import Any

from allauth.core import context
from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.http import HttpRequest

from accounts.models import Player
from accounts.sign_in.second_factors import remove_all_and_notify


class Command(BaseCommand):
    help = "Remove a locked-out player's authenticator app, passkeys and recovery codes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", help="the player's name or address")

    def handle(self, *, name: str, **options: Any) -> None:
        player = Player.objects.signing_in_as(name) if name.isprintable() else None
        if player is None:
            raise CommandError(f"No player has the name or address {name!r}.")
        request = HttpRequest()  # allauth writes mail only for a request
        request.META = {"HTTP_HOST": settings.SITE_HOST, "REMOTE_ADDR": "127.0.0.1"}
        with context.request_context(request):
            had_any = remove_all_and_notify(player)
        self.stdout.write(f"{player} {'now has' if had_any else 'had'} no second factor.")
