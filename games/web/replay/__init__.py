"""Pages to replay a game move by move, download its record, and verify its dice."""
