"""The computer player, and its evaluation of positions. Importing this loads NumPy.

The names below are its public API. See docs/developers/computer.md for how it works.
"""

from buttonmen.computer.move_evaluation import Appraisal, Estimate
from buttonmen.computer.players import PLAYERS, appraise, chance_to_win
from buttonmen.computer.pre_roll_choices import chance_before_roll

__all__ = ["PLAYERS", "Appraisal", "Estimate", "appraise", "chance_before_roll", "chance_to_win"]
