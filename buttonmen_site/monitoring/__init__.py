"""Health checks, heartbeats, metrics, error reports, and checks of the disk and system clock."""
