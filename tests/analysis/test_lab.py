"""The match-up lab's simulations and pages."""

import pytest

from analysis.lab import results, simulation
from analysis.lab.report import match_chance
from analysis.lab.results import LabButton, SimulationResults
from analysis.models import Job
from analysis.worker import child_process as slices
from buttonmen.specials.random_recipes import GENERATORS
from games.catalogue.workshop import create_button
from games.models import Button
from infra.jobs.thinking_queue import run_pending
from tests.support.games import button
from tests.support.page_reading import words


@pytest.fixture(autouse=True)
def _short(monkeypatch, here):
    monkeypatch.setattr(results, "SIMULATED_ROUNDS", 12)
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0.02)


def simulate(client, first, second):
    return client.post("/lab/", {"first": first.pk, "second": second.pk})


def test_results_are_labelled_and_kept_by_recipe(ann, bob, signed_in, client):
    strong, weak = button("(20) (20) (X)"), button("p(20) p(20)")
    address = simulate(signed_in(ann), weak, strong).url
    run_pending()
    page = client.get(address)
    assert [side.button.name for side in page.context["sides"]] == [weak.name, strong.name]
    assert page.context["found"].rounds == 12
    assert [size for size, _ in page.context["sides"][1].curves[0].table.rows] == [*range(4, 21)]
    assert "of simulated rounds" in words(page)
    twin = create_button(bob, "Twin", strong.recipe)
    assert "Twin v" in words(signed_in(bob).get(simulate(signed_in(bob), twin, weak).url))
    assert client.get("/lab/", {"first": weak.pk, "second": strong.pk}).url == address
    assert Job.objects.count() == 1
    Button.objects.filter(pk=twin.pk).update(recipe="(4) (6)")
    simulate(signed_in(bob), twin, weak)
    assert Job.objects.count() == 2


def test_wins_go_to_the_side_whichever_seat_it_had():
    *_, (found, _) = simulation.simulate(
        (LabButton("(1)"), LabButton("(20) (20)")), SimulationResults()
    )
    assert found.wins[0] <= 3 < 9 <= found.wins[1]


def test_a_workshop_button_is_its_owners_alone(ann, bob, signed_in):
    own = create_button(ann, "Secret weapon", "(4) (6)")
    assert "There is no such button" in words(simulate(signed_in(bob), own, button("Avis")))
    address = simulate(signed_in(ann), own, button("Avis")).url
    assert "Secret weapon" not in words(signed_in(bob).get(address))
    assert address.split("?")[0] in signed_in(ann).get("/lab/").text


@pytest.mark.parametrize("name", ["Echo", "King Arthur", "a generator"])
def test_recipes_that_are_settled_at_the_table(ann, signed_in, monkeypatch, name):
    monkeypatch.setattr(results, "SIMULATED_ROUNDS", 2)
    generator = Button.objects.filter(special=GENERATORS[0].key).first()
    first = Button.objects.filter(name=name).first() or generator
    address = simulate(signed_in(ann), first, button("Avis")).url
    run_pending()
    assert "Best sizes for Avis" in words(signed_in(ann).get(address))


def test_long_rounds_are_bounded(monkeypatch):
    monkeypatch.setattr(results, "MAX_TOTAL_MOVES", 7)
    monkeypatch.setattr(simulation, "MAX_ROUND_MOVES", 3)
    *_, (found, share) = simulation.simulate(
        (LabButton("(6) (8) (10) (20)"),) * 2, SimulationResults()
    )
    assert (found.wins, found.draws, share) == ((0, 0), 2, 1)


def test_the_odds_of_a_match():
    assert [match_chance(p) for p in (0, 0.5, 0.6, 1)] == pytest.approx([0, 0.5, 0.68256, 1])
