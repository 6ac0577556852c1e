"""The pages on which a player says how to be told: by mail, on a device, or not at all."""
