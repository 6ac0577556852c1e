"""Charts, which `{% chart name %}` draws as SVG, each above the table of its data.

Horizontal positions are percentages, so a chart fits any width while its text keeps its size.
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
