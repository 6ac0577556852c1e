"""Under libfaketime 0.9.10, `time.sleep` fails with EINVAL unless monotonic time is faked too."""

import select
import time

time.sleep = lambda seconds: select.select([], [], [], seconds)
