"""Send a lesson's moves as its form would."""

from buttonmen import (
    Attack,
    Auxiliary,
    Choose,
    Decline,
    Focus,
    Pass,
    Reserve,
    TakeChance,
    legal_actions,
)
from learning.lessons import judging
from learning.lessons.catalogue import all_lessons
from learning.lessons.positions import THEM, YOU, starting_position


def form_for(action):
    def fields(prefix, values):
        return {f"{prefix}-{key}": value for key, value in values.items()}

    match action:
        case Attack(attackers, targets, kind, fire, turbo):
            dice = {"attackers": attackers, "targets": targets, "kind": kind or ""}
            return {"move": "attack", **dice, **fields("fire", fire), **fields("turbo", turbo)}
        case Choose(swing, options):
            sizes = fields("swing", swing) | fields("option", dict(enumerate(options)))
            return {"move": "choose", **sizes}
        case Focus(values):
            return {"move": "focus", **fields("focus", values)}
        case TakeChance(die):
            return {"move": f"chance-{die}"}
        case Reserve(die):
            return {"move": "reserve-none"} if die is None else {"move": "reserve", "reserve": die}
        case Auxiliary(accept):
            return {"move": "auxiliary-yes" if accept else "auxiliary-no"}
    return {"move": {Pass(): "pass", Decline(): "decline"}[action]}


def why_missed(judge, step, move):
    try:
        judge(step, move)
    except judging.GoalMissed as missed:
        return str(missed)
    return None


def is_accepted(step, action):
    return why_missed(judging.play, step, action) is None


def answers(step):
    """Return the forms that the step accepts, and the other legal ones with their reasons."""
    if step.is_question:
        moves = {"first-you": YOU, "first-them": THEM}.items()
        tried = [({"move": name}, why_missed(judging.answer, step, seat)) for name, seat in moves]
    else:
        actions = legal_actions(starting_position(step), YOU)
        tried = [(form_for(each), why_missed(judging.play, step, each)) for each in actions]
    return [form for form, why in tried if not why], [each for each in tried if each[1]]


def send(client, url, step, form):
    return client.post(url, {"seat": YOU, "version": step.version, **form}, follow=True)


def solve(client, slug, number=None):
    """Make an accepted move in a step, by default the last, and return the page that follows."""
    lesson = all_lessons()[slug]
    number = number or len(lesson.steps)
    step = lesson.steps[number - 1]
    return send(client, lesson.step_url(number), step, answers(step)[0][0])
