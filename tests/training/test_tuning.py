"""The aid that estimates win rates and suggests sizes: `python -m training.tuning`."""

from statistics import fmean, stdev

import pytest

from buttonmen import Button, parse_recipe
from buttonmen.balance import Matchup, legal_buttons
from training.tuning.__main__ import main
from training.tuning.estimates import Game, estimates, guess
from training.tuning.luck import play
from training.tuning.suggestions import suggestions


def test_luck_averages_zero_and_explains_most_of_a_result():
    buttons = Button("Ann", "(6) (10)"), Button("Bob", "t(6) (10)")
    games = [play(Matchup(buttons, seed % 2, seed)) for seed in range(24)]
    results, luck = zip(*games, strict=True)
    assert abs(fmean(luck)) < 3 * stdev(luck) / len(games) ** 0.5
    assert stdev(result - luck for result, luck in games) < 0.8 * stdev(results)


def test_games_settle_an_estimate_and_carry_over_to_the_next_version():
    old, new = Button("Ann", "(4) (8) (12) (20)"), Button("Ann", "(4) (8) (10) (20)")
    games = [Game(old, opponent.name, 1, 0.25) for opponent in legal_buttons()[:200]]
    played, changed, other = estimates([old, new, Button("Bob", new.recipe)], games)
    assert played.rate == pytest.approx(0.75, abs=0.01)
    assert (played.games, changed.games) == (200, 0)
    assert played.error < changed.error < other.error


def test_a_suggestion_keeps_the_skills_and_moves_the_right_way():
    button = Button("Ann", "(4) s(8) z(12,12)")
    found = suggestions(button, 0.6)
    assert len(found) == 3
    for recipe, expected in found:
        assert [die.skills for die in parse_recipe(recipe)] == ["", "s", "z"]
        assert guess(Button("Ann", recipe)) < guess(button)
        assert expected < 0.6


def test_a_second_run_adds_new_games_to_the_cache(tmp_path, capsys):
    fighters, cache = tmp_path / "set.toml", tmp_path / "cache.jsonl"
    fighters.write_text('[[buttons]]\nname = "Ann"\nrecipe = "(4) (6)"\n')
    for _ in range(2):
        main([str(fighters), "--games", "1", "--cache", str(cache), "--all"])
    assert len(set(cache.read_text().splitlines())) == 2
    assert ", 2 games" in capsys.readouterr().out
