"""Routes for the catalogue's buttons, sets and skills."""

from django.urls import path

from games.web.browse import badge_pictures, views

urlpatterns = [
    path("buttons/", views.search, name="buttons"),
    path("buttons/<slug:slug>/", views.button, name="button"),
    path("buttons/<slug:slug>/star/", views.star, name="star"),
    path("buttons/<slug:slug>/<slug:digest>.webp", views.illustration, name="illustration"),
    path("badges/<int:pk>/<slug:digest>.webp", badge_pictures.picture, name="badge_picture"),
    path("sets/", views.button_sets, name="button_sets"),
    path("sets/<slug:slug>/", views.button_set, name="button_set"),
    path("skills/<slug:slug>/", views.skill, name="skill"),
]
