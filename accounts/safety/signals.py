"""The signals about reports and sanctions. Each is sent inside the transaction of its change."""

from django.dispatch import Signal

# `report` has joined the queue.
report_made = Signal()

# `reports` have just been handled by `staff`, who may be None. `were_acted_on` is False if they
# were only closed.
reports_handled = Signal()

# `staff` has done something to `player` in the admin. `action` is the kind of entry that it gets in
# the moderators' log. It may come with a `reason`, and with the `target_kind` and `target` of
# what it was done to.
admin_acted = Signal()

# A moderator is removing all that `player` wrote. Apps above `community` erase their part.
writing_removed = Signal()
