import pytest

from buttonmen import parse_recipe
from games.models import Button, Game
from matchmaking import fair_buttons
from matchmaking.fair_buttons import choose_buttons
from matchmaking.recipe_likeness import are_alike
from stats.models import Strength
from tests.support.games import button, duel


def allow_only(*names):
    Button.objects.exclude(name__in=names).update(in_random_draws=False)


def names_dealt(players, times=20):
    return {frozenset(each.name for each in choose_buttons(players)) for _ in range(times)}


@pytest.mark.parametrize(
    ("recipe", "is_alike"),
    [
        ("(X) p(20) (8) (6)", True),
        ("(6) (10) p(16) (X)", True),
        ("(8) (10) p(20) (X)", False),
        ("(2) (20) p(20) (X)", False),
        ("(6) (8) (20) (X)", False),
        ("p(6) (8) (20) (X)", False),
        ("(6) (8) p(20) (12)", False),
        ("(6) (4,4) p(20) (X)", False),
        ("(6) (8) p(20) (X) (X)", False),
    ],
)
def test_recipes_are_alike_with_the_same_skills_on_dice_of_like_sizes(recipe, is_alike):
    assert are_alike("(6) (8) p(20) (X)", recipe) is is_alike


def test_a_newcomer_gets_varied_legal_buttons_with_no_skills(ann, bob):
    pairs = [choose_buttons([ann, bob]) for _ in range(30)]
    for one, other in pairs:
        assert one != other
        assert are_alike(one.recipe, other.recipe)
    dealt = {each for pair in pairs for each in pair}
    assert len(dealt) > 15
    assert all(each.tournament_legal and each.is_playable and not each.special for each in dealt)
    assert not any(die.skills for each in dealt for die in parse_recipe(each.recipe))


def test_skills_come_once_both_have_played_enough(ann, bob, cy, monkeypatch):
    monkeypatch.setattr(fair_buttons, "NEWCOMER_GAMES", 1)
    duel(ann, bob)
    Game.objects.update(status=Game.Status.FINISHED)

    def has_skills(players):
        return any(choose_buttons(players)[0].skill_names != "||" for _ in range(40))

    assert has_skills([ann, bob])
    assert not has_skills([ann, cy])


def test_buttons_from_recent_games_are_avoided_while_there_are_others(ann, bob, cy):
    allow_only("Niles", "Hannah", "Kith")
    duel(ann, cy, ("Hannah", "Avis"))
    assert names_dealt([ann, bob]) == {frozenset({"Niles", "Kith"})}
    allow_only("Niles", "Hannah")
    assert names_dealt([ann, bob]) == {frozenset({"Niles", "Hannah"})}


@pytest.mark.parametrize(("games", "is_dealt"), [(49, True), (50, False)])
def test_a_pair_that_has_proved_uneven_here_is_not_dealt(ann, bob, games, is_dealt):
    allow_only("Niles", "Hannah", "Kith")
    for name, strength in [("Niles", 0.3), ("Hannah", -0.3)]:
        Strength.objects.create(button=button(name), strength=strength, games=games)
    assert (frozenset({"Niles", "Hannah"}) in names_dealt([ann, bob], 50)) is is_dealt


def test_with_no_fair_pair_both_get_the_same_button(ann, bob):
    allow_only("Avis", "Hammer")
    assert names_dealt([ann, bob]) <= {frozenset({"Avis"}), frozenset({"Hammer"})}
