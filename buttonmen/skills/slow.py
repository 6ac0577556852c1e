"""The Slow die skill."""

from buttonmen.skill_definition import Skill

SLOW = Skill("w", "Slow", "Ignored for initiative.", counts_for_initiative=False)
