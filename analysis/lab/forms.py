"""The form for choosing the two buttons of a lab simulation."""

from typing import Any

from django import forms

from accounts.models import Player
from games.models import Button
from games.models.button_limits import RANDOM
from games.web.game_setup_fields import ButtonField


class LabForm(forms.Form):
    first = ButtonField(label="One button")
    second = ButtonField(label="The other")

    def __init__(self, player: Player, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            assert isinstance(field, ButtonField)
            field.offer(player)

    def clean(self) -> None:
        """Replace each choice of a random button with one that is drawn now."""
        for name, choice in list(self.cleaned_data.items()):
            if choice == RANDOM:
                self.cleaned_data[name] = Button.objects.for_random_draw().order_by("?").first()
                if self.cleaned_data[name] is None:
                    self.add_error(name, "There is no button to draw. Choose one from the list.")

    @property
    def buttons(self) -> list[Button]:
        return [self.cleaned_data[name] for name in self.fields]
