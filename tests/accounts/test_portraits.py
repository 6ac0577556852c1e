"""Portraits: their images, their addresses, and rerolling one."""

import json
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.resources import files
from xml.etree import ElementTree

import pytest
from django.template import Context, Template

from accounts.models import Player
from accounts.portraits import drawing
from accounts.portraits.addresses import portrait_url, seed_url
from accounts.portraits.drawing import draw
from accounts.portraits.features import FEATURES, Portrait
from accounts.suspension_and_deletion import delete_account
from tests.support.games import challenge, duel
from tests.support.page_reading import words
from tests.support.tournaments import organise, rated_players, running
from tournaments import actions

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


REROLL = "/accounts/portraits/reroll/"


def reroll_form(client):
    page = client.get("/stats/players/Ann/")
    return {"seen": re.search(r'name="seen" value="(\d+)"', page.text)[1]}


def face(player):
    player.refresh_from_db()
    return portrait_url(player)


def test_a_double_tap_rerolls_once_and_the_lost_portrait_comes_back(ann, signed_in):
    client, first = signed_in(ann), face(ann)
    assert "Go back" not in words(client.get("/stats/players/Ann/"))
    form = reroll_form(client)
    page = client.post(REROLL, form, follow=True)
    second = face(ann)
    assert second != first
    assert second in page.text
    assert first in page.text  # on the button that goes back to it
    client.post(REROLL, form)
    assert face(ann) == second

    back = reroll_form(client) | {"back": "yes"}
    for _ in range(2):
        client.post(REROLL, back)
        assert face(ann) == first
    client.post(REROLL, reroll_form(client) | {"back": "yes"})
    assert face(ann) == second


def test_there_is_no_going_back_before_a_reroll(ann, signed_in):
    first = face(ann)
    signed_in(ann).post(REROLL, {"seen": ann.pk, "back": "yes"})
    assert face(ann) == first


@pytest.mark.parametrize("seen", ["", "x", "-1", "9" * 30])
def test_a_broken_reroll_form_says_so(ann, signed_in, seen):
    first = face(ann)
    page = signed_in(ann).post(REROLL, {"seen": seen}, follow=True)
    assert "did not say which portrait" in words(page)
    assert face(ann) == first


def test_only_its_owner_is_offered_a_reroll(ann, bob, signed_in):
    page = signed_in(bob).get("/stats/players/Ann/")
    assert face(ann) in page.text
    assert "Reroll" not in words(page)


def test_pages_show_a_players_present_portrait(ann, signed_in):
    rival, *others = rated_players(3)
    game = duel(ann, rival)
    signed_in(rival).post(f"/games/{game.pk}/chat/", {"text": "Hello", "to": "table"})
    forming = organise(ann)
    actions.enter(forming.pk, rival, ())
    league = running(ann, [rival, *others], format="round_robin")
    first = face(rival)
    signed_in(rival).post(REROLL, {"seen": rival.pk})
    table = game.get_absolute_url()
    lists = ["/stats/", "/stats/players/", forming.get_absolute_url(), league.get_absolute_url()]
    for path in [table, f"{table}chat/", *lists]:
        page = signed_in(ann).get(path).text
        assert face(rival) in page, path
        assert first not in page, path


def test_a_challenge_and_a_match_card_show_portraits(ann, bob, cy, client):
    assert portrait_url(bob) in client.get(challenge(ann, bob).get_absolute_url()).text
    page = client.get(running(ann, [ann, bob, cy]).get_absolute_url()).text
    assert portrait_url(bob) in re.search(r'<ol class="bouts">.*?</ol>', page, re.DOTALL)[0]


def test_portraits_asked_for_at_once_load_their_style_once():
    drawing._style.cache_clear()
    with ThreadPoolExecutor(4) as threads:
        assert len(set(threads.map(draw, [PLAIN] * 4))) == 1
    assert drawing._style.cache_info().misses == 1
