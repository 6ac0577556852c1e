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


@register.inclusion_tag("stats/kit/table.html", takes_context=True)
def table(context: template.RequestContext, table: Table) -> dict[str, Any]:
    query = context.request.GET
    page = table.page(query)
    return {
        "table": table,
        "complaint": table.complaint(query),
        "headings": list(table.headings(query)),
        "page": page,
        "body": table.body(page),
        "previous": page.has_previous() and table.address(query, page=page.number - 1),
        "next": page.has_next() and table.address(query, page=page.number + 1),
        "csv": table.csv_address(query, context.get("bad_filters") or ()),
        "most_csv_rows": MAX_CSV_ROWS,
    }


@register.inclusion_tag("stats/kit/chart.html", takes_context=True)
def chart(context: template.RequestContext, chart: Chart) -> dict[str, Any]:
    turned = any(f"{chart.table.prefix}{key}" in context.request.GET for key in ("sort", "page"))
    return {
        "chart": chart,
        "open": bool(chart.table.prefix) and turned,
        "bad_filters": context.get("bad_filters"),
    }
