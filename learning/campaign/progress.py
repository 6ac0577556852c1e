"""How far a player has come in the campaign, worked out from the results of their fights."""

from typing import NamedTuple

from django.db.models import F, QuerySet

from accounts.models import Player
from games.models import Game, Seat
from learning.campaign.opponents import Faction, Opponent, all_factions, all_opponents
from learning.models import CampaignFight


class Standing(NamedTuple):
    """Where the player stands with one opponent."""

    opponent: Opponent
    is_beaten: bool
    is_next: bool
    is_tried: bool
    game_under_way: int | None

    @property
    def is_open(self) -> bool:
        """Return True if the player may start this fight, or go back to it."""
        return self.is_beaten or self.is_next or self.game_under_way is not None


class FactionStanding(NamedTuple):
    faction: Faction
    standings: list[Standing]

    @property
    def is_beaten(self) -> bool:
        return all(each.is_beaten for each in self.standings)


class Progress:
    """A player's progress, read in one query. A visitor, given as None, is at the start."""

    def __init__(self, player: Player | None) -> None:
        self._slugs: dict[int, str] = {}  # by game
        self._under_way: dict[str, int] = {}
        self._wins: dict[str, list[int]] = {}  # oldest game first
        fights = fights_of(player) if player else CampaignFight.objects.none()
        for slug, game, status, result in fights.values_list(
            "opponent", "game", "game__status", "game__seats__result"
        ):
            if slug not in all_opponents():
                continue  # since taken out of the campaign
            self._slugs[game] = slug
            if status in Game.UNDER_WAY:
                self._under_way[slug] = game
            elif result == Seat.Result.WON:
                self._wins.setdefault(slug, []).append(game)

    @property
    def has_begun(self) -> bool:
        return bool(self._slugs)

    @property
    def beaten(self) -> int:
        return len(self._wins)

    @property
    def total(self) -> int:
        return len(all_opponents())

    @property
    def next(self) -> Standing | None:
        """Return the first fight that is not won, or None if the campaign is finished."""
        slug = self._next_slug()
        return self.standing(all_opponents()[slug]) if slug else None

    @property
    def factions(self) -> list[FactionStanding]:
        return [self._faction_standing(faction) for faction in all_factions()]

    def standing(self, opponent: Opponent) -> Standing:
        return Standing(
            opponent,
            is_beaten=opponent.slug in self._wins,
            is_next=opponent.slug == self._next_slug(),
            is_tried=opponent.slug in self._slugs.values(),
            game_under_way=self._under_way.get(opponent.slug),
        )

    def opponent_in(self, game: Game) -> Opponent | None:
        """Return whom this game was against, or None if it was no fight of the campaign."""
        return all_opponents().get(self._slugs.get(game.pk, ""))

    def has_won_since(self, game: Game) -> bool:
        """Return True if the player won this fight, or a later one with the same opponent."""
        return any(won >= game.pk for won in self._wins.get(self._slugs[game.pk], ()))

    def faction_finished_by(self, game: Game) -> FactionStanding | None:
        """Return the faction whose last unbeaten opponent fell in this fight, if there is one."""
        faction = self._faction_standing(all_opponents()[self._slugs[game.pk]].faction)
        if not faction.is_beaten:
            return None
        first_wins = [self._wins[each.opponent.slug][0] for each in faction.standings]
        return faction if max(first_wins) == game.pk else None

    def _next_slug(self) -> str | None:
        return next((slug for slug in all_opponents() if slug not in self._wins), None)

    def _faction_standing(self, faction: Faction) -> FactionStanding:
        return FactionStanding(faction, [self.standing(each) for each in faction.opponents])


def fights_of(player: Player) -> QuerySet[CampaignFight]:
    """Return the player's fights, oldest first. `game__seats` in them is the player's own seat."""
    fights = CampaignFight.objects.filter(player=player, game__seats__player=F("player"))
    return fights.order_by("game")


def move_from_guest(guest: Player, player: Player, **_: object) -> None:
    """Give a player the fights that they had as a guest. `games` moves their seats."""
    CampaignFight.objects.filter(player=guest).update(player=player)
