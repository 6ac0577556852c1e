"""Replaces `time.sleep` in processes that run under libfaketime.

Under libfaketime 0.9.10 it fails with EINVAL unless monotonic time is faked too.
"""

import select
import time

time.sleep = lambda seconds: select.select([], [], [], seconds)
