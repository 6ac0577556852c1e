"""The move transaction, saving a change, deadlines and broadcasting."""
