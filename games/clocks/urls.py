from django.urls import path

from games.clocks import actions, views

urlpatterns = [
    path("vacation/", views.vacation_page, name="vacation"),
    path("games/<int:pk>/claim/", views.past_deadline, {"action": actions.claim}, "claim"),
    path("games/<int:pk>/time/", views.past_deadline, {"action": actions.give_time}, "give_time"),
]
