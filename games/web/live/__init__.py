"""WebSocket consumers that keep open pages up to date.

A socket carries only a stamp: a short value that identifies the state a page should show. A page
with a different stamp fetches itself again over HTTP. So no secret can leak through a socket, and
the next message makes up for a lost one.
"""
