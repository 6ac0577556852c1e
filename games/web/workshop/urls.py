"""Routes for making workshop buttons, sharing them and playing shared ones."""

from django.urls import path

from games.web.workshop import sharing_views, views

urlpatterns = [
    path("workshop/", views.workshop, name="workshop"),
    path("workshop/preview/", views.preview, name="workshop_preview"),
    path("workshop/<slug:slug>/edit/", views.workshop, name="workshop_edit"),
    path("workshop/<slug:slug>/delete/", views.delete, name="workshop_delete"),
    path("workshop/<slug:slug>/share/", sharing_views.share, name="workshop_share"),
    path("shared/", sharing_views.public_list, name="shared_buttons"),
    path("shared/<slug:key>/", sharing_views.link, name="button_link"),
    path("buttons/<slug:slug>/play/", sharing_views.play_computer, name="button_play"),
    path("buttons/<slug:slug>/drop/", sharing_views.drop, name="button_drop"),
]
