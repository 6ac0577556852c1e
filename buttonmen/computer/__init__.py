"""The computer player, and its evaluation of positions. Importing this loads NumPy.

The names below are its public API. See docs/developers/computer.md for how it works.
"""

from buttonmen.computer.move_evaluation import Appraisal, Estimate
from buttonmen.computer.players import PLAYERS, appraise, chance_to_win

__all__ = ["PLAYERS", "Appraisal", "Estimate", "appraise", "chance_to_win"]
