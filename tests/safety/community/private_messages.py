"""Access rules and sample data for `community.private_messages`."""

PAGES = []
API = []
CALLS = {}
TYPED = {}
NOT_TYPED = []
DECISIONS = {}


def build(names, ann, bob, cy, dee):
    return {}


def use_everything(player, other):
    pass
