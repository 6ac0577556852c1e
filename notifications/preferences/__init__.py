"""The pages on which a player chooses how to be notified: by mail, by push, or not at all."""
