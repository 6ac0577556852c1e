"""The `{% table %}` and `{% chart %}` tags, and filters for their figures."""

from typing import Any

from django import template

from stats.charts import Chart
from stats.tables import Table
from stats.tables.columns import format_value
from stats.tables.csv_downloads import MAX_CSV_ROWS
from stats.win_rate import percent

register = template.Library()
register.filter("percent", percent)
register.filter("plain", format_value)


@register.inclusion_tag("stats/components/table.html", takes_context=True)
def table(context: template.RequestContext, table: Table) -> dict[str, Any]:
    """Render the page of a table that the URL asks for."""
    query = context.request.GET
    page = table.page(query)
    return {
        "table": table,
        "sort_error": table.sort_error(query),
        "headings": list(table.headings(query)),
        "page": page,
        "body": table.body(page),
        "previous": page.has_previous() and table.url(query, page=page.number - 1),
        "next": page.has_next() and table.url(query, page=page.number + 1),
        "csv": table.csv_url(query, context.get("bad_filters") or ()),
        "max_csv_rows": MAX_CSV_ROWS,
    }


@register.inclusion_tag("stats/components/chart.html", takes_context=True)
def chart(context: template.RequestContext, chart: Chart) -> dict[str, Any]:
    """Render a chart above its table, which starts open if the reader has sorted or paged it."""
    is_sorted_or_paged = any(
        f"{chart.table.prefix}{key}" in context.request.GET for key in ("sort", "page")
    )
    return {
        "chart": chart,
        "open": bool(chart.table.prefix) and is_sorted_or_paged,
        "bad_filters": context.get("bad_filters"),
    }
