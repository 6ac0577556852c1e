"""Tries every route as every role, against the access table in `rules.py`."""

import re
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator
from django.apps import apps
from django.contrib import admin
from django.test import Client
from django.urls import resolve

from api.responder import call_table
from buttonmen_site.monitoring import health
from buttonmen_site.server.websockets import websocket_application
from community.club.actions import save_settings
from games.models import Game
from tests.api.responder.client import ADDRESS, FORM
from tests.safety import rules
from tests.safety.request_helpers import admin_paths, request_and_roll_back, routes
from tests.safety.roles import ANYONE, GUEST, OWNER, PLAYER, SIGNED_IN, STAFF, STRANGER, VISITOR
from tests.safety.sample_site import SampleSite
from tests.support.games import challenge
from tests.support.server import ROOT
from tests.support.tournaments import organise

ABOUT_ONE_GAME = re.compile(r"\{(game|over|late|solo|asked|hosted|open|sized|auxiliary)\}")
MAILED_LINK = re.compile(r"\{(unsubscribe|confirm)\}")
SIGN_IN_PAGES = ("/accounts/login/?", "/accounts/signup/?", "/admin/login/?")
WAYS_IN = re.compile(r"/(accounts|club|unsubscribe|health|offline|api|robots|service|manifest)")
PRIVATE_TEXT = re.compile(rb"=(?:chat|token|workshop)(?:&quot;|\\\")|ann@")


def is_let_in(response):
    to_sign_in = response.get("Location", "").startswith(SIGN_IN_PAGES)
    return response.status_code not in (401, 403, 404, 405) and not to_sign_in


def violations(world, rule, clients):
    for who, client in clients.items():
        path, body = world.fill(rule.path), world.fill(rule.sends, who)
        kind = "application/json" if body.startswith("{") else FORM
        got, changed = request_and_roll_back(client, partial(client.get, path))
        if is_let_in(got) != (who in rule.get):
            yield f"GET {rule.path} gave the {who} a {got.status_code}"
        if changed and who != PLAYER:  # she marks things as seen
            yield f"GET {rule.path} by the {who} changed {changed}"
        posted, changed = request_and_roll_back(client, partial(client.post, path, body, kind))
        if bool(changed) != (who in rule.post):
            yield f"POST {rule.path} by the {who} changed {changed or 'nothing'}"
        if 500 in (got.status_code, posted.status_code):
            yield f"{rule.path} failed for the {who}"
        may_know = who == PLAYER or bool(MAILED_LINK.search(rule.path))
        may_know |= who == STAFF and rule.get == rules.OWNER_OR_STAFF
        if not may_know and (told := PRIVATE_TEXT.findall(got.content + posted.content)):
            yield f"{rule.path} showed the {who} {told}"


def in_private(rule):
    return rule._replace(get=rule.get & OWNER, post=rule.post & OWNER)


def test_every_route_has_a_rule(world):
    stated = {world.fill(rule.path).partition("?")[0] for rule in rules.PAGES + rules.API}
    assert set(health.PASSING_STATUSES) <= stated
    paths = [*stated - set(health.PASSING_STATUSES), *dict(admin_paths())]
    assert routes() - {resolve(path).route for path in paths} == set()
    assert set(call_table.CALLS) == set(rules.CALLS)
    assert {model._meta.label for model in admin.site._registry} == set(rules.ADMIN_MAY_EDIT)


@pytest.mark.parametrize("table", ["PAGES", "API"])
def test_everybody_can_do_just_what_the_rules_say(world, table):
    stated = getattr(rules, table)
    clients = {
        who: world.browser(who) if table == "PAGES" else Client(headers=world.bearer(who))
        for who in sorted(ANYONE)
    }
    clients[GUEST] = world.browser(GUEST)  # who can have no token, and so tries their session
    found = [each for rule in stated for each in violations(world, rule, clients)]
    Game.objects.update(is_private=True)
    of_games = [in_private(rule) for rule in stated if ABOUT_ONE_GAME.search(rule.path)]
    found += [f"Private: {each}" for rule in of_games for each in violations(world, rule, clients)]
    assert not found, "\n".join(found)


def test_a_site_for_members_shows_others_only_how_to_join(world):
    save_settings({"visitors_may_look": False}, revision=1)
    for who in (VISITOR, GUEST):
        client = world.browser(who)
        for rule in rules.PAGES + rules.API:
            path, body = world.fill(rule.path), world.fill(rule.sends, who)
            got = client.get(path)
            assert not re.search(rb"=(announcement|button|about|cup)", got.content), (who, path)
            if not WAYS_IN.match(path):
                _, changed = request_and_roll_back(client, partial(client.post, path, body, FORM))
                assert not is_let_in(got), (who, path)
                assert not changed, (who, path)
    assert world.browser(STRANGER).get(world.fill("/games/{game}/")).status_code == 200


