"""Where players make buttons of their own."""
