"""Routes for the Buttonweavers endpoint and its button images."""

from django.urls import path

from api.responder import button_images, views

urlpatterns = [
    # Listed for completeness: `responder_middleware` answers these paths before routing.
    *(path(each, views.responder) for each in views.PATHS),
    path("ui/images/button/<slug:stem>.png", button_images.button_image),
]
