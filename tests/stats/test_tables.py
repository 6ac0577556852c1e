"""Sorting, escaping and downloading tables, and the intervals of win rates."""

import csv
import io

import pytest
from django.http import QueryDict

from stats.charts import Scale
from stats.tables import Column, Table, csv_downloads
from stats.win_rate import WinRate

COLUMNS = [Column("name", "Name", text=True), Column("score", "Score")]


def table(*rows, **options):
    rows = [{"name": name, "score": score} for name, score in rows]
    return Table("scores", "Scores", COLUMNS, rows, **options)


def downloaded(table):
    content = csv_downloads.csv_response(table, QueryDict()).content
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))[1:]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\r=1"])
def test_a_name_like_a_formula_stays_text_and_a_negative_number_a_number(name):
    assert downloaded(table((name, -3))) == [[f"'{name}", "-3"]]


def test_a_download_is_bounded(monkeypatch):
    monkeypatch.setattr(csv_downloads, "MAX_CSV_ROWS", 1)
    assert downloaded(table(('Zoë, "Z"', None), ("Al", 1))) == [['Zoë, "Z"', ""]]


@pytest.mark.parametrize(
    ("sort", "order"), [("name", "aBc"), ("score", "caB"), ("-score", "acB"), ("junk", "aBc")]
)
def test_sorting_ignores_case_and_leaves_blanks_last(sort, order):
    scores = table(("c", 1), ("B", None), ("a", 2), sort="name")
    query = QueryDict(f"sort={sort}")
    assert "".join(row["name"] for row in scores.page(query)) == order
    assert bool(scores.sort_error(query)) == (sort == "junk")


def test_markup_in_a_cell_stays_text():
    scores = table(("<b>", 1))
    assert "&lt;b&gt;" in scores.body(scores.page(QueryDict()))


@pytest.mark.parametrize(
    ("rate", "interval"), [(WinRate(81, 263), (0.2553, 0.3662)), (WinRate(0, 20), (0, 0.1611))]
)
def test_intervals_match_newcombes_worked_examples(rate, interval):
    assert rate.interval == pytest.approx(interval, abs=1e-4)


def test_an_axis_ends_on_round_numbers_even_for_a_flat_line():
    assert Scale.around([1480, 1655]).ticks == [1450, 1500, 1550, 1600, 1650, 1700]
    assert 0 <= Scale.around([1500]).place(1500) <= 100
