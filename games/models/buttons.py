"""The models of buttons, their sets and their illustrations."""

import hashlib
import secrets
from collections.abc import Container
from itertools import count
from typing import Any, Self

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models, transaction
from django.db.models import Q
from django.urls import reverse
from django.utils.text import slugify

from accounts.models import Player
from accounts.portraits.features import FEATURES, Portrait
from buttonmen import position
from buttonmen.base_struct import FrozenStruct
from buttonmen.catalogue import RANDOM_RECIPES, fold, playability
from buttonmen.recipes import MAX_RECIPE_LENGTH
from buttonmen.skill_definition import Skill
from buttonmen.specials import SPECIALS
from buttonmen.specials.random_recipes import GENERATORS
from infra.prepared import Param

MAX_NAME_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 2000
MAX_ICON_USES = 9
WORKSHOP = "Workshop"
EXTRA_SKILLS = (
    "Aggressive",
    "Armor",
    "Assassin",
    "Chaotic",
    "Cross",
    "Deception",
    "Defensive",
    "Dodge",
    "Evil",
    "Gamer",
    "Giant Sized",
    "Hoskins",
    "Pai Gow",
    "Plasma",
    "Rebound",
    "Select",
    "Sideboard",
    "Sleep",
    "Teleport",
    "Thief",
    "Treasure",
)  # which Buttonweavers does not play
EXTRA_SPECIALS = tuple(key for key, special in SPECIALS.items() if special.is_extra)
EXTRA_TWIN = r"\([^()]*,[^()]*,"  # three or more parts. Both databases read this pattern too.

_LISTED = Q(set__enabled=True)
_PLAYABLE = Q(waits_for="")
_IN_WORKSHOP = Q(set__isnull=True)
_PUBLIC = _IN_WORKSHOP & Q(sharing="public", author__is_active=True)


def validate_name(name: str) -> None:
    # The joiners are part of some scripts' spelling, and of many emoji.
    joiners = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
    visible = "".join(letter for letter in "".join(name.split()) if letter not in joiners)
    if not visible or not visible.isprintable():
        raise ValidationError("A name must be visible, with no control characters in it.")


def validate_portrait(code: str) -> None:
    if code.count("-") != len(FEATURES) - 1:
        raise ValidationError(f"Give these, with hyphens between: {', '.join(FEATURES)}.")
    try:
        Portrait.from_code(code)
    except ValueError as error:
        raise ValidationError(str(error)) from None


def digest_of(image: bytes) -> str:
    """Return what names an illustration in its address."""
    return hashlib.sha256(image).hexdigest()[:16]


class Named(models.Model):
    """A row with a case-insensitive name, and a slug that stays the same when it is renamed."""

    name = models.CharField(max_length=MAX_NAME_LENGTH, validators=[validate_name])
    # SQLite can change the case of ASCII letters only, so names are compared by this column.
    folded_name = models.TextField(editable=False)
    slug = models.SlugField(max_length=MAX_NAME_LENGTH + 10, unique=True, editable=False)
    published_as = models.CharField(
        max_length=MAX_NAME_LENGTH,
        blank=True,
        editable=False,
        help_text="Its key in the shipped catalogue, if it came from there.",
    )

    class Meta:
        abstract = True
        ordering = ["folded_name"]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        derived = self.derive()
        if not self.slug:
            similar = type(self)._default_manager.filter(slug__startswith=self._slug_stem())
            self.choose_slug(frozenset(similar.values_list("slug", flat=True)))
        if options.get("update_fields"):
            options["update_fields"] = {*options["update_fields"], *derived}
        super().save(**options)

    def derive(self) -> list[str]:
        """Fill in the fields that follow from the others, and return their names."""
        self.name = " ".join(self.name.split())
        self.folded_name = fold(self.name)
        return ["folded_name"]

    def choose_slug(self, taken: Container[str]) -> None:
        """Set `slug` to one that is not in `taken`, without saving."""
        stem = self._slug_stem()
        slugs = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        self.slug = next(slug for slug in slugs if slug not in taken)

    def _slug_stem(self) -> str:
        return slugify(self.name)[:MAX_NAME_LENGTH] or str(self._meta.model_name)


class ButtonSet(Named):
    enabled = models.BooleanField(
        default=True,
        help_text="Switched off, its buttons leave every list and cannot start new games. "
        "Running games go on.",
    )
    faction = models.CharField(
        max_length=MAX_NAME_LENGTH, blank=True, help_text="Its part of Fight City, if it has one."
    )
    description = models.TextField(max_length=MAX_DESCRIPTION_LENGTH, blank=True)
    featured_skills = models.JSONField(default=list, editable=False)  # their names
    is_original = models.BooleanField(default=False, editable=False)  # one of our own sets

    class Meta(Named.Meta):
        abstract = False
        constraints = [models.UniqueConstraint("folded_name", name="one_set_of_a_name")]

    def get_absolute_url(self) -> str:
        return reverse("button_set", args=[self.slug])

    def clean(self) -> None:
        if ButtonSet.objects.filter(folded_name=fold(self.name)).exclude(pk=self.pk).exists():
            raise ValidationError({"name": "There is already a set of that name."})

    @property
    def holds_generators(self) -> bool:
        """Return True if this is the set whose buttons generate random recipes."""
        return self.published_as == RANDOM_RECIPES.key


