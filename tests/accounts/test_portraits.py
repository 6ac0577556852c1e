"""Portraits: their images, their addresses, and rerolling one."""

import json
import re
from dataclasses import replace
from importlib.resources import files
from xml.etree import ElementTree

import pytest
from django.template import Context, Template

from accounts.models import Player
from accounts.portraits.addresses import portrait_url, seed_url
from accounts.portraits.drawing import draw
from accounts.portraits.features import FEATURES, Portrait
from accounts.suspension_and_deletion import delete_account

PLAIN = Portrait("short1", "calm", "none", "none", "paper", "teal")


def shown(tag, **context):
    html = Template("{% load portraits %}" + tag).render(Context(context))
    return re.search(r'src="([^"]+)"', html)[1]


def test_the_art_is_in_the_public_domain():
    style = json.loads(files("dicebear_styles").joinpath("open-peeps.json").read_bytes())
    assert style["meta"]["license"]["name"] == "CC0 1.0"


@pytest.mark.parametrize("name", FEATURES)
def test_each_feature_draws_something_of_its_own(name):
    drawn = {value: draw(replace(PLAIN, **{name: value})) for value in FEATURES[name]}
    assert len(set(drawn.values())) == len(drawn)
    for value, svg in drawn.items():
        assert name in ("skin", "colour") or value == "none" or f"-{value}-" in svg
        for element in ElementTree.fromstring(svg).iter():
            assert not element.tag.endswith(("script", "style"))
            assert "style" not in element.attrib  # the content security policy would block it


def test_a_portrait_is_cached_by_anyone_and_needs_no_query(ann, client, django_assert_num_queries):
    client.force_login(ann)
    with django_assert_num_queries(0):
        response = client.get(shown("{% portrait who %}", who=ann), headers={"Accept": "image/*"})
    assert response["Content-Type"] == "image/svg+xml"
    assert set(response["Cache-Control"].split(", ")) == {"public", "max-age=31536000", "immutable"}
    assert "Cookie" not in response["Vary"]
    assert not response.cookies


@pytest.mark.parametrize(
    "code", ["pomp", PLAIN.code + "-teal", PLAIN.code.replace("calm", "Calm"), "a" * 5000]
)
def test_an_address_that_names_no_portrait_is_not_found(db, client, code):
    assert client.get(f"/accounts/portraits/{code}.svg").status_code == 404


def test_players_seldom_look_alike():
    assert len({seed_url(number) for number in range(1, 201)}) >= 195


def test_a_new_name_or_address_leaves_the_portrait_alone(ann):
    before = portrait_url(ann)
    ann.username, ann.email = "Annie", "annie@example.com"
    assert portrait_url(ann) == before


def test_each_level_of_the_computer_has_a_face_that_no_player_can_have(db):
    urls = {portrait_url(Player.objects.computer(level)) for level in Player.Level.values}
    assert len(urls) == 3
    assert all("-steel-" in url for url in urls)
    assert not any("-steel-" in seed_url(number) for number in range(200))


def test_a_deleted_player_has_the_blank_portrait(ann):
    delete_account(ann)
    ann.refresh_from_db()
    assert "blank-portrait" in portrait_url(ann)
    assert shown("{% portrait nobody %}") == portrait_url(ann)


def test_a_character_has_the_chosen_features_and_the_same_others_each_time():
    tag = '{% character_portrait "boss" chosen glasses="eyepatch" %}'
    url = shown(tag, chosen={"head": "hatHip"})
    rest = Portrait.from_seed("boss", {"head": "hatHip"})
    assert url.endswith(
        f"/hatHip-{rest.expression}-{rest.beard}-eyepatch-{rest.skin}-{rest.colour}.svg"
    )


@pytest.mark.parametrize(
    ("chosen", "cause"), [({"hat": "pomp"}, "no hat"), ({"head": "fez"}, "no head 'fez'")]
)
def test_a_wrong_feature_is_named(chosen, cause):
    with pytest.raises(ValueError, match=cause):
        Portrait.from_seed("boss", chosen)
