"""The button that a player earns, designs, and has checked for balance."""
