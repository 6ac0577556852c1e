"""The pages on which staff import buttons, art and flavour text."""
