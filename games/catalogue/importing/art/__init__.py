"""Add illustrations and flavour text to buttons in bulk, from a zip."""
