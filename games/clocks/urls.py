from django.urls import path

from games.answering import answer
from games.clocks import actions, views

urlpatterns = [
    path("vacation/", views.vacation_page, name="vacation"),
    path("games/<int:pk>/claim/", answer, {"action": actions.claim}, "claim"),
    path("games/<int:pk>/time/", answer, {"action": actions.give_time}, "give_time"),
]
