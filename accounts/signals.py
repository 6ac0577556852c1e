"""What `accounts` announces. It does not know who listens."""

from django.dispatch import Signal

# `player`: their address, new or old, has just been confirmed.
address_confirmed = Signal()

# `player`: their time zone was guessed or chosen.
time_zone_changed = Signal()
