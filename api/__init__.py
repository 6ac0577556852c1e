"""The site's two APIs: `v1` is our own, and `responder` implements the Buttonweavers protocol.

Both are thin. They call the same actions and show the same redacted views as the pages.
"""
