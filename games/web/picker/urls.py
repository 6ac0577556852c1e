"""Routes for the searches that forms make as they are typed in."""

from django.urls import path

from games.web.picker import search_views

urlpatterns = [
    path("search/buttons/", search_views.button_search, name="button_search"),
    path("search/button-names/", search_views.button_names, name="button_names"),
    path("search/set-names/", search_views.set_names, name="set_names"),
]
