"""A whole site in one file, which either database can make and either can restore.

A backup names the migrations that its site had. Both directions use the models as those left them,
never today's, and so a later release restores by rebuilding the old tables and then migrating.
"""
