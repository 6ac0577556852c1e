"""Back up a whole site to one file, and restore it, on either database.

A backup names the migrations that its site had. Both directions use the models as those left them,
never today's, so a later release restores by rebuilding the old tables and then migrating.
"""
