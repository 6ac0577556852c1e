"""The filters on the list of games to watch. An invalid filter is reported and ignored."""

from django import forms
from django.db.models import Case, Exists, OuterRef, TextField, Value, When
from django.db.models.functions import Cast
from django_filters import CharFilter, ChoiceFilter, Filter

from accounts.models import MAX_NAME_LENGTH, Player
from games.models import Button, Seat
from games.models.games import GameQuerySet
from games.web.browse.filters import dropdown_options
from games.web.home.game_filters import GameFilter
from stats.lookups.buttons import CatalogueButtonField
from stats.models import Pool, Rating

RATING_STEPS = range(1400, 2100, 100)


class _PlayerField(forms.CharField):
    """A player's name, which cleans to that player, or to None if empty."""

    def clean(self, value: str) -> Player | None:
        if not (name := super().clean(value)):
            return None
        if player := Player.objects.named(name):
            return player
        raise forms.ValidationError(f"There is no player called “{name}”.")


class _PlayerFilter(CharFilter):
    field_class = _PlayerField


class _ButtonFilter(Filter):
    @property
    def field(self) -> forms.Field:
        return CatalogueButtonField("Button")


class WatchFilter(GameFilter):
    player = _PlayerFilter(
        method="by_player",
        label="Player",
        max_length=MAX_NAME_LENGTH,
        widget=forms.SearchInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
    button = _ButtonFilter(method="by_button")
    rating = ChoiceFilter(
        method="by_rating",
        choices=[(step, f"{step} or more") for step in RATING_STEPS],
        **dropdown_options("A player rated", "“%(value)s” is not one of the ratings offered."),
    )

    def by_player(self, games: GameQuerySet, field: str, player: Player) -> GameQuerySet:
        return games.filter(pk__in=Seat.objects.filter(player=player).values("game"))

    def by_button(self, games: GameQuerySet, field: str, button: Button) -> GameQuerySet:
        # Both databases write JSON this way. In a button's name, the quotes would be escaped.
        seats = Seat.objects.alias(text=Cast("stored_buttons", TextField()))
        holders = seats.filter(game=OuterRef("pk"), text__contains=f'"id": {button.pk},')
        return games.filter(Exists(holders))

    def by_rating(self, games: GameQuerySet, field: str, least: str) -> GameQuerySet:
        """Keep the games in which somebody has this rating, in the pool of that kind of game."""
        third_seat = Seat.objects.filter(game=OuterRef(OuterRef("game")), number=2)
        pool = Case(When(Exists(third_seat), then=Value(Pool.TEAM)), default=Value(Pool.DUEL))
        ratings = Rating.objects.filter(player=OuterRef("player"), rating__gte=least)
        # In this order, the pool is worked out only for the players who are rated high enough.
        fits = Case(When(Exists(ratings), then=Exists(ratings.filter(pool=pool))), default=False)
        return games.filter(Exists(Seat.objects.filter(fits, game=OuterRef("pk"))))

    def by_stakes(self, games: GameQuerySet, field: str, answer: str) -> GameQuerySet:
        return games.filter(rated=answer == "yes")  # which is settled once a game has started
