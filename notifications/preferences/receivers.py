"""Connects the account signals that affect a player's notification preferences and devices."""

from django.contrib.auth.signals import user_logged_out

from accounts.signals import address_confirmed, sessions_ended, time_zone_changed
from notifications.preferences import actions, push_devices


def connect() -> None:
    address_confirmed.connect(actions.resume_mail)
    time_zone_changed.connect(actions.send_preferences_changed)
    sessions_ended.connect(push_devices.forget_every_device)
    user_logged_out.connect(push_devices.forget_this_device)
