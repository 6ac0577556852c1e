"""How often a player may do the things that land in front of other people.

An allowance can be spent all at once, and refills evenly over its period. What somebody takes up
is refunded, so a player whose offers are welcome never runs out.
"""

from collections.abc import Collection, Mapping
from datetime import timedelta
from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.errors import TooOften
from games.models import Tab

MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)


class Allowance(NamedTuple):
    name: str
    most: int
    period: timedelta
    complaint: str

    def refill_seconds(self, amount: int) -> float:
        return amount * self.period.total_seconds() / self.most


Costs = Mapping[Allowance, int]

GAMES = Allowance("games", 200, HOUR, "You have made too many games that never started.")
INVITATIONS = Allowance(
    "invitations", 1000, DAY, "That would be too many invitations that nobody has taken up."
)
TOURNAMENTS = Allowance("tournaments", 20, DAY, "You have made too many tournaments lately.")
MESSAGE_EDITS = Allowance("rewordings", 10, MINUTE, "You have changed your messages too often.")
MAX_INVITATIONS_TO_ONE_PLAYER = 30  # a day


def invitation_costs(guests: Collection[Player]) -> Costs:
    """The cost of asking these players to a game or a tournament."""
    return {INVITATIONS: len(guests)} | {_invitations_to(guest): 1 for guest in guests}


def _invitations_to(guest: Player) -> Allowance:
    complaint = f"You have sent {guest} too many invitations that they have not taken up."
    return Allowance(f"invitations to {guest.pk}", MAX_INVITATIONS_TO_ONE_PLAYER, DAY, complaint)


@transaction.atomic
def spend(player_id: int, costs: Costs) -> None:
    """All of them, or none and raise `TooOften`."""
    if not (settings.BUTTONMEN_RATE_LIMITS and any(costs.values())):
        return
    tab, _ = Tab.objects.select_for_update().get_or_create(player_id=player_id)
    now = timezone.now().timestamp()
    tab.whole_at = {name: moment for name, moment in tab.whole_at.items() if moment > now}
    for allowance, amount in costs.items():
        whole_at = tab.whole_at.get(allowance.name, now) + allowance.refill_seconds(amount)
        if (wait := ceil(whole_at - now - allowance.period.total_seconds())) > 0:
            raise TooOften(f"{allowance.complaint} Try again in {_roughly(wait)}.", wait)
        tab.whole_at[allowance.name] = whole_at
    tab.save()


@transaction.atomic(savepoint=False)
def refund(player_id: int, costs: Costs) -> None:
    if tab := Tab.objects.select_for_update().filter(player=player_id).first():
        for allowance, amount in costs.items():
            if allowance.name in tab.whole_at:
                tab.whole_at[allowance.name] -= allowance.refill_seconds(amount)
        tab.save()


def _roughly(seconds: int) -> str:
    if seconds <= 60:
        return "a minute"
    if seconds <= 2 * 3600:
        return f"{ceil(seconds / 60)} minutes"
    return f"{ceil(seconds / 3600)} hours"
