from django.urls import path

from tournaments import actions
from tournaments.pages import deeds, views

app_name = "tournaments"

_DEEDS: dict[str, deeds.Deed] = {
    "enter": deeds.enter,
    "decline": deeds.plain(actions.decline),
    "leave": deeds.plain(actions.leave),
    "withdraw": deeds.plain(actions.withdraw),
    "invite": deeds.invite,
    "start": deeds.start,
    "remove": deeds.remove,
    "cancel": deeds.cancel,
}

urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("<int:pk>/", views.event, name="event"),
    path("<int:pk>/buttons/", views.line_up, name="line_up"),
    *(path(f"<int:pk>/{name}/", deeds.do, {"deed": deed}, name) for name, deed in _DEEDS.items()),
]
