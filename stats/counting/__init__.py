"""Add finished games to the totals and ratings.

`game_summaries` reads a game, `tally` adds it up in memory and `tally_storage` saves that.
`actions` does all three for one game, and `rebuild` recounts every game.
"""
