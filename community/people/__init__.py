"""Profiles, following and the directory of players."""
