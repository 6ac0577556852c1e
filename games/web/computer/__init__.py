"""The views for playing the computer and asking its advice."""
