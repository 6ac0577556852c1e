"""Requesting an analysis job, as the board, the lab and reviews all do. `worker` runs the jobs."""
