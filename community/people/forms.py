"""The form of a player's own profile."""

from django import forms
from django.db.models import F, Q
from django.http import QueryDict
from django.urls import reverse_lazy

from buttonmen.catalogue import fold
from community.models import profiles
from community.models.profiles import Profile
from games.models import Button
from games.web.picker.set_field import SuggestingInput


class ProfileForm(forms.Form):
    """Its texts have no `maxlength`, with which a browser would cut pasted text without a word."""

    about = forms.CharField(
        label="About you",
        required=False,
        widget=forms.Textarea({"rows": 6, "dir": "auto"}),
        help_text=f"Up to {profiles.MAX_ABOUT_LENGTH:,} characters.",
    )
    pronouns = forms.CharField(
        required=False,
        widget=forms.TextInput({"autocapitalize": "none"}),
        help_text=f"Such as she/her or they/them. Up to {profiles.MAX_PRONOUNS_LENGTH} characters.",
    )
    favourite_button = forms.CharField(
        required=False,
        widget=SuggestingInput(reverse_lazy("button_names")),
        help_text="From the catalogue, or a public one of your own. Others can challenge you to "
        "play it.",
    )
    vacation_message = forms.CharField(
        required=False,
        widget=forms.TextInput({"dir": "auto"}),
        help_text="Shown only while you are on vacation. Up to "
        f"{profiles.MAX_VACATION_MESSAGE_LENGTH} characters.",
    )

    def __init__(self, profile: Profile, data: QueryDict | None) -> None:
        initial = {name: str(getattr(profile, name) or "") for name in self.base_fields}
        super().__init__(data, initial=initial)
        self.profile = profile

    def clean_favourite_button(self) -> Button | None:
        name = " ".join(self.cleaned_data["favourite_button"].split())
        present = self.profile.favourite_button
        if not name:
            return None
        if present and present.folded_name == fold(name):
            return present  # even while its set is switched off
        choices = Button.objects.visible_to_anyone().filter(
            Q(set__isnull=False) | Q(author=self.profile.pk)
        )
        named = choices.filter(folded_name=fold(name)).order_by(F("set").asc(nulls_last=True))
        if button := named.first():
            return button
        raise forms.ValidationError(
            "Neither the catalogue nor your public buttons have one of that name."
        )
