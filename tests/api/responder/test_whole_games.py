"""Whole games played through the protocol, by a random bot and by the load generator."""

import json
import random
import subprocess
import sys
from itertools import count

import pytest

from games.models import Game
from tests.api.responder.bot import Bot
from tests.support.games import button
from tests.support.players import PASSWORD
from tests.support.selection import SHARED

API_LOAD = SHARED / "bench/api_load"


@pytest.fixture
def play(anns, bobs):
    bot, seeds = Bot(random.Random(1)), count()

    def play(buttons, wins=1):
        game = anns.challenge("", buttons, wins)  # open, so the draw waits for the seed
        Game.objects.filter(pk=game).update(seed=f"seed {next(seeds)}")
        bobs.ok("joinOpenGame", gameId=game)
        end = bot.play([anns, bobs], game)
        assert max(seat["gameScoreArray"]["W"] for seat in end["playerDataArray"]) == wins
        return bot.met

    return play


def test_a_bot_plays_random_buttons_until_it_has_met_every_skill_in_the_catalogue(anns, play):
    buttons, luck, met = anns.ok("loadButtonData"), random.Random(2), set()
    met |= play(["__random", "__random"])
    skills = {skill for each in buttons for skill in each["dieSkills"]}
    for _ in range(2 * len(skills)):
        if unmet := [each for each in buttons if set(each["dieSkills"]) - met]:
            met |= play([luck.choice(unmet)["buttonName"] for _ in range(2)])
    assert skills <= met
    play(["RandomBMPentaskill", "Echo"])


def test_a_bot_meets_every_skill_phase_and_kind_of_attack(anns, play):
    recipes = [
        "F(8) fF(12) (4) `(6) c(10) rB(12) +z(X)!",
        "#(8) b(6) t(2,2) s(10) Df(4/20) rk(6)",
        "Jm(6) %(12) GM(8) Iv(10) nw(4) r(X)&",
        "Ho(4) h(20) ^q(X)? dp(6) g(C) (6/12)!",
    ]
    wanted = {
        *(skill["name"] for skill in anns.ok("loadDieSkillsData").values()),
        *("CHOOSE_AUXILIARY_DICE", "CHOOSE_RESERVE_DICE", "SPECIFY_DICE", "REACT_TO_INITIATIVE"),
        *("focus", "chance", "decline", "turndown", "cancel", "ambiguous"),
        *(f"{kind} attack" for kind in ["Speed", "Berserk", "Rush", "Boom", "Trip", "Shadow"]),
    }
    names = [button(recipe).name for recipe in recipes]
    for number in range(12):
        wanted -= play([names[0], names[1 + number % 3]], wins=2)
        if not wanted:
            break
    assert not wanted


@pytest.mark.shared
def test_the_load_generator_meets_no_error(serve):
    site = serve()
    make = f"[create_player(f'b{{n}}', f'b{{n}}@example.com', {PASSWORD!r}) for n in range(1, 5)]"
    site.manage("shell", "-c", f"from accounts.actions import create_player; {make}")
    command = [sys.executable, API_LOAD, f"{site.url}/api/responder.php", "b{}", PASSWORD, "2", "2"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (done.returncode, json.loads(done.stdout)["errors"]) == (0, {})
