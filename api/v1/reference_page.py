"""The API reference page, which renders the OpenAPI document as HTML without JavaScript."""

import json
import re
from collections import defaultdict
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from api import call_limit, json_body
from api.v1 import errors, turn_socket
from api.v1.ninja_api import openapi_document

Schema = dict[str, Any]

_BOUNDS = {
    "minimum": "at least {:,}",
    "maximum": "at most {:,}",
    "maxLength": "up to {:,} characters",
    "maxItems": "up to {:,} items",
}


class FieldRow(NamedTuple):
    name: str
    kind: str
    notes: str
    description: str


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    """Render the API reference."""
    schemas = openapi_document()["components"]["schemas"]
    context = {
        "site_url": settings.SITE_URL,
        "sections": _sections(),
        "shapes": [_schema_section(name, schemas[name]) for name in sorted(schemas)],
        "errors": [
            (status, code, _text_html(text)) for code, (status, text) in errors.CODES.items()
        ],
        "limits": {"kb": json_body.MAX_BYTES // 1024, "depth": json_body.MAX_DEPTH},
        "call_limit": {
            "calls": call_limit.LIMIT.count,
            "per_second": call_limit.LIMIT.count // call_limit.LIMIT.period.seconds,
            "per_move": call_limit.REFUND_PER_MOVE,
        },
        "socket": turn_socket,
    }
    return render(request, "api/reference.html", context)


def _sections() -> dict[str, list[Schema]]:
    """Return the template's data for each endpoint, grouped by tag."""
    sections = defaultdict(list)
    for path, methods in openapi_document()["paths"].items():
        for method, operation in methods.items():
            sections[operation["tags"][0]].append(_endpoint(method, path, operation))
    return dict(sections)


def _endpoint(method: str, path: str, operation: Schema) -> Schema:
    """Return the template's data for one endpoint."""

    def content_type_html(message: Schema) -> str:
        return _type_html(message["content"]["application/json"]["schema"])

    queries = (each for each in operation["parameters"] if each["in"] == "query")
    return {
        "method": method.upper(),
        "path": path.removeprefix("/api/v1"),
        "summary": operation["summary"],
        "description": _text_html(operation.get("description", "")),
        "fields": [_field(each["name"], each["schema"], each["required"]) for each in queries],
        "body": content_type_html(operation["requestBody"]) if "requestBody" in operation else "",
        "reply": content_type_html(operation["responses"]["200"]),
    }


def _schema_section(name: str, schema: Schema) -> Schema:
    properties, required = schema.get("properties", {}), schema.get("required", ())
    return {
        "name": name,
        "description": _text_html(schema.get("description", "")),
        "kind": "" if "properties" in schema else _type_html(schema),
        "fields": [_field(key, each, key in required) for key, each in properties.items()],
    }


def _field(name: str, schema: Schema, is_required: bool) -> FieldRow:
    """Return a field's table row: its type, default, limits and description."""
    notes = [] if is_required else ["optional"]
    if schema.get("default") is not None:
        notes = [f"default {json.dumps(schema['default'])}"]
    for each in schema.get("anyOf", [schema]):
        notes += [words.format(int(each[key])) for key, words in _BOUNDS.items() if key in each]
    return FieldRow(
        name, _type_html(schema), ", ".join(notes), _text_html(schema.get("description", ""))
    )


def _type_html(schema: Schema) -> str:
    """Return a schema's type as HTML, with links to the named schemas in it."""
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', schema["$ref"].rpartition("/")[2])
    if "enum" in schema:
        return format_html_join(" | ", "{}", ([json.dumps(each)] for each in schema["enum"]))
    if kinds := schema.get("anyOf") or schema.get("allOf"):  # ninja wraps a lone kind in `allOf`
        return format_html_join(" | ", "{}", ([_type_html(each)] for each in kinds))
    if parts := schema.get("prefixItems"):  # a list of a fixed length
        return format_html("[{}]", format_html_join(", ", "{}", ([_type_html(p)] for p in parts)))
    if "items" in schema:
        return format_html("[{}]", _type_html(schema["items"]))
    if isinstance(values := schema.get("additionalProperties"), dict):
        return format_html("{{string: {}}}", _type_html(values))
    return str(schema.get("format") or schema["type"])


def _text_html(text: str) -> SafeString:
    """Escape a description, and turn its backticks into <code>."""
    return SafeString(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))
