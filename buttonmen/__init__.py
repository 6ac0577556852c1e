"""The rules of Button Men, with no database, clock or hidden randomness.

The names below are the library's public API. Everything else may move.
"""

from buttonmen import storage
from buttonmen.actions import (
    Action,
    Answer,
    Attack,
    Auxiliary,
    BringIn,
    Choose,
    Decline,
    Focus,
    Pass,
    Regain,
    Reroll,
    Reserve,
    Resign,
    SendIn,
    Surrender,
    TagIn,
    TakeChance,
    Teleport,
)
from buttonmen.catalogue import find as find_button
from buttonmen.dice import Die
from buttonmen.die_properties import score
from buttonmen.errors import IllegalMove, RecipeError, UnfinishedAttack
from buttonmen.game import Outcome, apply, finish_attack, legal_actions, legal_attacks, start
from buttonmen.narration import narrate
from buttonmen.phases.asking import open_questions
from buttonmen.position import Button, Phase, Position, Rules
from buttonmen.questions import Question
from buttonmen.random_play import random_action
from buttonmen.randomness import Chance, RandomChance, Tape
from buttonmen.recipes import parse_recipe
from buttonmen.simulation import simulate

__all__ = [
    "Action",
    "Answer",
    "Attack",
    "Auxiliary",
    "BringIn",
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
    "Question",
    "RandomChance",
    "RecipeError",
    "Regain",
    "Reroll",
    "Reserve",
    "Resign",
    "Rules",
    "SendIn",
    "Surrender",
    "TagIn",
    "TakeChance",
    "Tape",
    "Teleport",
    "UnfinishedAttack",
    "apply",
    "find_button",
    "finish_attack",
    "legal_actions",
    "legal_attacks",
    "narrate",
    "open_questions",
    "parse_recipe",
    "random_action",
    "score",
    "simulate",
    "start",
    "storage",
]
