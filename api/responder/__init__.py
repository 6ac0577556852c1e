"""The Buttonweavers protocol, for the bots and scripts that already exist.

`views` is the endpoint, and `calls` is the table that leads from there to everything else.
"""
