"""The commands of `python -m buttonmen`. Each one's `run` returns the exit status."""

BAD_INPUT = 2
INTERRUPTED = 130  # what a shell reports for Ctrl-C
