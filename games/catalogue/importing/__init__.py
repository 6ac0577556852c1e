"""Import buttons from a file: all of its rows, or none."""
