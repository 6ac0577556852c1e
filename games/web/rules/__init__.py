"""The rules pages: how to play, each format, and a reference built from the core's help text."""
