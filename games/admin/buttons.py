"""Admin pages for sets and buttons. Editing them changes no game, which has its own copies."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.safety.signals import admin_acted
from buttonmen import RecipeError
from buttonmen.catalogue.playability import makes_recipe
from buttonmen.icons import ICONS, IN_ROUND
from buttonmen.lenient_recipes import MAX_TYPED_LENGTH, tidy_recipe
from buttonmen.specials import SPECIALS
from games.admin.typed_bases import ModelAdmin, ModelForm
from games.catalogue import sharing
from games.catalogue.illustrations import MAX_UPLOAD_KB, prepare_illustration
from games.models import Button, ButtonSet
from games.models.buttons import ButtonQuerySet


@admin.register(ButtonSet)
class ButtonSetAdmin(ModelAdmin):
    list_display = ["name", "size", "faction", "enabled"]
    list_filter = ["enabled"]
    search_fields = ["name"]
    ordering = ["folded_name"]
    actions = ["switch_off", "switch_on"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ButtonSet]:
        return ButtonSet.objects.annotate(size=Count("buttons"))

    @admin.display(description="Buttons", ordering="size")
    def size(self, button_set: Any) -> int:
        return int(button_set.size)

    @admin.action(description="Switch off the selected sets", permissions=["change"])
    def switch_off(self, request: HttpRequest, sets: QuerySet[ButtonSet]) -> None:
        self.message_user(request, f"Sets switched off: {sets.update(enabled=False)}.")

    @admin.action(description="Switch on the selected sets", permissions=["change"])
    def switch_on(self, request: HttpRequest, sets: QuerySet[ButtonSet]) -> None:
        self.message_user(request, f"Sets switched on: {sets.update(enabled=True)}.")


class PreparedUpload(UploadedFile):  # type: ignore[type-arg]
    """An uploaded picture with its illustration, or with the reason why it has none."""

    def __init__(self, upload: Any) -> None:
        super().__init__(upload.file, upload.name, size=upload.size)
        self.result: bytes | ValidationError
        try:
            self.result = prepare_illustration(upload.read())
        except ValidationError as error:
            self.result = error


class ButtonForm(ModelForm):
    recipe = forms.CharField(
        max_length=MAX_TYPED_LENGTH,
        required=False,
        widget=forms.TextInput({"class": "vLargeTextField"}),
        help_text="Such as (4) p(8) (6/12) (X), or 4 4 10 12 X. Empty if its special makes one.",
    )
    special = forms.ChoiceField(
        choices=[("", "None"), *((key, key.replace("-", " ").capitalize()) for key in SPECIALS)],
        required=False,
    )
    icon = forms.ChoiceField(
        choices=[("", "None"), *((key, icon.name) for key, icon in ICONS.items())], required=False
    )
    picture = forms.FileField(
        label="New illustration",
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp"}),
        help_text=f"A PNG, JPEG or WebP of up to {MAX_UPLOAD_KB} KB that is yours to publish.",
    )
    remove_picture = forms.BooleanField(label="Remove the illustration", required=False)

    def clean_recipe(self) -> str:
        typed: str = self.cleaned_data["recipe"]
        if not typed or typed == self.instance.recipe:  # which may be waiting for a skill
            return typed
        try:
            return tidy_recipe(typed)
        except RecipeError as error:
            raise ValidationError(str(error)) from None

    def clean_picture(self) -> bytes | None:
        upload: PreparedUpload | None = self.cleaned_data["picture"]
        if upload is None:
            return None
        if isinstance(upload.result, ValidationError):
            raise upload.result
        return upload.result

    def clean_set(self) -> ButtonSet | None:
        chosen: ButtonSet | None = self.cleaned_data["set"]
        if not chosen and not self.instance.author:
            raise ValidationError("Choose a set. Only a player's own button can be in a workshop.")
        return chosen

    def clean(self) -> None:
        super().clean()
        recipe, special = self.cleaned_data.get("recipe"), self.cleaned_data.get("special", "")
        icon = ICONS.get(self.cleaned_data.get("icon", ""))
        if icon in IN_ROUND and self.cleaned_data.get("icon_uses", 1) is None:
            self.add_error("icon_uses", "This icon needs a number of uses.")
        if recipe and makes_recipe(special):
            self.add_error("recipe", "Leave this empty: its special makes the recipe.")
        if recipe == "" and not (makes_recipe(special) or self.cleaned_data.get("awaited_special")):
            self.add_error("recipe", "A recipe needs at least one die.")


class KindFilter(admin.SimpleListFilter):
    title = "kind"
    parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("workshop", "In a workshop"), ("waiting", "Cannot be played yet")]

    def queryset(self, request: HttpRequest, buttons: QuerySet[Button]) -> QuerySet[Button]:
        kinds = {"workshop": buttons.filter(set=None), "waiting": buttons.exclude(waits_for="")}
        return kinds.get(self.value() or "", buttons)


def _log_moderation(request: HttpRequest, action: str, buttons: ButtonQuerySet) -> None:
    """Add an entry to the moderators' log for each of the workshop buttons."""
    for button in buttons.filter(set=None).select_related("author"):
        about = {"player": button.author, "target_kind": "button", "target": button.pk}
        admin_acted.send(Button, staff=request.user, action=action, **about)


