"""Starting the campaign's fights, and ending games with a chosen result."""

import re
from html import unescape

from django.utils.html import strip_tags

from buttonmen import Resign
from learning.campaign.fights import start_or_resume
from learning.campaign.opponents import all_opponents
from tests.support.games import fresh, move, play

OPPONENTS = list(all_opponents().values())


def finish(game, winner):
    """Play until the game counts, have the other seat of the two resign, and return the game."""
    game = play(fresh(game), until=lambda game: game.is_contested)
    return move(game, 1 - winner, Resign())


def win(player, opponent):
    return finish(start_or_resume(player, opponent), winner=0)


def lose(player, opponent):
    return finish(start_or_resume(player, opponent), winner=1)


def main_buttons(response):
    """Return the label and address of each loud button or link on the page."""
    found = re.findall(r'<(a|button) ([^>]*class="btn loud"[^>]*)>(.*?)</\1>', response.text, re.S)
    return [
        (" ".join(unescape(strip_tags(label)).split()), address[1] if address else "")
        for _, attributes, label in found
        for address in [re.search(r'(?:href|formaction)="([^"]*)"', attributes)]
    ]
