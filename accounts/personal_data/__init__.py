"""Taking away a copy of your data, and the suspension or deletion of an account."""
