"""How rated games change players' ratings."""

import random
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise

import pytest
from openskill.models import PlackettLuce

from buttonmen.formats import FORMATS
from stats.counting import ratings
from stats.models import PlayerMonth, Rating
from tests.support.made_up_results import finished

NEW_YEAR = datetime(2025, 1, 1, tzinfo=UTC)


def test_an_upset_moves_ratings_more_than_an_expected_win():
    def gain(mu, opposing_mu):
        winner, loser = Rating(mu=mu, sigma=3), Rating(mu=opposing_mu, sigma=3)
        ratings.update_ratings([[loser], [winner]], ["lost", "won"], NEW_YEAR)
        return winner.mu - mu

    assert gain(20, 30) > gain(30, 20) > 0


def test_a_draw_between_equals_moves_neither(ann, bob):
    finished([ann, bob], outcome="drawn")
    assert set(Rating.objects.values_list("rating", "games", "draws")) == {(Rating.FIRST, 1, 1)}


def test_duels_and_team_play_are_rated_apart(ann, bob, cy, make_player):
    finished([ann, bob])
    finished([bob, ann, cy, make_player("Di")], ["Avis"] * 4, format="tag-team")
    rating = dict(ann.ratings.values_list("pool", "rating"))
    assert rating["team"] < Rating.FIRST < rating["duel"]


def test_a_rating_is_provisional_until_its_tenth_game(ann, bob):
    for _ in range(9):
        finished([ann, bob])
    assert ann.ratings.get().provisional
    finished([ann, bob])
    assert not ann.ratings.get().provisional


def test_each_month_keeps_its_own_change_in_rating(ann, bob):
    finished([ann, bob], when=NEW_YEAR - timedelta(seconds=1))
    finished([ann, bob], outcome="lost", when=NEW_YEAR)
    (_, high), (_, low) = ann.ratings.get().points
    assert set(PlayerMonth.objects.filter(player=ann).values_list("month", "change")) == {
        (date(2024, 12, 1), high - Rating.FIRST),
        (date(2025, 1, 1), low - high),
    }


def test_a_long_history_stays_short_even_and_up_to_date():
    own, other = ratings.new_rating(1, "duel"), ratings.new_rating(2, "duel")
    for game in range(1, 1100):
        ratings.update_ratings([[own], [other]], ["won", "lost"], NEW_YEAR + timedelta(days=game))
        games = [point[0] for point in own.history]
        assert min(game, 64) <= len(games) <= ratings.MAX_HISTORY_POINTS
        assert len({later - earlier for earlier, later in pairwise([0, *games[:-1]])}) <= 1
    assert own.points[-1] == (NEW_YEAR + timedelta(days=1099), own.rating)


def any_team(luck, size):
    return [Rating(mu=luck.uniform(0, 50), sigma=luck.uniform(0.5, 8.4)) for _ in range(size)]


@pytest.mark.parametrize("format", FORMATS)
def test_nobody_gains_by_losing_or_loses_by_winning(format):
    luck = random.Random(format)
    for _ in range(500):
        seats = luck.choice(list(FORMATS[format].seatings))
        sizes = [1] * seats if format == "chaos" else [seats // 2] * 2
        teams = [any_team(luck, size) for size in sizes]
        # A win, or a draw that those who had left the table have lost.
        drawn = luck.choice([0, luck.randint(2, len(teams))])
        outcomes = (["drawn"] * drawn or ["won"]) + ["lost"] * (len(teams) - max(drawn, 1))
        luck.shuffle(outcomes)
        before = [[each.mu for each in team] for team in teams]
        ratings.update_ratings(teams, outcomes, NEW_YEAR)
        for team, was, outcome in zip(teams, before, outcomes, strict=True):
            rose = {each.mu > mu for each, mu in zip(team, was, strict=True)}
            assert outcome == "drawn" or rose == {outcome == "won"}, (before, outcomes)


def test_equal_losers_of_chaos_share_what_the_winner_gains():
    players = [ratings.new_rating(number, "team") for number in range(4)]
    ratings.update_ratings([[each] for each in players], ["lost", "won", "lost", "lost"], NEW_YEAR)
    assert [each.rating for each in players] == [1472, 1584, 1472, 1472]


def test_two_sides_are_rated_as_openskill_rates_them():
    luck, model = random.Random(0), PlackettLuce()
    results = [(["won", "lost"], [1, 2]), (["lost", "won"], [2, 1]), (["drawn"] * 2, [1, 1])]
    for _ in range(200):
        size, (outcomes, ranks) = luck.randint(1, 4), luck.choice(results)
        teams = [any_team(luck, size), any_team(luck, size)]
        theirs = model.rate([[model.rating(r.mu, r.sigma) for r in team] for team in teams], ranks)
        ratings.update_ratings(teams, outcomes, NEW_YEAR)
        assert skills(teams) == pytest.approx(skills(theirs))


def skills(teams):
    return [figure for team in teams for each in team for figure in (each.mu, each.sigma)]
