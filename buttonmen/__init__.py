"""The rules of Button Men, with no database, clock or hidden randomness.

The names below are the library's public surface. Everything else may move.
"""

from buttonmen.actions import (
    Action,
    Attack,
    Auxiliary,
    Choose,
    Decline,
    Focus,
    Pass,
    Reserve,
    Surrender,
    TakeChance,
    Teleport,
)
from buttonmen.chance import Chance, RandomChance, Tape
from buttonmen.dice import Die
from buttonmen.errors import IllegalMove, RecipeError, UnfinishedAttack
from buttonmen.game import Outcome, apply, legal_actions, start
from buttonmen.narration import narrate
from buttonmen.position import Button, Phase, Position, Rules
from buttonmen.questions import score
from buttonmen.recipes import parse_recipe

__all__ = [
    "Action",
    "Attack",
    "Auxiliary",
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
    "Reserve",
    "Rules",
    "Surrender",
    "TakeChance",
    "Tape",
    "Teleport",
    "UnfinishedAttack",
    "apply",
    "legal_actions",
    "narrate",
    "parse_recipe",
    "score",
    "start",
]
