"""The template tag with which other pages show somebody's progress at puzzles."""

from django import template
from django.http import HttpRequest

from learning.puzzles.progress import Progress

register = template.Library()


@register.simple_tag
def puzzle_progress(request: HttpRequest) -> Progress:
    return Progress(request)
