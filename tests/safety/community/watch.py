"""Access rules and sample data for `community.watch` and `community.player_markup`."""

from tests.safety.roles import ANYONE, Rule

PAGES = [
    Rule("/formatting/", ANYONE),
    Rule("/named/button/?name=Avis", ANYONE),
    Rule("/named/set/?name=Soldiers", ANYONE),
]
API = []
CALLS = {}
TYPED = {}
NOT_TYPED = []
DECISIONS = {}


def build(names, ann, bob, cy, dee):
    return {}


def use_everything(player, other):
    pass
