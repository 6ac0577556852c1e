"""From a finished game to the totals: `summaries` reads it, `tally` adds up, `actions` saves."""
