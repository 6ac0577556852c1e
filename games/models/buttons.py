from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.functions import Lower

from buttonmen import RecipeError, parse_recipe
from buttonmen.recipes import LONGEST_RECIPE
from buttonmen.value import Value


def validate_recipe(recipe: str) -> None:
    try:
        parse_recipe(recipe)
    except RecipeError as error:
        raise ValidationError(str(error)) from None


class ButtonSet(models.Model):
    name = models.CharField(max_length=60, unique=True)
    published_as = models.CharField(
        max_length=60, blank=True, editable=False, help_text="Its name in the shipped catalogue."
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class ButtonCopy(Value, frozen=True):
    """A button as it was when it sat down, so that editing the catalogue cannot change a game."""

    id: int
    name: str
    set: str
    recipe: str
    special: str = ""
    is_workshop: bool = False


class Button(models.Model):
    set = models.ForeignKey(ButtonSet, models.PROTECT, related_name="buttons")
    name = models.CharField(max_length=60)
    recipe = models.CharField(max_length=LONGEST_RECIPE, validators=[validate_recipe])
    special = models.CharField(max_length=40, blank=True, editable=False)
    tournament_legal = models.BooleanField(default=False)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="one_button_of_a_name",
                violation_error_message="There is already a button of that name.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def copy(self) -> ButtonCopy:
        return ButtonCopy(
            id=self.pk, name=self.name, set=self.set.name, recipe=self.recipe, special=self.special
        )
