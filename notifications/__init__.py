"""Notices to players, and their delivery by inbox, mail and Web Push."""
