"""The routes of `community.previews`."""

from django.contrib.sitemaps import views as sitemap_views
from django.urls import path
from django.views.decorators.http import require_safe

from community.previews import picture_views, sitemaps

app_name = "previews"

urlpatterns = [
    path("previews/site.png", picture_views.site, name="site"),
    path("previews/buttons/<slug:slug>.png", picture_views.button, name="button"),
    path("previews/games/<int:pk>.png", picture_views.game, name="game"),
    path("previews/challenges/<slug:key>.png", picture_views.challenge, name="challenge"),
    path("robots.txt", sitemaps.robots),
    path(
        "sitemap.xml",
        require_safe(sitemap_views.index),
        {"sitemaps": sitemaps.SECTIONS, "sitemap_url_name": "previews:sitemap_section"},
    ),
    path(
        "sitemap-<slug:section>.xml",
        require_safe(sitemap_views.sitemap),
        {"sitemaps": sitemaps.SECTIONS},
        name="sitemap_section",
    ),
]
