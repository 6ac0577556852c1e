from django.urls import path

from api.responder import button_images, views

urlpatterns = [
    # Listed so that they can be found, though `answer_at_once` gets to them first.
    *(path(each, views.responder) for each in views.PATHS),
    path("ui/images/button/<slug:stem>.png", button_images.button_image),
]
