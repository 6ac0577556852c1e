"""Parse a reply to the Buttonweavers API's `loadButtonData` into rows to import."""

import json
from typing import Any

import msgspec

from buttonmen.catalogue import SPECIAL_BY_NAME, is_special_settled, playability
from buttonmen.skills.auxiliary import AUXILIARY
from games.catalogue.importing.rows import ParsedFile, Row, UnreadableFile
from games.models.buttons import EXTRA_SKILLS

UNKNOWN_SPECIAL = "Buttonweavers lacks it too"


class _ButtonData(msgspec.Struct, rename="camel"):
    button_name: str
    button_set: str
    recipe: str | None
    is_tournament_legal: bool | None = None
    has_unimplemented_skill: bool = False
    tags: list[str] | None = None


def read_reply(text: str) -> ParsedFile:
    """Return a row for each button in the JSON text, or raise `UnreadableFile`."""
    try:
        reply = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableFile(f"This is not valid JSON: {error}.") from None
    listings = reply.get("data") if isinstance(reply, dict) else reply
    if not isinstance(listings, list):
        said = f" It says: {reply['message']}" if reply.get("message") else ""
        raise UnreadableFile(f'This JSON has no list of buttons under "data".{said}')
    return ParsedFile(
        [_parse_row(f"Button {number}", each) for number, each in enumerate(listings, 1)]
    )


def _parse_row(place: str, fields: Any) -> Row:
    """Return the row for one button's JSON, with `fault` set if it is malformed."""
    try:
        listing = msgspec.convert(fields, _ButtonData, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        return Row(place, "", "", "", fault=f"{error}.")
    return Row(
        place,
        listing.button_name,
        listing.button_set,
        _with_auxiliary_last(listing.recipe or ""),
        listing.is_tournament_legal,
        special=SPECIAL_BY_NAME.get(listing.button_name.strip(), ""),
        awaited_special=UNKNOWN_SPECIAL if _needs_missing_special(listing) else "",
        in_random_draws="exclude_from_random" not in (listing.tags or ()),
    )


def _with_auxiliary_last(recipe: str) -> str:
    """Return the recipe with its Auxiliary die last. That site lists one before Reserve dice."""
    if AUXILIARY.code not in recipe:
        return recipe
    return " ".join(sorted(recipe.split(), key=lambda die: AUXILIARY.code in die))


def _needs_missing_special(listing: _ButtonData) -> bool:
    """Return True if Buttonweavers marks the button as lacking its special.

    One flag marks a missing skill and a missing special alike, so the skills are ruled out.
    """
    recipe = listing.recipe or ""
    return (
        listing.has_unimplemented_skill
        and not is_special_settled(listing.button_name.strip())
        and not playability.awaited_skills(recipe)
        and set(EXTRA_SKILLS).isdisjoint(playability.skill_names(recipe))
    )
