"""The library's own values, as fields of requests and replies.

msgspec reads them, writes them and describes them, so the API cannot drift from the library.
"""

from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
from pydantic_core import CoreSchema, core_schema

import buttonmen
from buttonmen import events, storage

REFERENCE = "#/components/schemas/{name}"
MARK = "x-library"  # pydantic refuses a reference to a schema that it did not make

_KINDS: dict[str, Any] = {
    "Action": buttonmen.Action,
    "Event": events.Event,
    "Position": buttonmen.Position,
    "Rules": buttonmen.Rules,
}


@dataclass(frozen=True)
class _Library:
    name: str

    def __get_pydantic_core_schema__(self, *_: object) -> CoreSchema:
        write = core_schema.plain_serializer_function_ser_schema(self._write)
        return core_schema.no_info_plain_validator_function(self._read, serialization=write)

    def __get_pydantic_json_schema__(self, *_: object) -> dict[str, str]:
        return {MARK: self.name}

    def _read(self, sent: Any) -> Any:
        if isinstance(sent, msgspec.Struct):
            return sent
        value = storage.load({"format": storage.FORMAT, "data": sent}, _KINDS[self.name])
        if unknown := sent.keys() - {*value.__struct_fields__, value.__struct_config__.tag_field}:
            raise ValueError(f"{type(value).__name__} has no field `{min(unknown)}`")
        return value

    def _write(self, value: object) -> Any:
        return storage.dump(value)["data"]


Action = Annotated[buttonmen.Action, _Library("Action")]
Event = Annotated[events.Event, _Library("Event")]
Position = Annotated[buttonmen.Position, _Library("Position")]
Rules = Annotated[buttonmen.Rules, _Library("Rules")]


def schemas() -> dict[str, Any]:
    """By name, these four and all that they hold."""
    own, parts = msgspec.json.schema_components(_KINDS.values(), ref_template=REFERENCE)
    return dict(zip(_KINDS, own, strict=True)) | parts
