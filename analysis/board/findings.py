"""What is stored of a position's analysis."""

from analysis.odds import Odds
from buttonmen import Action

Findings = list[tuple[Action, Odds]]  # the best first, with the mover's chance
