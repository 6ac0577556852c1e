"""The Wildcard, `(C)`: a kind of die that draws playing cards. Suits never matter."""

from collections import Counter

LETTER = "C"
SIZE = 20
WORTH = 16
ACE = 1
ACE_IN_A_POWER_ATTACK = 14
FACES = (*range(1, 14), 20)
NAMES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King", 20: "Joker"}

HELP = (
    "Draws a card instead of rolling, from its owner's deck of 52 and two jokers. A Jack is 11, a "
    "Queen 12, a King 13 and a Joker 20. An Ace is 1, but 14 when it makes a Power attack. "
    "It scores as a die of 16 sides."
)
NOTES = (
    "Drawn cards stay out from round to round, until all 54 are gone and the deck is made again.",
    "Its size is 20 for Shadow, Trip and Fire. It never grows, shrinks or splits.",
    "When a skill sets its value, cards are drawn until one matches, so it cannot be set to 14-19.",
)

_DECK = Counter(dict.fromkeys(FACES, 4) | {20: 2})


def cards_left(drawn: tuple[int, ...]) -> list[int]:
    """Return the values of the cards still in the deck, ascending."""
    return list((_DECK - Counter(drawn)).elements())
