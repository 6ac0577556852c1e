from notifications.models.notices import Mail, Notice
from notifications.models.preferences import Delivery, Preferences
from notifications.models.push import Device, PushKey

__all__ = ["Delivery", "Device", "Mail", "Notice", "Preferences", "PushKey"]
