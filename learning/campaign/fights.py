"""Start a fight of the campaign, or find the one that is under way."""

from uuid import uuid4

from django.urls import reverse

import buttonmen
from accounts.models import Player
from buttonmen.catalogue import published_sets
from games.errors import Refused
from games.models import Button, ButtonCopy, Game
from games.setup.actions import Character, SeatRequest, create_game
from games.setup.button_choices import CarriedButtons
from infra.named_locks import locked_transaction
from learning.campaign.opponents import Opponent
from learning.campaign.progress import Progress
from learning.models import CampaignFight

# The id of a button that staff have deleted from the site's catalogue. No row has it.
_DELETED_BUTTON = 0


def start_or_resume(player: Player, opponent: Opponent) -> Game:
    """Return the player's unfinished fight with this opponent, or start one, or raise `Refused`."""
    with locked_transaction(f"campaign:{player.pk}"):
        progress = Progress(player)
        check_open(progress, opponent)
        if under_way := progress.standing(opponent).game_under_way:
            return Game.objects.get(pk=under_way)
        game = _create_game(player, opponent)
        CampaignFight.objects.create(player=player, opponent=opponent.slug, game=game)
        return game


def check_open(progress: Progress, opponent: Opponent) -> None:
    """Raise `Refused` if an earlier opponent has yet to be beaten."""
    if progress.next and not progress.standing(opponent).is_open:
        raise Refused(
            f"You have not reached {opponent.name} yet. "
            f"Your next fight is with {progress.next.opponent.name}."
        )


def button_copy(button: buttonmen.Button) -> ButtonCopy:
    """Return a published button as a game stores it, whatever staff have done to its row."""
    row = Button.objects.filter(published_as=button.name).values_list("pk", flat=True).first()
    set_name = next(
        each.name for each in published_sets() if any(b.name == button.name for b in each.buttons)
    )
    return ButtonCopy(row or _DELETED_BUTTON, button.name, set_name, button.recipe, button.special)


def _create_game(player: Player, opponent: Opponent) -> Game:
    own, theirs = (CarriedButtons([button_copy(each)]) for each in opponent.buttons)
    character = Character(opponent.name, opponent.portrait)
    places = [
        SeatRequest(player, own),
        SeatRequest(Player.objects.computer(opponent.level), theirs, character),
    ]
    game = create_game(player, places, opponent.rules, uuid4().hex, rated=False)
    # Set afterwards, since `create_game` takes a description for the host's own words, and a game
    # that starts with an occasion is announced as a tournament's pairing.
    game.occasion = f"Fight City campaign, fight {opponent.number}"
    game.occasion_url = reverse("learning:campaign")
    game.description = opponent.idea
    game.save(update_fields=["occasion", "occasion_url", "description"])
    return game
