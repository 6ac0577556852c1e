"""The codes of printed skills that cannot be played here yet."""

from collections.abc import Mapping

UNIMPLEMENTED_SKILLS: Mapping[str, str] = {
    "-": "Aggressive",
    "A": "Armor",
    "a": "Assassin",
    "@": "Chaotic",
    "x": "Cross",
    "|": "Defensive",
    "_": "Dodge",
    "P": "Full Auto",
    "R": "Game",
    "O": "Giant Sized",
    "Y": "Hoskins",
    ":": "Pai Gow",
    "=": "Rebound",
    "Z": "Sleep",
    "$": "Thief",
    "X": "Treasure",
}
