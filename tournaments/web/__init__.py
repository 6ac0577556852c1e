"""The list of tournaments, the form that makes one, and the live page of each."""
