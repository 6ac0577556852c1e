"""The tables of the lessons and the campaign."""
