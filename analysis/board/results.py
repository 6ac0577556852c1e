"""The stored result of analysing a position."""

from buttonmen import Action
from games.computer.odds import Odds

RankedMoves = list[tuple[Action, Odds]]  # the best first, with the mover's chance
