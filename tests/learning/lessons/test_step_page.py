"""What a step's page shows, and how it takes a repeated, stale or altered form."""

import re

import pytest

from learning.lessons.catalogue import all_lessons
from tests.support.lessons import send, solve
from tests.support.page_reading import links, words

pytestmark = pytest.mark.django_db

URL, STEP = "/learn/lessons/power/", all_lessons()["power"].steps[0]
RIGHT = {"move": "attack", "attackers": 0, "targets": 0}


def picked(page):
    return re.findall(r'<input id="([\w-]+)"[^>]* checked', page.text)


def test_the_result_shows_the_capture_and_the_reroll_again_on_a_reload(client):
    result = send(client, URL, STEP, RIGHT)
    ((address, _),) = result.redirect_chain
    assert "csrf" not in address
    for page in (result, client.get(address)):
        assert "You took their d6" in words(page)
        assert "Taken" in page.text
        assert "Was 6" in words(page)
        assert "d8 showing 3" in page.text


def test_the_end_of_a_round_is_added_up(client):
    page = words(solve(client, "scoring", 1))
    assert re.search(r"They \S* ?\+10 none 10 You \S* ?\+6 \S* ?\+12 \S* ?\+4 22", page)


def test_an_illegal_attack_keeps_its_dice_picked(client):
    page = send(client, URL, STEP, RIGHT | {"attackers": 1})
    assert "Your die shows 2, but that die shows 4, which is more." in words(page)
    assert picked(page) == ["target-0", "attacker-1"]
    assert "Surrender" not in words(page)


def test_a_turbo_attack_asks_for_its_size(client):
    lesson = all_lessons()["turbo"]
    page = send(client, lesson.get_absolute_url(), lesson.steps[0], RIGHT)
    assert 'name="turbo-0" value="20"' in page.text
    assert picked(page) == ["target-0", "attacker-0"]


def test_who_goes_first_is_judged_by_the_rules(client):
    for slug, number, right in [("initiative", 1, "you"), ("stinger", 2, "them")]:
        lesson = all_lessons()[slug]
        step = lesson.steps[number - 1]
        for who in ("you", "them", "nobody"):
            page = send(client, lesson.step_url(number), step, {"move": f"first-{who}"})
            assert (step.success in words(page)) == (who == right)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 1}, "That move was for other dice."),
        ({"attackers": 7}, "One of those dice is not on the table."),
        ({"attackers": "<b>"}, "must be a whole number"),
        ({"attackers": []}, "Pick one or more of your dice"),
        ({"targets": "5:0"}, "Pick another player's die."),
        ({"move": "pass"}, "You have an attack, so you cannot pass."),
        ({"move": "choose"}, "The round has begun"),
        ({"move": "surrender"}, "You cannot give up in a lesson."),
        ({"move": "resign"}, "You cannot give up in a lesson."),
        ({"move": []}, "That is not a move"),
        ({"kind": "x" * 20_000}, "That move could not be read"),
    ],
)
def test_an_altered_form_is_refused_with_its_cause(client, change, message):
    page = words(send(client, URL, STEP, RIGHT | change))
    assert message in page
    assert STEP.success not in page


def test_old_links(client):
    assert client.get(URL + "9/").url == client.get(URL + "0/").url == URL
    assert client.get("/learn/lessons/juggling/").status_code == 404


def test_the_rules_link_to_the_lessons_that_exist(client):
    assert "/learn/lessons/poison/" in links(client.get("/skills/poison/")).values()
    assert "/learn/lessons/twin/" in links(client.get("/rules/")).values()
    assert "/learn/lessons/" not in client.get("/skills/slow/").text
