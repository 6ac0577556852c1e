from django.urls import path

from api.responder import art, views

urlpatterns = [
    path("api/responder", views.responder, name="responder"),
    path("api/responder.php", views.responder),
    path("ui/images/button/<slug:stem>.png", art.picture),
]
