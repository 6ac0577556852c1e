"""Endpoints that list and read buttons, and the lookup of a button by its id or name."""

from collections.abc import Sequence
from typing import Annotated, Any

from django.db.models import F, Q
from django.http import Http404
from ninja import Query, Router
from pydantic import Field, PlainValidator

from accounts.models import Player
from api.v1.auth import ApiRequest
from api.v1.base_schemas import EMPTY_AS_NULL, NO_NUL_PATTERN, Page, Paging, ResponseBody
from api.v1.errors import ApiError
from buttonmen.catalogue import fold
from games.models import Button
from games.models.buttons import MAX_NAME_LENGTH, WORKSHOP, ButtonQuerySet

router = Router(tags=["Buttons"])


def _id_or_name(sent: Any) -> int | str:
    if type(sent) is int or (isinstance(sent, str) and len(sent) <= MAX_NAME_LENGTH):
        return sent
    raise ValueError("Give a button's id or its name")


IdOrName = Annotated[int | str, PlainValidator(_id_or_name, json_schema_input_type=int | str)]
Special = Annotated[str | None, EMPTY_AS_NULL, Field(description="The key of a rule of its own.")]


class PlayedButton(ResponseBody):
    """A button as it was when it was chosen."""

    id: int
    name: str
    set: str
    recipe: str
    special: Special


class CatalogueButton(ResponseBody):
    id: int
    name: str
    set: str = Field(description=f"`{WORKSHOP}` for one of your own.")
    recipe: str
    special: Special
    skills: list[str]
    tournament_legal: bool
    playable: bool = Field(description="False while it waits for a rule that the site lacks.")


class ButtonPage(Page[CatalogueButton]):
    pass


class ButtonFilter(Paging):
    name: str = Field(
        default="",
        max_length=MAX_NAME_LENGTH,
        pattern=NO_NUL_PATTERN,
        description="Any part of it.",
    )
    set: str = Field(
        default="",
        max_length=MAX_NAME_LENGTH,
        pattern=NO_NUL_PATTERN,
        description="Its whole name.",
    )


@router.get("/buttons", response=ButtonPage, summary="The catalogue, and your workshop")
def list_buttons(request: ApiRequest, wanted: Query[ButtonFilter]) -> ButtonPage:
    """By name."""
    buttons = _visible_to(request.player).filter(folded_name__contains=fold(wanted.name))
    if wanted.set:
        is_own = fold(wanted.set) == fold(WORKSHOP)
        buttons = buttons.filter(Q(set=None) if is_own else Q(set__folded_name=fold(wanted.set)))
    found, more = wanted.paginate(buttons.order_by("folded_name", "pk"))
    return ButtonPage(items=list(map(_serialize, found)), more=more)


@router.get("/buttons/{int:id}", response=CatalogueButton, summary="One button")
def read_button(request: ApiRequest, id: int) -> CatalogueButton:
    if (button := _visible_to(request.player).filter(pk=id).first()) is None:
        raise Http404("There is no such button.")
    return _serialize(button)


def find_buttons(player: Player, named: Sequence[int | str]) -> list[Button]:
    """Return the buttons with these ids or names, or raise `ApiError`.

    If a name is both in the catalogue and in the player's workshop, the catalogue's button is used.
    """
    known = _visible_to(player).order_by(F("set").asc(nulls_last=True))
    found = []
    for each in named:
        match = Q(pk=each) if isinstance(each, int) else Q(folded_name=fold(each))
        if (button := known.filter(match).first()) is None:
            raise ApiError("invalid", f"There is no button {each!r}.")
        found.append(button)
    return found


def _visible_to(player: Player) -> ButtonQuerySet:
    """Return the catalogue's listed buttons and those in the player's workshop."""
    own = Button.objects.filter(set=None, author=player)
    return (Button.objects.listed() | own).select_related("set")


def _serialize(button: Button) -> CatalogueButton:
    return CatalogueButton(
        **PlayedButton.model_validate(button.copy()).model_dump(),
        skills=[name for name in button.skill_names.split("|") if name],
        tournament_legal=button.tournament_legal,
        playable=button.is_playable,
    )
