"""The signals that `notifications` sends when preferences change or mail resumes."""

from django.dispatch import Signal

# `player`: their preferences or their time zone changed, so waiting notices may be due at another
# time. Sent inside the transaction that makes the change.
preferences_changed = Signal()

# `player`: their address has been confirmed, or is to be tried again after a refusal.
mail_resumed = Signal()
