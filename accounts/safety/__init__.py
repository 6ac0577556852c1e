"""Blocks and reports, and making them and suspensions follow an email address."""
