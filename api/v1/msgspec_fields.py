"""Pydantic field types for the rules library's `Action`, `Event`, `Position` and `Rules`.

msgspec parses, serialises and describes them, so the API cannot drift from the library.
"""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from pydantic_core import CoreSchema, core_schema

import buttonmen
from buttonmen import events, storage

REF_TEMPLATE = "#/components/schemas/{name}"
REF_PLACEHOLDER = "x-library"  # pydantic refuses a reference to a schema that it did not make

_TYPES: dict[str, Any] = {
    "Action": buttonmen.Action,
    "Event": events.Event,
    "Position": buttonmen.Position,
    "Rules": buttonmen.Rules,
}


@dataclass(frozen=True)
class _MsgspecAdapter:
    """A pydantic annotation that hands the named library type over to msgspec."""

    name: str

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        write = core_schema.plain_serializer_function_ser_schema(self._write)
        return core_schema.no_info_plain_validator_function(self._read, serialization=write)

    def __get_pydantic_json_schema__(self, *_: object) -> dict[str, str]:
        return {REF_PLACEHOLDER: self.name}

    def _read(self, sent: Any) -> Any:
        """Convert JSON data to the library's type, refusing unknown fields."""
        if isinstance(sent, msgspec.Struct):
            return sent
        value = storage.load({"format": storage.FORMAT, "data": sent}, _TYPES[self.name])
        if unknown := sent.keys() - {*value.__struct_fields__, value.__struct_config__.tag_field}:
            raise ValueError(f"{type(value).__name__} has no field `{min(unknown)}`")
        return value

    def _write(self, value: object) -> Any:
        """Convert a value of the library's type to JSON data."""
        return storage.dump(value)["data"]


Action = Annotated[buttonmen.Action, _MsgspecAdapter("Action")]
Event = Annotated[events.Event, _MsgspecAdapter("Event")]
Position = Annotated[buttonmen.Position, _MsgspecAdapter("Position")]
Rules = Annotated[buttonmen.Rules, _MsgspecAdapter("Rules")]


def schemas() -> dict[str, Any]:
    """Return the JSON schemas of the four types and of every type inside them, by name."""
    own, parts = msgspec.json.schema_components(_TYPES.values(), ref_template=REF_TEMPLATE)
    return dict(zip(_TYPES, own, strict=True)) | parts
