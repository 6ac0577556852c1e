"""The inbox page, and the count of waiting games that every page shows."""
