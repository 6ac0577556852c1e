"""The form with which the host invites a player to a seat, or opens it to anyone."""

from django import forms
from django.http import QueryDict

from accounts.models import Player
from games.models import Game
from games.setup import seat_offers
from games.setup.actions import invite
from games.web.game_setup_fields import PlayerField


class InviteForm(forms.Form):
    """A seat and an invitee. `invite` checks permission, and that the seat is still free."""

    seat = forms.IntegerField(
        error_messages={"required": "Choose a seat.", "invalid": "This game has no such seat."}
    )
    guest = PlayerField(
        label="Give it to",
        help_text="A player, or Easy, Medium or Hard Computer. "
        "Leave it empty to open the seat to anyone.",
    )

    def __init__(self, game: Game, player: Player, sent: QueryDict | None = None) -> None:
        super().__init__(sent)
        self.game, self.player = game, player

    @property
    def seat_choices(self) -> list[tuple[str, str]]:
        """Return the seats that can be reassigned: only by the host of a pending game for 3+."""
        game = self.game
        if self.player.pk != game.host_id or game.is_for_two or game.status != Game.Status.FORMING:
            return []
        free = (seat for seat in game.all_seats if seat.is_computer or not seat.taken)
        return [(str(seat.number), seat_offers.seat_label(seat.number, seat.team)) for seat in free]

    def save(self) -> Game:
        data = self.cleaned_data
        return invite(self.game.pk, self.player, data["seat"], data["guest"])
