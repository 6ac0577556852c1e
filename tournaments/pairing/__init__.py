"""Who meets whom, and who is ahead. No Django, clock or luck: a player is a seed, from 1."""

from tournaments.pairing.elimination import Elimination
from tournaments.pairing.field import NOBODY, Draw, Field, Meeting, Outcome, Pair
from tournaments.pairing.format import FEWEST_PLAYERS, Format, Standing
from tournaments.pairing.round_robin import RoundRobin
from tournaments.pairing.swiss import Swiss

FORMATS: dict[str, Format] = {each.name: each for each in (Elimination(), RoundRobin(), Swiss())}

__all__ = [
    "FEWEST_PLAYERS",
    "FORMATS",
    "NOBODY",
    "Draw",
    "Field",
    "Format",
    "Meeting",
    "Outcome",
    "Pair",
    "RoundRobin",
    "Standing",
    "Swiss",
]
