"""The routes under /puzzles/."""

from datetime import date

from django.urls import path, register_converter

from learning.puzzles import mistake_views, puzzle_views, views


class DayConverter:
    regex = "[0-9]{4}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date) -> str:
        return str(value)


register_converter(DayConverter, "day")

app_name = "puzzles"

urlpatterns = [
    path("", views.index, name="index"),
    path("daily/", views.todays, name="daily"),
    path("daily/<day:day>/", puzzle_views.daily_puzzle, name="day"),
    path("next/", views.next_puzzle, name="next"),
    path("themes/<slug:theme>/", views.next_puzzle, name="theme"),
    path("mistakes/", mistake_views.mistakes, name="mistakes"),
    path("mistakes/<int:pk>/", mistake_views.mistakes, name="mistakes_in_game"),
    path("mistakes/next/", mistake_views.next_mistake, name="next_mistake"),
    path("<slug:key>/", puzzle_views.puzzle, name="puzzle"),
]
