"""Two ways in for programs: `v1` is our own API, and `responder` speaks Buttonweavers' protocol.

Both are thin. They call the same actions and show the same redacted views as the pages.
"""
