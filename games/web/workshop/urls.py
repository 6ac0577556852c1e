"""Routes for creating, previewing, editing and deleting workshop buttons."""

from django.urls import path

from games.web.workshop import views

urlpatterns = [
    path("workshop/", views.workshop, name="workshop"),
    path("workshop/preview/", views.preview, name="workshop_preview"),
    path("workshop/<slug:slug>/edit/", views.workshop, name="workshop_edit"),
    path("workshop/<slug:slug>/delete/", views.delete, name="workshop_delete"),
]