@admin.register(Button)
class ButtonAdmin(ModelAdmin):
    form = ButtonForm
    list_display = ["name", "set", "author", "recipe", "playable", "tournament_legal"]
    list_select_related = ["set", "author"]
    list_filter = [KindFilter, "sharing", "barred_from_list", "tournament_legal", "set"]
    search_fields = ["name", "author__username"]
    actions = ["bar_from_list", "allow_on_list", "remove_illustrations", "erase_descriptions"]
    readonly_fields = ["author", "waits_for", "illustrated"]
    fieldsets = [
        (None, {"fields": ["name", "recipe", "set", "author", "tournament_legal"]}),
        ("Its character", {"fields": ["line", "idea", "portrait"]}),
        ("Its page", {"fields": ["description", "illustrated", "picture", "remove_picture"]}),
        ("Rules", {"fields": ["special", "awaited_special", "ignored_special", "waits_for"]}),
        ("Icon", {"fields": ["icon", "icon_uses"]}),
        (None, {"fields": ["in_random_draws"]}),
    ]

    @admin.action(description="Bar from the list of shared buttons", permissions=["change"])
    @transaction.atomic
    def bar_from_list(self, request: HttpRequest, buttons: ButtonQuerySet) -> None:
        _log_moderation(request, "hide", buttons.filter(barred_from_list=False))
        self.message_user(request, f"Workshop buttons barred: {sharing.bar_from_list(buttons)}.")

    @admin.action(description="Allow on the list of shared buttons again", permissions=["change"])
    @transaction.atomic
    def allow_on_list(self, request: HttpRequest, buttons: ButtonQuerySet) -> None:
        _log_moderation(request, "lift", buttons.filter(barred_from_list=True))
        self.message_user(request, f"Buttons allowed: {buttons.update(barred_from_list=False)}.")

    @admin.action(description="Remove the illustrations", permissions=["change"])
    def remove_illustrations(self, request: HttpRequest, buttons: ButtonQuerySet) -> None:
        illustrated = list(buttons.exclude(illustration_digest=""))
        for button in illustrated:
            button.illustrate(None)
            self.log_change(request, button, "Removed the illustration.")
        self.message_user(request, f"Illustrations removed: {len(illustrated)}.")

    @admin.action(description="Erase the descriptions", permissions=["change"])
    def erase_descriptions(self, request: HttpRequest, buttons: ButtonQuerySet) -> None:
        described = buttons.exclude(description="")
        for button in described:
            self.log_change(request, button, "Erased the description.")
        self.message_user(request, f"Descriptions erased: {described.update(description='')}.")

    @admin.display(boolean=True)
    def playable(self, button: Button) -> bool:
        return button.is_playable

    @admin.display(boolean=True)
    def illustrated(self, button: Button) -> bool:
        return button.has_illustration

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Prepare a picture before the admin's transaction, which takes SQLite's write lock."""
        may_edit = self.has_add_permission(request) or self.has_change_permission(request)
        if may_edit and "picture" in request.FILES:
            request.FILES["picture"] = PreparedUpload(request.FILES["picture"])
        return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, button: Button, form: Any, change: bool) -> None:
        super().save_model(request, button, form, change)
        if form.cleaned_data["picture"] or form.cleaned_data["remove_picture"]:
            button.illustrate(form.cleaned_data["picture"])
