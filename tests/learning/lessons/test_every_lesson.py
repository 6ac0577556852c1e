"""Every lesson, played from its file through its pages, with every legal move and some others."""

from itertools import product

import pytest

from buttonmen import Attack, IllegalMove, RandomChance, Tape, apply, legal_actions
from learning.lessons import judging
from learning.lessons.catalogue import all_lessons
from learning.lessons.positions import YOU, starting_position
from tests.support.lessons import answers, form_for, is_accepted, send
from tests.support.page_reading import links, words

LESSONS = list(all_lessons().values())


def illegal_attacks(step):
    position = starting_position(step)
    for own, theirs in product(*(range(len(seat.dice)) for seat in position.seats)):
        attack = Attack((own,), (theirs,))
        try:
            apply(position, YOU, attack, RandomChance(0))
        except IllegalMove as reason:
            yield attack, str(reason)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
def test_a_lesson_plays_through(lesson, ann, signed_in):
    client, url = signed_in(ann), lesson.get_absolute_url()
    for number, step in enumerate(lesson.steps, 1):
        page = client.get(url)
        assert step.text in words(page)
        assert step.success not in words(page)
        accepted, missed = answers(step)

        for attack, reason in illegal_attacks(step) if step.phase == "attack" else ():
            refused = words(send(client, url, step, form_for(attack)))
            assert reason in refused
            assert step.success not in refused
        for form, reason in missed:
            refused = words(send(client, url, step, form))
            assert reason in refused
            assert step.success not in refused
        assert {reason for _, reason in missed} == {goal.missed for goal in step.goals}
        assert not ann.finished_lessons.exists()

        for form in accepted:
            assert f'name="move" value="{form["move"]}"' in page.text
            result = send(client, url, step, form)
            assert step.success in words(result)
        if number < len(lesson.steps):
            url = lesson.step_url(number + 1)
            assert url in links(result).values()
    assert [row.slug for row in ann.finished_lessons.all()] == [lesson.slug]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.slug)
def test_an_accepted_move_rolls_just_what_the_file_says(lesson):
    """The text after a move may name its rolls."""
    for step in (each for each in lesson.steps if not each.is_question):
        position = starting_position(step)
        for action in legal_actions(position, YOU):
            if is_accepted(step, action):
                played = judging.play(step, action)
                assert apply(position, YOU, action, Tape(step.rolls)).position == played.position


def test_the_basics_come_first():
    basics = ["power", "skill", "initiative", "scoring", "swing"]
    assert [lesson.slug for lesson in LESSONS[:5]] == basics
    assert [lesson.slug for lesson in LESSONS if lesson.is_basic] == basics
