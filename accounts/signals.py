"""What `accounts` announces. It does not know who listens."""

from django.dispatch import Signal

# `player`: they have a new address and it can be mailed, or have just confirmed their old one.
address_accepted = Signal()

# `player`: their time zone was guessed or chosen.
time_zone_changed = Signal()
