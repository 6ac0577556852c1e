"""Parsing JSON bodies, and refusing bad ones."""

import json

import pytest

from api.json_body import MAX_BYTES, MAX_DEPTH, MalformedBody, parse_object


def nested(levels):
    return b'{"a":' + b"[" * (levels - 1) + b"]" * (levels - 1) + b"}"


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not JSON"),
        (b"type=login", "not JSON"),
        (b'{"a": NaN}', "not JSON"),
        (b'{"a": 1e999}', "not JSON"),
        (b'{"a": "\xff"}', "not JSON"),
        (rb'{"a": "\ud800"}', "not JSON"),
        (b'{"a": %s}' % (b"9" * 5000), "not JSON"),
        (rb'{"a": "\\\u0000"}', r"U\+0000"),
        (b"[1]", "must be a JSON object"),
        (nested(MAX_DEPTH + 1), "nests too deeply"),
        (b"[" * MAX_BYTES, "nests too deeply"),
        (b" " * MAX_BYTES + b"{}", "64 KB"),
    ],
    ids=lambda each: repr(each[:20]),
)
def test_a_bad_body_is_refused_with_its_cause(body, cause):
    with pytest.raises(MalformedBody, match=cause):
        parse_object(body)


@pytest.mark.parametrize(
    "body",
    [nested(MAX_DEPTH), rb'{"a": "\"[[[[[[[[[[[[ \\u0000"}', b" " * (MAX_BYTES - 2) + b"{}"],
    ids=["deepest", "look-alikes", "largest"],
)
def test_a_body_at_the_limits_is_read(body):
    assert parse_object(body) == json.loads(body)
