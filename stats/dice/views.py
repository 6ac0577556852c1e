"""The public page on the fairness of the dice."""

from math import sqrt
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from stats.charts import Histogram
from stats.dice.fairness import FaceCounts, Verdict
from stats.models import FaceTotal
from stats.tables import Column, Table, render_page_or_csv
from stats.win_rate import Z_95


@require_safe
def dice(request: HttpRequest) -> HttpResponse:
    """Show the verdict for every size of die, and a histogram for one."""
    sizes = _face_counts_by_size()
    tested = sum(each.p_value is not None for each in sizes)
    context: dict[str, Any] = {
        "section": "dice",
        "sizes": _sizes_table(sizes, tested),
        "rolls": sum(each.rolls for each in sizes),
        "tested": tested,
        "suspects": [f"d{each.sides}" for each in sizes if each.verdict(tested) is Verdict.SUSPECT],
    }
    if sizes:
        context |= _chosen_size_context(sizes, request.GET.get("size", ""), tested)
    return render_page_or_csv(request, "stats/dice/dice.html", context, {"size": ["face-counts"]})


def _face_counts_by_size() -> list[FaceCounts]:
    counts: dict[int, list[int]] = {}
    for size, face, rolls in FaceTotal.objects.values_list("size", "face", "rolls"):
        counts.setdefault(size, [0] * size)[face - 1] = rolls
    return [FaceCounts(counts[size]) for size in sorted(counts)]


def _chosen_size_context(sizes: list[FaceCounts], asked: str, tested: int) -> dict[str, Any]:
    """Return the template context for the size of die asked for, or else the most rolled."""
    named = {str(each.sides): each for each in sizes}.get(asked.lower().removeprefix("d"))
    chosen = named or max(sizes, key=lambda each: each.rolls)
    unknown = f"No die of size “{asked[:20]}” has been rolled."
    return {
        "chosen": chosen,
        "filter_errors": {"size": [unknown]} if asked and not named else {},
        "verdict": chosen.verdict(tested),
        "how_often": _format_p_value(chosen.p_value or 0),
        "faces": _faces_histogram(chosen),
    }


def _format_p_value(p_value: float) -> str:
    if p_value < 0.0001:
        return "under 0.01%"
    return f"{p_value:.2%}" if p_value < 0.01 else f"{p_value:.0%}"


def _sizes_table(sizes: list[FaceCounts], tested: int) -> Table:
    columns = [
        Column("sides", "Die", show="d{}".format, text=True, link=lambda row: f"?size={row.sides}"),
        Column("rolls", "Rolls"),
        Column("average", "Average", show="{:.2f}".format, wide=True),
        Column("fair_average", "If fair", show="{:.2f}".format, wide=True),
        Column("p_value", "By luck", show=_format_p_value),
        Column("verdict", "Verdict", lambda row: row.verdict(tested), text=True),
    ]
    return Table("sizes", "Every size of die", columns, sizes, sort="sides")


def _faces_histogram(rolled: FaceCounts) -> Histogram:
    even = 1 / rolled.sides
    shares = [count / rolled.rolls for count in rolled.counts]
    rows = [
        {"face": face, "rolls": count, "expected": rolled.rolls * even, "share": share}
        for face, (count, share) in enumerate(zip(rolled.counts, shares, strict=True), 1)
    ]
    columns = [
        Column("face", "Face", text=True),
        Column("rolls", "Rolls"),
        Column("expected", "If even", show="{:,.1f}".format),
        Column("share", "Share", show="{:.2%}".format),
    ]
    table = Table("face-counts", f"Faces of the d{rolled.sides}", columns, rows, prefix="faces-")
    return Histogram(table, shares, even, margin=Z_95 * sqrt(even * (1 - even) / rolled.rolls))
