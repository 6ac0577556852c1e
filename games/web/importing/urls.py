"""Routes for staff's imports."""

from django.urls import path

from games.web.importing import views

urlpatterns = [
    path("import/", views.import_buttons, name="import_buttons"),
    path("import/art/", views.import_art, name="import_art"),
    path("import/<int:pk>/", views.upload, name="upload"),
    path("import/<int:pk>/discard/", views.discard, name="discard_upload"),
    path("import/<int:pk>/<int:item>.webp", views.picture, name="uploaded_picture"),
]