def test_a_form_sent_from_another_site_changes_nothing(world):
    client = world.browser(PLAYER, enforce_csrf_checks=True)

    def changes(rule):
        path, body = world.fill(rule.path), world.fill(rule.sends)
        return request_and_roll_back(client, partial(client.post, path, body, FORM))[1]

    acting = [rule.path for rule in rules.PAGES + rules.API if rule.post and changes(rule)]
    assert acting == ["/unsubscribe/{unsubscribe}"]  # whose signature is its proof


def test_the_responder_answers_just_whom_the_rules_say(world):
    clients = {who: world.caller(who).http for who in world.people}

    def answered(call, arguments):
        body = world.fill(f'{{"type": "{call}", {arguments}'.removesuffix(", ") + "}")
        for who, client in clients.items():
            reply, changed = request_and_roll_back(
                client, partial(client.post, ADDRESS, body, FORM)
            )
            assert "Internal error" not in reply.text
            assert who == PLAYER or not PRIVATE_TEXT.search(reply.content), call
            if reply.json()["status"] == "ok":
                yield who
            else:
                assert not changed, call

    for call, (allowed, arguments) in rules.CALLS.items():
        assert set(answered(call, arguments)) == allowed, call
    Game.objects.update(is_private=True)
    for call, (allowed, arguments) in rules.CALLS.items():
        if ABOUT_ONE_GAME.search(arguments):
            assert set(answered(call, arguments)) == allowed & OWNER, call


def test_the_admin_is_for_staff_who_cannot_edit_records(world):
    paths = dict(admin_paths())
    for who in (VISITOR, GUEST, STRANGER, PLAYER):
        client = world.browser(who)
        for path in paths:
            for send in (partial(client.get, path), partial(client.post, path, {"post": "yes"})):
                response, changed = request_and_roll_back(client, send)
                is_sent_home = response.get("Location") == "/admin/"  # and from there, out
                assert is_sent_home or not is_let_in(response), (who, path)
                assert not changed, (who, path)

    staff = world.browser(STAFF)
    assert staff.get("/admin/").status_code == 200
    for path, model in paths.items():
        is_edit = path.endswith(("/add/", "/change/", "/delete/"))
        if model and is_edit and not rules.ADMIN_MAY_EDIT[model._meta.label]:
            response, changed = request_and_roll_back(
                staff, partial(staff.post, path, {"post": "yes"})
            )
            assert (response.status_code, changed) == (403, set()), path


def test_every_socket_has_a_rule():
    ours = [Path(app.path) for app in apps.get_app_configs() if Path(app.path).parent == ROOT]
    files = [file.relative_to(ROOT) for folder in ours for file in folder.rglob("routing.py")]
    modules = [import_module(".".join(file.with_suffix("").parts)) for file in files]
    found = [route for module in modules for route in module.websocket_urlpatterns]
    paths = [re.sub(r"\{\w+\}", "1", path).removeprefix("/") for path in rules.SOCKETS]
    assert found
    assert [route for route in found if not any(map(route.resolve, paths))] == []


@async_to_sync
async def is_accepted(path, headers):
    headers = {"Host": "localhost", "Origin": "http://localhost"} | headers
    scope = {"type": "websocket", "path": path, "query_string": b"", "client": ("127.0.0.1", 1)}
    scope["headers"] = [(name.lower().encode(), text.encode()) for name, text in headers.items()]
    socket = ApplicationCommunicator(websocket_application(), scope)
    await socket.send_input({"type": "websocket.connect"})
    answer = await socket.receive_output(10)
    if answer["type"] == "websocket.accept":
        await socket.receive_output(10)  # its first message, after which it is at rest
    await socket.send_input({"type": "websocket.disconnect", "code": 1000})
    await socket.wait(10)
    return answer["type"] == "websocket.accept"


def test_sockets_open_just_for_whom_the_rules_say(
    transactional_db, make_player, guest, ann, bob, cy
):
    game, private = challenge(ann, bob), challenge(ann, bob)
    Game.objects.filter(pk=private.pk).update(is_private=True)
    people = {
        VISITOR: None,
        GUEST: guest,
        STRANGER: cy,
        PLAYER: ann,
        STAFF: make_player("Dee", staff=True),
    }
    world = SampleSite(people, {"game": game.pk, "private": private.pk, "event": organise(ann).pk})
    sessions = {who: world.browser(who).session.session_key for who in people}
    cookies = {who: {"Cookie": f"sessionid={key}"} for who, key in sessions.items()}
    tokens = {who: world.bearer(who) for who in people}

    for rule, allowed in rules.SOCKETS.items():
        path = world.fill(rule)
        proofs, useless = (tokens, cookies) if path.startswith("/api/") else (cookies, tokens)
        assert {who for who in people if is_accepted(path, proofs[who])} == allowed, rule
        if allowed <= SIGNED_IN:
            assert not is_accepted(path, useless[PLAYER]), rule

    save_settings({"visitors_may_look": False}, revision=0)
    table = world.fill("/live/games/{game}/")
    assert {who for who in people if is_accepted(table, cookies[who])} == SIGNED_IN
