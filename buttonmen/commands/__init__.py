"""The commands of `python -m buttonmen`. Each one's `run` returns the exit status."""

import os

# NumPy reads these when it is first imported. Its arrays are too small here to gain from threads.
for _variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(_variable, "1")

BAD_INPUT = 2
INTERRUPTED = 130  # what a shell reports for Ctrl-C
