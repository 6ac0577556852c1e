"""Tables that are described once, and both shown as sortable, paged HTML and downloaded as CSV.

A view puts its tables and charts in the context and returns `render_page_or_csv(...)`. Its template
says `{% table name %}`. The URL holds the rest: `?sort=-games&page=2`, or `?csv=name` to download.
"""

from stats.tables.columns import Column
from stats.tables.csv_downloads import render_page_or_csv
from stats.tables.table import Table
from stats.tables.win_rate_columns import rate_columns

__all__ = ["Column", "Table", "rate_columns", "render_page_or_csv"]
