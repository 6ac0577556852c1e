"""Import buttons, art and flavour text from files, by command or through an upload."""
