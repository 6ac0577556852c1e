"""Live updates.

A socket carries only a stamp, which names the state that a page should be showing. A page that
shows another fetches itself again. So nothing secret can leak here, and a lost message is made up
for by the next one.
"""
