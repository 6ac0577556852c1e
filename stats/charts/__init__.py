"""Charts, drawn as SVG by `{% chart name %}`, each above the table that it was drawn from.

Places across a chart are percentages, so it fits any width while its words keep their size.
"""

from stats.charts.bars import Bars, rate_bars
from stats.charts.heat_map import HeatMap
from stats.charts.histogram import Histogram
from stats.charts.line import Line, Point
from stats.charts.scale import Scale

Chart = Line | Bars | HeatMap | Histogram

__all__ = ["Bars", "Chart", "HeatMap", "Histogram", "Line", "Point", "Scale", "rate_bars"]
