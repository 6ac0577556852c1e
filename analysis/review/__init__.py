"""The review of a finished duel: its chances, its mistakes and its luck."""
