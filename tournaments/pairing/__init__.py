"""Pairings and standings, with no Django, clock or randomness. A player is a seed, from 1."""

from tournaments.pairing.base_format import MIN_PLAYERS, Format, Standing
from tournaments.pairing.elimination import Elimination
from tournaments.pairing.round_robin import RoundRobin
from tournaments.pairing.state import NOBODY, Outcome, Pair, PairedRound, Pairing, PairingState
from tournaments.pairing.swiss import Swiss

FORMATS: dict[str, Format] = {each.name: each for each in (Elimination(), RoundRobin(), Swiss())}

__all__ = [
    "FORMATS",
    "MIN_PLAYERS",
    "NOBODY",
    "Format",
    "Outcome",
    "Pair",
    "PairedRound",
    "Pairing",
    "PairingState",
    "RoundRobin",
    "Standing",
    "Swiss",
]
