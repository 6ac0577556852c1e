"""Routes for the Buttonweavers endpoint and its button images."""

from django.urls import path

from api.responder import button_images, endpoint

urlpatterns = [
    # Listed for completeness: `responder_middleware` answers these paths before routing.
    *(path(each, endpoint.responder) for each in endpoint.PATHS),
    path("ui/images/button/<slug:stem>.png", button_images.button_image),
]
