"""The routes under /learn/."""

from django.urls import path

from learning import index_page

app_name = "learning"

urlpatterns = [
    path("", index_page.index, name="index"),
]
