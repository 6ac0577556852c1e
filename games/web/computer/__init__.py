"""Views for playing the computer and asking it for advice."""
