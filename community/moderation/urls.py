"""The routes for reporting, for a player's own sanctions, and of the moderators' pages."""

from django.urls import path

from community.moderation import case_views, list_views, player_views

app_name = "moderation"

urlpatterns = [
    path("report/<slug:kind>/<int:pk>/", player_views.report, name="make_report"),
    # Under /accounts/, which a site for members leaves open: a suspended player is not signed in.
    path("accounts/moderation/", player_views.standing, name="standing"),
    path("moderation/", list_views.queue, name="queue"),
    path("moderation/handled/", list_views.handled, name="handled"),
    path("moderation/log/", list_views.log, name="log"),
    path("moderation/moderators/", list_views.moderators, name="moderators"),
    path("moderation/reports/<int:pk>/", case_views.report, name="report"),
    path("moderation/reports/<int:pk>/picture/", case_views.reported_picture, name="picture"),
    path("moderation/players/<int:pk>/", case_views.player, name="player"),
    path("moderation/sanctions/<int:pk>/", case_views.sanction, name="sanction"),
    path("moderation/content/<slug:kind>/<int:pk>/", case_views.unreported, name="unreported"),
]
