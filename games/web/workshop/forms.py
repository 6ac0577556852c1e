"""The forms for a workshop button's name and recipe, and for searching the shared ones."""

from django import forms

from buttonmen import RecipeError
from buttonmen.lenient_recipes import tidy_recipe
from games.models.buttons import MAX_NAME_LENGTH, WORKSHOP, ButtonCopy, validate_name


class ButtonForm(forms.Form):
    name = forms.CharField(
        max_length=MAX_NAME_LENGTH,
        validators=[validate_name],
        help_text=f"Up to {MAX_NAME_LENGTH} characters.",
        error_messages={"required": "Give your button a name."},
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    recipe = forms.CharField(
        help_text="Such as 4 4 10 12 X, or p(4) (6/12) (8,8) z(20).",
        error_messages={"required": "A recipe needs at least one die."},
        widget=forms.TextInput(
            {
                "autocomplete": "off",
                "autocapitalize": "none",
                "autocorrect": "off",
                "spellcheck": "false",
            }
        ),
    )

    def clean_recipe(self) -> str:
        try:
            return tidy_recipe(self.cleaned_data["recipe"])
        except RecipeError as error:
            raise forms.ValidationError(str(error)) from None

    def draft(self) -> ButtonCopy:
        """Return a button to preview, made from whichever fields are valid so far."""
        self.is_valid()
        name, recipe = self.cleaned_data.get("name", "Your button"), self.cleaned_data.get("recipe")
        return ButtonCopy(0, " ".join(name.split()), WORKSHOP, recipe or "", is_workshop=True)


class SharedSearchForm(forms.Form):
    q = forms.CharField(
        label="Its name, or its author's",
        required=False,
        max_length=MAX_NAME_LENGTH,
        error_messages={"max_length": f"No name is longer than {MAX_NAME_LENGTH} characters."},
        widget=forms.SearchInput({"autocomplete": "off"}),
    )