class ButtonCopy(FrozenStruct, frozen=True):
    """A button as it was when it was chosen, so that editing the catalogue changes no game."""

    id: int
    name: str
    set: str
    recipe: str
    special: str = ""
    is_workshop: bool = False
    special_ignored: bool = False
    portrait: str = ""  # a `Portrait.code`
    author: int | None = None  # the ID of the player who made it
    icon: str = ""
    icon_uses: int | None = None
    illustration: str = ""  # its digest, if the badge shows it

    def for_rules(self) -> position.Button:
        """Return the button as the rules core takes it."""
        return position.Button(self.name, self.recipe, self.special, self.icon, self.icon_uses)


def _own_or_kept_by(player: Player | Param) -> Q:
    """Match the player's workshop, and the buttons that they took up by a link that still works."""
    kept = Button.link_holders.through.objects.filter(player=player).values("button")
    return _IN_WORKSHOP & (Q(author=player) | Q(pk__in=kept, author__is_active=True))


class ButtonQuerySet(models.QuerySet["Button"]):
    def listed(self) -> Self:
        """Keep the buttons of enabled sets, playable or not."""
        return self.filter(_LISTED)

    def playable(self) -> Self:
        return self.filter(_LISTED, _PLAYABLE)

    def usable_by(self, player: Player | Param) -> Self:
        """Keep the buttons that the player may choose for a game."""
        return self.visible_to(player).filter(_PLAYABLE)

    def visible_to(self, player: Player | Param) -> Self:
        """Keep the buttons of enabled sets, the player's own, and those shared with them."""
        return self.filter(_LISTED | _PUBLIC | _own_or_kept_by(player))

    def offered_to(self, player: Player) -> Self:
        """Keep the usable buttons that a menu lists: of public ones, only their favourites."""
        starred = Q(pk__in=Button.fans.through.objects.filter(player=player).values("button"))
        return self.filter(_LISTED | _PUBLIC & starred | _own_or_kept_by(player), _PLAYABLE)

    def public(self) -> Self:
        """Keep the workshop buttons that anyone may see and play."""
        return self.filter(_PUBLIC)

    def visible_to_anyone(self) -> Self:
        """Keep the buttons of enabled sets, and the public ones."""
        return self.filter(_LISTED | _PUBLIC)

    def linked_by(self, key: str) -> Self:
        """Keep the workshop button that a link with this key leads to."""
        return self.filter(_IN_WORKSHOP, link_key=key, author__is_active=True)

    def with_skill(self, skill: Skill) -> Self:
        return self.filter(skill_names__contains=f"|{skill.name}|")

    def without_extra_skills(self) -> Self:
        """Keep the buttons whose dice and special Buttonweavers plays too."""
        lacks = (~Q(skill_names__contains=f"|{name}|") for name in EXTRA_SKILLS)
        return (
            self.filter(*lacks)
            .exclude(special__in=EXTRA_SPECIALS)
            .exclude(recipe__regex=EXTRA_TWIN)
        )

    def without_generators(self) -> Self:
        return self.exclude(special__in=[generator.key for generator in GENERATORS])

    def for_random_draw(self) -> Self:
        return self.playable().without_generators().filter(in_random_draws=True)


