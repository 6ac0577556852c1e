"""The queue of reports, sanctions and their log."""
