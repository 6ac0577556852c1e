"""The workshop's simulation of a recipe's strength."""

from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.utils import timezone

from analysis.jobs import actions
from analysis.models import Job
from analysis.strength import results, simulation
from analysis.strength.report import StrengthReport
from analysis.strength.results import Effort, StrengthResults
from analysis.worker import child_process as slices
from analysis.worker.job_runner import run_next_slice
from buttonmen import storage
from buttonmen.win_rates import WinRate
from infra.jobs import thinking_queue
from infra.rate_limits import HOUR, RateLimit
from tests.support.page_reading import words

PANEL, HTMX = "/workshop/strength/", {"HX-Request": "true"}


def ask(client, recipe):
    return client.post(PANEL, {"recipe": recipe}, headers=HTMX)


def statuses():
    return list(Job.objects.order_by("pk").values_list("status", flat=True))


def test_a_recipe_is_simulated_once_however_it_is_typed(ann, bob, signed_in, here, monkeypatch):
    monkeypatch.setattr(results, "ESTIMATE", Effort(5, 60))
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0.05)
    anns = signed_in(ann)
    assert "load delay" in anns.get("/workshop/preview/", {"recipe": "1 2"}).text
    assert not Job.objects.exists()
    assert "first games" in words(ask(anns, "1 2"))
    thinking_queue.run_pending()
    panel = ask(signed_in(bob), "d2, d1")
    assert "Its share of wins in 5 simulated games" in words(panel)
    assert "hx-trigger" not in panel.text
    assert statuses() == ["done"]


def test_an_earlier_releases_result_is_simulated_again(ann, signed_in, here, monkeypatch):
    monkeypatch.setattr(results, "ESTIMATE", Effort(5, 60))
    anns = signed_in(ann)
    ask(anns, "1 2")
    Job.objects.update(status="done", findings=storage.dump(StrengthResults(WinRate(wins=200))))
    monkeypatch.setitem(Job.REVISIONS, Job.Kind.STRENGTH, 99)
    assert "load delay" in anns.get("/workshop/preview/", {"recipe": "1 2"}).text
    assert "first games" in words(ask(anns, "1 2"))
    thinking_queue.run_pending()
    assert "in 5 simulated games" in words(ask(anns, "1 2"))
    assert statuses() == ["done"]


@pytest.mark.parametrize(
    ("typed", "simulated"),
    [
        ("p(6) (4) +(8)", "(4) p(6) +(8)"),
        ("zp(6,4) (20/4) {zs,p}(X,2)", "(4/20) pz(4,6) {p,sz}(2,X)"),
    ],
)
def test_no_order_makes_a_new_question_or_an_invalid_recipe(typed, simulated):
    assert results.normalise(typed) == simulated
    next(simulation.simulate(simulated, 1, Effort(1, 60), StrengthResults()))


def test_a_skill_that_changes_nothing_brings_no_new_luck():
    def course(recipe):
        steps = simulation.simulate(recipe, 7, Effort(2, 60), StrengthResults())
        return [(found.record, found.position and found.position.to_act) for found, _ in steps]

    assert course("(6) (20)") == course("(6)? (20)")  # Mood acts only on a swing die


def test_the_likely_range_stays_within_100_per_cent():
    job = Job(findings=storage.dump(StrengthResults(WinRate(wins=4, losses=1))))
    figure = render_to_string("analysis/_strength_figure.html", {"report": StrengthReport(job)})
    assert "likely 36% to 98%" in figure


def test_where_slices_end_makes_no_difference():
    def run(so_far):
        return simulation.simulate("(4) (6)", 7, Effort(2, 60), so_far)

    steps = [found for found, _ in run(StrengthResults())]
    resumed = [found for found, _ in run(storage.load(storage.dump(steps[9]), StrengthResults))]
    assert [each.position for each in resumed] == [each.position for each in steps[10:]]
    assert resumed[-1].record == steps[-1].record


def test_endless_games_and_slow_recipes_are_cut_short(monkeypatch):
    monkeypatch.setattr(simulation, "MAX_GAME_MOVES", 2)
    *_, (found, _) = simulation.simulate("(4)", 1, Effort(2, 60), StrengthResults())
    assert found.record == WinRate(draws=2)
    ((found, share),) = simulation.simulate("(4)", 1, Effort(2, 60), StrengthResults(seconds=60))
    assert (found.record.games, share) == (0, 1)


def test_a_player_has_one_recipe_simulated_at_a_time(ann, signed_in, monkeypatch):
    monkeypatch.setitem(actions.LIMITS, Job.Kind.STRENGTH, RateLimit(2, HOUR))
    anns = signed_in(ann)

    def types_on_meanwhile(name, *arguments):
        ask(anns, "6")
        return StrengthResults(WinRate(wins=1)), 0.1

    ask(anns, "4")
    monkeypatch.setattr(thinking_queue, "run_in_child", types_on_meanwhile)
    run_next_slice()
    assert statuses() == ["paused", "working"]
    refused = ask(anns, "8")
    assert "You have used them all" in words(refused)
    assert "load delay" not in refused.text
    assert ask(anns, "4").context["report"].record.wins == 1
    assert statuses() == ["working", "paused"]


def test_it_works_with_no_scripts_and_no_worker(ann, signed_in):
    anns, typed = signed_in(ann), {"name": "Anvil", "recipe": "4 x"}
    page = anns.post(PANEL, typed | {"page": "/workshop/"}, follow=True)
    assert page.context["form"].initial == typed
    Job.objects.update(held_until=timezone.now() - timedelta(minutes=1))
    assert "busy or away" in words(anns.get("/workshop/", typed))
    elsewhere = anns.post(PANEL, {"recipe": "(4", "page": "//elsewhere.example/"}, follow=True)
    assert (elsewhere.request["PATH_INFO"], bool(elsewhere.context["faults"])) == (
        "/workshop/",
        True,
    )


@pytest.mark.parametrize(
    ("wins", "games", "verdict"),
    [
        (5, 10, "Too early to say"),
        (7, 10, "Perhaps on the strong side"),
        (12, 14, "Perhaps on the strong side"),
        (100, 200, "Evenly matched"),
        (116, 200, "Probably evenly matched"),
        (62, 200, "Weak"),
        (160, 200, "Very strong"),
    ],
)
def test_the_verdict_is_no_surer_than_the_margin(wins, games, verdict):
    found = StrengthResults(WinRate(wins=wins, losses=games - wins))
    assert StrengthReport(Job(findings=storage.dump(found))).verdict == verdict
