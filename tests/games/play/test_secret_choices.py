"""Whatever a player chooses in secret, everybody else receives the same, to the second.

Each case plays two histories from one stored game, under a clock that the test moves.
"""

import re
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import transaction
from django.test import Client

from accounts.personal_data.export import export
from buttonmen import Answer, Auxiliary, BringIn, Choose, Pass, Rules, SendIn
from games.chat.actions import send_message
from games.clocks import outages
from games.clocks import timeouts as clocks
from games.clocks.vacation import begin_vacation
from games.errors import Refused
from games.models import Game
from games.models.button_limits import RANDOM
from games.play import broadcast
from games.setup.actions import SeatRequest, create_game, take_seat
from games.web.home.online_players import others_online
from tests.api.responder.client import Caller as Responder
from tests.support.api_client import ApiClient
from tests.support.games import button, fresh, move, set_dice, text
from tests.support.games_by_format import seated
from tests.support.mail_fixtures import part

HOUR, DAY = timedelta(hours=1), timedelta(days=1)
YES, NO = Auxiliary(accept=True), Auxiliary(accept=False)
OFFER = ["(4) +(6)", "Hammer"]
SIZES = Choose({"X": 4}, (6,)), Choose({"X": 19}, (30,))
PAGES = ["", "log/", "chat/", "replay/", "replay/2/", "record.json", "verify/"]
CALLS = ["", "/log", "/moves"]
LISTS = ["loadActiveGames", "loadNewGames", "loadOpenGames", "countPendingGames"]
# Forms' tokens, and the signed links of mail, are made afresh each time. Notices and moves are
# numbered across the whole site, and PostgreSQL does not roll those numbers back.
TOKENS = re.compile(
    r'name="(csrfmiddlewaretoken|token)" value="[^"]+"|/unsubscribe/\S+|/(inbox|move)/\d+/'
)


class Onlookers:
    """Some players, a member of staff who has no seat, and a signed-out visitor."""

    def __init__(self, players, staff, signed_in, post, sent):
        self.players, self.post, self.sent = [*players, staff], post, sent
        self.browsers = [signed_in(player) for player in self.players]
        self.callers = [ApiClient(player) for player in self.players]
        self.responders = [Responder(player.username) for player in self.players]

    def receive(self, game):
        table = game.get_absolute_url()
        pages = [table + page for page in PAGES]
        admin = [f"game/{game.pk}/change/", "move/"]
        admin += [f"move/{row.pk}/change/" for row in game.moves.order_by("-version")[:1]]
        admin += [f"seat/{seat.pk}/change/" for seat in game.all_seats]
        got = {"visitor": read(Client(), pages)}
        staffs = read(self.browsers[-1], [f"/admin/games/{page}" for page in admin])
        got["admin"] = list(staffs.values())
        got["mail"] = self._mail()
        got["sockets"] = self._news(game)
        ways = zip(self.players, self.browsers, self.callers, self.responders, strict=True)
        for player, browser, caller, responder in ways:
            calls = ["/games", "/open-games", *(f"/games/{game.pk}{call}" for call in CALLS)]
            got[f"{player}'s pages"] = read(browser, [*pages, "/", "/inbox/"])
            got[f"{player}'s API"] = [caller.get(call) for call in calls]
            got[f"{player}'s protocol"] = [responder.call("loadGameData", game=game.pk)]
            got[f"{player}'s protocol"] += [responder.call(call) for call in LISTS]
            got[f"{player}'s export"] = export(player)["games"]
        return got

    def _mail(self):
        mails, addresses = self.post.after(0), {player.email for player in self.players}
        theirs = (mail for mail in mails if mail["To"] in addresses)
        return sorted((each["To"], each["Subject"], TOKENS.sub("", part(each))) for each in theirs)

    def _news(self, game):
        """What their sockets are told. Only its own player's table passes on a `changed_for`."""
        groups = {broadcast.player_group(player.pk) for player in self.players}
        groups |= {broadcast.game_group(game.pk), broadcast.LOBBY}
        told = [(group, said) for news in self.sent for group, said in news.items()]
        self.sent.clear()
        return [(to, said) for to, said in told if to in groups and said["type"] != "changed_for"]


def read(browser, paths):
    replies = {path: browser.get(path) for path in paths}
    return {path: (got.status_code, TOKENS.sub("", text(got))) for path, got in replies.items()}


@pytest.fixture
def compare(post, make_player, signed_in, monkeypatch, settings):
    """Assert that these players receive the same after either action, and after each later step."""
    settings.BUTTONMEN_RATE_LIMITS = False
    sent = []
    monkeypatch.setattr(broadcast, "send_on_commit", sent.append)

    def check(game, players, deeds, later=()):
        onlookers = Onlookers(players, make_player("Sam", staff=True), signed_in, post, sent)
        start, histories = post.now + HOUR, []
        for deed in deeds:
            post.now = start
            sent.clear()
            with transaction.atomic():
                deed()
                histories.append([])
                for step in later or [lambda: None]:
                    step()
                    histories[-1].append(onlookers.receive(game))
                transaction.set_rollback(True)
        for one, other in zip(*histories, strict=True):
            assert one["visitor"][game.get_absolute_url()][0] == 200
            for what in one:
                assert one[what] == other[what], what

    return check


