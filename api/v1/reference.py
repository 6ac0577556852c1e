"""The OpenAPI document as a page, in the site's own look and with no script."""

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

from api import bodies, pace
from api.v1 import errors, live
from api.v1.root import document

Schema = dict[str, Any]

_BOUNDS = {
    "minimum": "at least {:,}",
    "maximum": "at most {:,}",
    "maxLength": "up to {:,} characters",
    "maxItems": "up to {:,} items",
}


class Field(NamedTuple):
    name: str
    kind: str
    notes: str
    description: str


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    schemas = document()["components"]["schemas"]
    context = {
        "site_url": settings.SITE_URL,
        "sections": _sections(),
        "shapes": [_shape(name, schemas[name]) for name in sorted(schemas)],
        "errors": [(status, code, _prose(text)) for code, (status, text) in errors.CODES.items()],
        "limits": {"kb": bodies.LARGEST // 1024, "depth": bodies.DEEPEST},
        "pace": pace,
        "live": live,
    }
    return render(request, "api/reference.html", context)


def _sections() -> dict[str, list[Schema]]:
    sections = defaultdict(list)
    for path, methods in document()["paths"].items():
        for method, operation in methods.items():
            sections[operation["tags"][0]].append(_endpoint(method, path, operation))
    return dict(sections)


def _endpoint(method: str, path: str, operation: Schema) -> Schema:
    def carried(message: Schema) -> str:
        return _kind(message["content"]["application/json"]["schema"])

    queries = (each for each in operation["parameters"] if each["in"] == "query")
    return {
        "method": method.upper(),
        "path": path.removeprefix("/api/v1"),
        "summary": operation["summary"],
        "description": _prose(operation.get("description", "")),
        "fields": [_field(each["name"], each["schema"], each["required"]) for each in queries],
        "body": carried(operation["requestBody"]) if "requestBody" in operation else "",
        "reply": carried(operation["responses"]["200"]),
    }


def _shape(name: str, schema: Schema) -> Schema:
    properties, required = schema.get("properties", {}), schema.get("required", ())
    return {
        "name": name,
        "description": _prose(schema.get("description", "")),
        "kind": "" if "properties" in schema else _kind(schema),
        "fields": [_field(key, each, key in required) for key, each in properties.items()],
    }


def _field(name: str, schema: Schema, is_required: bool) -> Field:
    notes = [] if is_required else ["optional"]
    if schema.get("default") is not None:
        notes = [f"default {json.dumps(schema['default'])}"]
    for each in schema.get("anyOf", [schema]):
        notes += [words.format(int(each[key])) for key, words in _BOUNDS.items() if key in each]
    return Field(name, _kind(schema), ", ".join(notes), _prose(schema.get("description", "")))


def _kind(schema: Schema) -> str:
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', schema["$ref"].rpartition("/")[2])
    if "enum" in schema:
        return format_html_join(" | ", "{}", ([json.dumps(each)] for each in schema["enum"]))
    if kinds := schema.get("anyOf") or schema.get("allOf"):  # ninja wraps a lone kind in `allOf`
        return format_html_join(" | ", "{}", ([_kind(each)] for each in kinds))
    if "items" in schema:
        return format_html("[{}]", _kind(schema["items"]))
    if isinstance(values := schema.get("additionalProperties"), dict):
        return format_html("{{string: {}}}", _kind(values))
    return str(schema.get("format") or schema["type"])


def _prose(text: str) -> SafeString:
    return SafeString(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text)))
