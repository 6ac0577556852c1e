"""The app's configuration."""

from django.apps import AppConfig


class LearningConfig(AppConfig):
    name = "learning"