@pytest.mark.parametrize(
    ("format", "buttons", "choices"),
    [
        ("duel", ["(6/30) (X)", "Hammer"], SIZES),
        ("duel", ["{p,s}(6)", "Hammer"], [Choose(plasma=(code,)) for code in "ps"]),
        ("duel", ["(4) (4) (4) (4) U(X) U(9)", "Hammer"], [Answer("Select", (n,)) for n in (0, 1)]),
        ("chaos", ["(6/30) (X)", "Avis", "Avis"], SIZES),
        ("fifth-wheel", ["Avis"] * 5, [SendIn(0), SendIn(2)]),
        ("tag-team", ["Avis"] * 4, [SendIn(0), SendIn(2)]),
        ("royale", [["Avis", "Hammer"]] * 2, [BringIn(0), BringIn(1)]),
    ],
    ids=["sizes", "plasma", "an answer", "chaos", "fifth wheel", "tag-team", "royale"],
)
def test_a_choice_in_play(compare, make_player, format, buttons, choices):
    players = [make_player(f"Player{n}") for n in range(len(buttons))]
    game = seated(players, format, buttons, move_time=DAY)
    deeds = [lambda choice=choice: move(game, 0, choice) for choice in choices]
    compare(game, players[1:3], deeds)


def test_a_guarded_die_before_the_roll_and_again_on_a_turn(compare, ann, bob):
    game = seated([ann, bob], "duel", ["Sasami", "Queen Beryl"], move_time=DAY, icons=True)

    def guard(*picks):
        move(game, 0, Answer("Jurai", picks))
        set_dice(game, ["(4):1 (6):1", "(20):9"], 0, (0, 1))
        move(game, 0, Answer("Jurai", picks))
        move(game, 0, Pass())

    compare(game, [bob], [guard, lambda: guard(1)])


def test_sizes_that_follow_a_secret_answer(compare, ann, bob):
    game = seated([ann, bob], "duel", ["(4) (4) (4) (X) U(8) U(9)", "Hammer"], move_time=DAY)
    move(game, 0, Answer("Select", (0,)))
    compare(game, [bob], [lambda size=size: move(game, 0, Choose({"X": size})) for size in (4, 9)])


def test_a_secret_button(compare, ann, bob):
    places = [SeatRequest(ann), SeatRequest(bob)]
    game = create_game(ann, places, Rules(), "key", move_time=DAY, secret_buttons=True)
    choices = button("Avis"), RANDOM
    compare(
        game, [bob], [lambda choice=choice: take_seat(game.pk, ann, choice) for choice in choices]
    )


def yes_and_silence(game):
    return [lambda: move(game, 0, YES), lambda: None]


def test_an_auxiliary_yes_looks_like_no_answer_even_after_a_no(compare, post, ann, bob):
    game = seated([ann, bob], "duel", OFFER, move_time=DAY)
    send_message(
        game.pk, bob, "Good luck"
    )  # which the protocol lets him edit until the game changes
    later = [lambda: None, lambda: begin_vacation(ann.pk, 3), lambda: move(game, 1, NO)]
    compare(game, [bob], yes_and_silence(game), later)


@pytest.mark.parametrize("strict", [False, True])
def test_a_yes_stays_secret_past_the_deadline_of_whoever_gave_it(compare, post, ann, bob, strict):
    game = seated([ann, bob], "duel", OFFER, move_time=DAY)
    Game.objects.update(strict_clock=strict)
    begin_vacation(bob.pk, 10)

    def two_days_pass():
        post.now += 2 * DAY
        clocks.enforce_strict_clocks()
        for ask in (clocks.give_time, clocks.claim):
            with suppress(Refused):
                ask(game.pk, bob)
        assert not fresh(game).is_over

    compare(game, [bob], yes_and_silence(game), [two_days_pass])


def test_giving_time_cannot_betray_a_yes(compare, post, ann, bob):
    game = seated([ann, bob], "duel", OFFER, move_time=DAY)

    def ann_tries():
        post.now += 2 * DAY
        with suppress(Refused):
            clocks.give_time(game.pk, ann)

    compare(game, [bob], yes_and_silence(game), [ann_tries])


def test_an_outage_cannot_betray_a_yes(compare, post, ann, bob):
    """Bob is late, so after Ann's yes the game has no running clock to give time back to."""
    game = seated([ann, bob], "duel", OFFER, move_time=DAY)
    game.seats.filter(player=bob).update(deadline=post.now)

    def site_is_down_for_an_hour():
        outages.record_heartbeat()
        post.now += HOUR
        outages.record_heartbeat()
        assert fresh(game).version == game.version + 1

    compare(game, [bob], yes_and_silence(game), [site_is_down_for_an_hour])


def test_a_yes_by_the_api_does_not_show_its_player_online(ann, bob):
    game, anns = seated([ann, bob], "duel", OFFER, move_time=DAY), ApiClient(ann)
    yes = {"version": game.version, "seat": 0, "action": {"type": "Auxiliary", "accept": True}}
    anns.post(f"/games/{game.pk}/moves", yes, 201)
    assert others_online(bob).players == []


def test_the_protocol_takes_chat_from_both_players_after_one_yes(ann, bob):
    """If only a player who had answered could speak, a message would show a yes."""
    game = move(seated([ann, bob], "duel", OFFER), 0, YES)
    for name in ("Ann", "Bob"):
        Responder(name).ok("submitChat", game=game.pk, chat="Good luck")
    assert game.messages.count() == 2
