"""Links to a player's legal attacks, for a turn's mail.

Each opens the game page with the attack's dice selected, and makes no move.
"""

from collections import defaultdict
from itertools import islice
from typing import NamedTuple
from urllib.parse import urlencode

from msgspec.structs import replace

from buttonmen import Attack, UnfinishedAttack
from buttonmen.attacks.finder import AttackFinder
from buttonmen.attacks.validation import validate_attack
from buttonmen.dice import Row
from buttonmen.english import listed
from buttonmen.narration import die_name
from buttonmen.phases.turns import Turn

MAX_LINKS = 6
# Identical dice make many attacks that share one link, so more are searched than are shown.
MAX_ATTACKS_SEARCHED = 4 * MAX_LINKS


class AttackLink(NamedTuple):
    kind: str
    dice: str
    url: str


def attack_links(turn: Turn, table_url: str) -> list[AttackLink]:
    """Return a link for each legal attack in a duel, or none if there are over `MAX_LINKS`."""
    bout = turn.finders[turn.defender(None)]
    own, theirs = bout.seat.dice, bout.foe.dice
    found = list(islice(bout.attacks(), MAX_ATTACKS_SEARCHED + 1))
    if len(found) > MAX_ATTACKS_SEARCHED:
        return []
    by_dice: dict[str, dict[str | None, Attack]] = defaultdict(dict)
    for attack in found:
        dice = f"{_dice_text(own, attack.attackers)} against {_dice_text(theirs, attack.targets)}"
        by_dice[dice].setdefault(attack.kind, attack)
        if len(by_dice) > MAX_LINKS:
            return []

    links = []
    for dice, by_kind in by_dice.items():
        attacks = list(by_kind.values())
        kind_matters = len(attacks) > 1 and _kind_matters(bout, attacks[0])
        for attack in attacks if kind_matters else attacks[:1]:
            query = {"attackers": attack.attackers, "targets": attack.targets, "kind": attack.kind}
            url = f"{table_url}&{urlencode(query, doseq=True)}"
            links.append(AttackLink(attack.kind or "", dice, url))
    return links if len(links) <= MAX_LINKS else []


def _kind_matters(bout: AttackFinder, attack: Attack) -> bool:
    """Return True if these dice can make several kinds of attack, and the player must choose."""
    try:
        validate_attack(bout, replace(attack, kind=None))
    except UnfinishedAttack as unfinished:
        return bool(unfinished.kinds)
    return False


def _dice_text(row: Row, places: tuple[int, ...]) -> str:
    dice = sorted((row[place].value, die_name(row[place])) for place in places)
    return listed(f"{value} ({name})" for value, name in dice)
