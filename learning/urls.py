"""The routes under /learn/."""

from django.urls import path

from learning import index_page
from learning.campaign import views as campaign_views
from learning.lessons import views as lesson_views

app_name = "learning"

urlpatterns = [
    path("", index_page.index, name="index"),
    path("lessons/<slug:slug>/", lesson_views.step, name="lesson"),
    path("lessons/<slug:slug>/<int:number>/", lesson_views.step, name="lesson_step"),
    path("campaign/", campaign_views.campaign, name="campaign"),
    path("campaign/<slug:slug>/", campaign_views.fight, name="fight"),
]
