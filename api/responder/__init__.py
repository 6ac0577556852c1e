"""The Buttonweavers protocol, for the bots and scripts that already exist.

`views` is the endpoint, and `call_table` maps each call's name to the function that handles it.
"""
