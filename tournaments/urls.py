"""Routes for the tournament pages and their actions."""

from django.urls import path

from tournaments import actions
from tournaments.web import action_views, thread_view, views

app_name = "tournaments"

_ACTION_HANDLERS: dict[str, action_views.ActionHandler] = {
    "enter": action_views.enter,
    "decline": action_views.simple_handler(actions.decline),
    "leave": action_views.simple_handler(actions.leave),
    "withdraw": action_views.simple_handler(actions.withdraw),
    "invite": action_views.invite,
    "start": action_views.start,
    "remove": action_views.remove,
    "cancel": action_views.cancel,
}

urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("<int:pk>/", views.event, name="event"),
    path("<int:pk>/buttons/", views.line_up, name="line_up"),
    path("<int:pk>/buttons/search/", views.button_search, name="button_search"),
    path("<int:pk>/post/", thread_view.post, name="post"),
    *(
        path(f"<int:pk>/{name}/", action_views.run_action, {"handler": handler}, name)
        for name, handler in _ACTION_HANDLERS.items()
    ),
]
