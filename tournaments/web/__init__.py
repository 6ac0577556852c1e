"""The tournament pages: the list, the form that creates one, and the live page of each."""
