"""Health checks, heartbeats, metrics and error reports."""
