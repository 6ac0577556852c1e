"""The chi-squared test of the dice, and its page."""

import pytest

from stats.dice.fairness import FaceCounts, Verdict, chi_squared_tail
from tests.support.made_up_results import finished
from tests.support.page_reading import words


@pytest.mark.parametrize(
    ("statistic", "freedom", "tail"),
    [(3.841, 1, 0.05), (9.210, 2, 0.01), (11.070, 5, 0.05), (43.820, 19, 0.001), (0, 3, 1)],
)
def test_tails_match_the_printed_tables(statistic, freedom, tail):
    assert chi_squared_tail(statistic, freedom) == pytest.approx(tail, rel=1e-3)


def test_one_odd_size_among_many_is_put_down_to_luck():
    odd = FaceCounts([65, 35])  # a fair coin does this 3 times in 1,000
    assert odd.verdict(sizes_tested=1) is Verdict.SUSPECT
    assert odd.verdict(sizes_tested=20) is Verdict.UNEVEN


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ([19, 0, 0, 0], "It is too soon to say."),
        ([24, 26, 25, 25], "They look fair. In 100 rolls"),
        ([70, 30, 0, 0], "Something looks wrong. The d4"),
    ],
)
def test_the_page_gives_its_verdict_in_plain_words(ann, bob, client, faces, said):
    finished([ann, bob], rolls={4: faces})
    page = words(client.get("/stats/dice/?size=7"))
    assert said in page
    assert "No die of size “7” has been rolled." in page