class Button(Named):
    class Sharing(models.TextChoices):
        PRIVATE = "private", "Only me"
        LINK = "link", "Anyone with the link"
        PUBLIC = "public", "Everyone"

    set = models.ForeignKey(
        ButtonSet,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="buttons",
        help_text="Empty while it is in its author's workshop. Choose a set to promote it.",
    )
    author = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="buttons"
    )
    recipe = models.CharField(max_length=MAX_RECIPE_LENGTH, blank=True)
    special = models.CharField(max_length=40, blank=True)
    awaited_special = models.CharField(
        max_length=200, blank=True, help_text="A special that it cannot be played without."
    )
    ignored_special = models.CharField(
        max_length=200, blank=True, help_text="A printed special that it is played without."
    )
    icon = models.CharField(max_length=40, blank=True)
    icon_uses = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_ICON_USES)],
        help_text="How often it may use its icon in a game.",
    )
    tournament_legal = models.BooleanField(default=False)
    in_random_draws = models.BooleanField(
        default=True, help_text="Whether a player who asks for a random button may get it."
    )
    description = models.TextField(max_length=MAX_DESCRIPTION_LENGTH, blank=True)
    line = models.CharField(max_length=300, blank=True, help_text="One line of character.")
    idea = models.CharField(max_length=300, blank=True, help_text="How its recipe plays.")
    portrait = models.CharField(
        max_length=100,
        blank=True,
        validators=[validate_portrait],
        help_text="The face on its badge, such as pomp-driven-none-none-tan-teal.",
    )
    illustration_digest = models.CharField(max_length=16, blank=True, editable=False)
    fans = models.ManyToManyField(Player, related_name="favourite_buttons", editable=False)

    # These matter only while it is in a workshop.
    sharing = models.CharField(
        max_length=8, choices=Sharing, default=Sharing.PRIVATE, editable=False
    )
    link_key = models.CharField(max_length=32, null=True, blank=True, unique=True, editable=False)
    link_holders = models.ManyToManyField(Player, related_name="kept_buttons", editable=False)
    first_public_at = models.DateTimeField(null=True, editable=False)
    barred_from_list = models.BooleanField(
        "barred from the public list", default=False, editable=False
    )

    waits_for = models.TextField(blank=True, editable=False)
    # Names between bars, since codes differ by case alone and SQLite's LIKE ignores case.
    skill_names = models.TextField(blank=True, editable=False)

    objects = ButtonQuerySet.as_manager()

    class Meta(Named.Meta):
        abstract = False
        constraints = [
            models.UniqueConstraint(
                "folded_name", condition=~_IN_WORKSHOP, name="one_catalogue_button_of_a_name"
            ),
            models.UniqueConstraint(
                "author", "folded_name", condition=_IN_WORKSHOP, name="one_of_a_name_in_a_workshop"
            ),
            models.CheckConstraint(
                condition=~_IN_WORKSHOP | Q(author__isnull=False), name="in_a_set_or_a_workshop"
            ),
        ]

    def get_absolute_url(self) -> str:
        return reverse("button", args=[self.slug])

    def clean(self) -> None:
        namesakes = Button.objects.filter(folded_name=fold(self.name)).exclude(pk=self.pk)
        if not self.is_workshop and namesakes.exclude(_IN_WORKSHOP).exists():
            raise ValidationError({"name": "The catalogue already has a button of that name."})
        if self.is_workshop and namesakes.filter(_IN_WORKSHOP, author=self.author).exists():
            raise ValidationError({"name": "This workshop already has a button of that name."})

    def derive(self) -> list[str]:
        self.waits_for = playability.waits_for(self.recipe, self.special, self.awaited_special)
        self.skill_names = f"|{'|'.join(playability.skill_names(self.recipe))}|"
        return [*super().derive(), "waits_for", "skill_names"]

    def choose_slug(self, taken: Container[str]) -> None:
        if self.is_workshop:  # leave the plain slug for the catalogue
            self.slug = f"{self._slug_stem()}-{secrets.token_hex(4)}"
        else:
            super().choose_slug(taken)

    @property
    def is_workshop(self) -> bool:
        return self.set_id is None

    @property
    def shared_path(self) -> str | None:
        """Return the path that its author gives to others, if it is shared. It may be a secret."""
        if not self.is_workshop or self.sharing == self.Sharing.PRIVATE:
            return None
        if self.sharing == self.Sharing.PUBLIC:
            return self.get_absolute_url()
        return reverse("button_link", args=[self.link_key])

    @property
    def is_playable(self) -> bool:
        """Return True if the rules can play it. Its set may still be disabled."""
        return not self.waits_for

    @property
    def has_illustration(self) -> bool:
        return bool(self.illustration_digest)

    def is_favourite_of(self, viewer: Player | AnonymousUser) -> bool:
        return viewer.is_authenticated and self.fans.filter(pk=viewer.pk).exists()

    @transaction.atomic
    def illustrate(self, image: bytes | None) -> None:
        """Store an image from `prepare_illustration`, or with None remove the illustration."""
        Illustration.objects.filter(button=self).delete()
        if image:
            Illustration.objects.create(button=self, image=image)
        self.illustration_digest = digest_of(image) if image else ""
        self.save(update_fields=["illustration_digest"])

    def copy(self) -> ButtonCopy:
        """Return the snapshot of this button that a game stores."""
        return ButtonCopy(
            id=self.pk,
            name=self.name,
            set=self.set.name if self.set else WORKSHOP,
            recipe=self.recipe,
            special=self.special,
            is_workshop=self.is_workshop,
            special_ignored=bool(self.ignored_special),
            author=self.author_id,
            portrait=self.portrait,
            icon=self.icon,
            icon_uses=self.icon_uses,
            illustration="" if self.is_workshop else self.illustration_digest,
        )


class Illustration(models.Model):
    """A button's picture.

    It is in the database so that every web process has it, and in its own table so that lists of
    buttons do not read it.
    """

    content_type = "image/webp"

    button = models.OneToOneField(
        Button, models.CASCADE, primary_key=True, related_name="illustration"
    )
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"Illustration of button {self.button_id}"


class Delivery(models.Model):
    """The fields of a set or button as they were last shipped. It outlives their deletion."""

    key = models.CharField(max_length=MAX_NAME_LENGTH + 20, primary_key=True)
    facts = models.JSONField()

    def __str__(self) -> str:
        return self.key
