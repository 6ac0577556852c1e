"""The rules of Button Men, with no database, clock or hidden randomness.

The names below are the library's public surface. Everything else may move.
"""

from buttonmen.actions import Action, Attack, Choose, Decline, Focus, Pass, Surrender
from buttonmen.chance import Chance, RandomChance, Tape
from buttonmen.dice import Die
from buttonmen.errors import IllegalMove, RecipeError
from buttonmen.game import Outcome, apply, legal_actions, start
from buttonmen.narration import narrate
from buttonmen.position import Button, Phase, Position, Rules
from buttonmen.questions import score
from buttonmen.recipes import parse_recipe

__all__ = [
    "Action",
    "Attack",
    "Button",
    "Chance",
    "Choose",
    "Decline",
    "Die",
    "Focus",
    "IllegalMove",
    "Outcome",
    "Pass",
    "Phase",
    "Position",
    "RandomChance",
    "RecipeError",
    "Rules",
    "Surrender",
    "Tape",
    "apply",
    "legal_actions",
    "narrate",
    "parse_recipe",
    "score",
    "start",
]
