"""Charts, drawn as SVG by `{% chart name %}`, each above the table that it was drawn from.

Places across a chart are percentages, so it fits any width while its words keep their size.
"""

from stats.charts.bars import BarChart, rate_bar_chart
from stats.charts.heat_map import HeatMap
from stats.charts.histogram import Histogram
from stats.charts.line import LineChart, Point
from stats.charts.scale import Scale

Chart = LineChart | BarChart | HeatMap | Histogram

__all__ = [
    "BarChart",
    "Chart",
    "HeatMap",
    "Histogram",
    "LineChart",
    "Point",
    "Scale",
    "rate_bar_chart",
]
