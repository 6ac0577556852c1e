"""The Maximum die skill."""

from buttonmen.skill_definition import Skill

MAXIMUM = Skill(
    "M",
    "Maximum",
    "Always rolls its highest number.",
    notes=("Focus or Fire can turn it down until its next roll.",),
    also_called="Loaded",
)
