"""The tables of the lessons and the campaign."""

from learning.models.campaign_fights import CampaignFight
from learning.models.lesson_progress import FinishedLesson

__all__ = ["CampaignFight", "FinishedLesson"]
