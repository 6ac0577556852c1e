"""Validating a player's attack, with a message that says what is wrong or missing."""

from collections.abc import Mapping, Sequence

from buttonmen import order
from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack, seen_by
from buttonmen.attack_kinds.fire_help import headroom, non_attacking_donors, possible_help
from buttonmen.attacks.finder import AttackFinder
from buttonmen.attacks.resolution import dry_run
from buttonmen.dice import Die
from buttonmen.die_properties import has_attack_kind
from buttonmen.english import listed, number_ranges
from buttonmen.errors import IllegalMove, UnfinishedAttack
from buttonmen.recipes import MAX_SIDES

_KINDS_BY_NAME = {
    named.name: [kind for kind in order.ATTACKS if kind.name == named.name]
    for named in order.ATTACKS
}


def validate_attack(finder: AttackFinder, attack: Attack) -> AttackKind:
    """Return the kind of a legal attack, inferring it if unnamed, or raise `IllegalMove`."""
    proposed = proposed_attack(finder, attack)
    objections = {kind: why_illegal(finder, kind, proposed) for kind in candidate_kinds(proposed)}
    legal = [kind for kind, reason in objections.items() if reason is None]
    unhelped = [
        kind
        for kind in objections
        if kind not in legal and _least_help_needed(finder, kind, proposed)
    ]
    if not legal and not unhelped:
        # A kind that these dice may make at all is likelier to be what was meant.
        meant = min(
            objections,
            key=lambda kind: bool(finder.bar(kind, proposed.attackers, proposed.targets)),
        )
        raise IllegalMove(objections[meant])
    if not legal:
        least = _least_help_needed(finder, unhelped[0], proposed)
        raise UnfinishedAttack(f"That needs {least} of help from your Fire dice.", fire=least)
    if unhelped or _kinds_differ(finder, attack, legal):
        names = tuple(kind.name for kind in objections if kind in legal + unhelped)
        raise UnfinishedAttack(
            f"That can be a {listed(names, 'or')} attack, and it matters. Choose one.", kinds=names
        )
    _check_turbo_sizes(attack, turbo_dice_to_size(finder, proposed, legal[0]))
    _check_turbo_bounds(finder, attack)
    return legal[0]


def proposed_attack(finder: AttackFinder, attack: Attack) -> ProposedAttack:
    """Look up the attack's dice and total its Fire help, or raise `IllegalMove`."""
    attackers = _dice_at(finder.own, attack.attackers, "one or more of your dice to attack with")
    targets = _dice_at(finder.theirs, attack.targets, "one of your opponent's dice to attack")
    help = _help_given(finder, attackers, attack.fire) if attack.fire else 0
    if finder.alters_targets:
        icon = finder.icon_attack
        borrows = icon is not None and icon.borrows and attack.kind in (None, icon.name)
        targets = seen_by(attackers, targets) if borrows else _altered_targets(attackers, targets)
    return ProposedAttack(attackers, targets, attack, help)


def _altered_targets(attackers: PlacedDice, targets: PlacedDice) -> PlacedDice:
    """Return the targets at the values that they have against the dice that attack them."""
    if len(attackers) == len(targets) > 1:  # each attacker has a target of its own
        pairs = zip(attackers, targets, strict=True)
        return [seen_by([attacker], [target])[0] for attacker, target in pairs]
    return seen_by(attackers, targets)


def candidate_kinds(proposed: ProposedAttack) -> list[AttackKind]:
    """Return the kinds of attack that the player may mean, or raise `IllegalMove` if none fits."""
    attackers, targets, attack, _ = proposed
    if attack.kind is None:
        meant = [
            kind
            for kind in order.ATTACKS
            if kind.is_applicable(attackers, targets)
            and any(kind in a.traits.attacks or has_attack_kind(a.die, kind) for a in attackers)
        ]
    else:
        meant = _KINDS_BY_NAME.get(attack.kind, [])
    kinds = [kind for kind in meant if kind.fits(len(attackers), len(targets))]
    if not kinds:
        raise IllegalMove(_wrong_count_message(proposed))
    return kinds


def why_illegal(finder: AttackFinder, kind: AttackKind, proposed: ProposedAttack) -> str | None:
    """Return why this is not a legal attack of this kind, or None if it is."""
    if reason := finder.bar(kind, proposed.attackers, proposed.targets):
        return reason
    if proposed.help and not kind.takes_help:
        return "Fire dice can help only a Skill attack, or a Power attack by one die."
    if proposed.help and proposed.help > (room := headroom(proposed.attackers)):
        return f"Help cannot raise dice past their size, so these can take {room} at most."
    return kind.why_illegal(proposed)


def legal_help_amounts(
    finder: AttackFinder, kind: AttackKind, proposed: ProposedAttack
) -> list[int]:
    """Return each available amount of Fire help that makes the attack legal, ascending."""
    if finder.bar(kind, proposed.attackers, proposed.targets):
        return []
    return kind.sufficient_help(
        proposed, possible_help(finder.donors, proposed.attackers) if kind.takes_help else [0]
    )


def turbo_dice_to_size(
    finder: AttackFinder, proposed: ProposedAttack, kind: AttackKind
) -> dict[int, Die]:
    """Return the dice that need a Turbo size in this attack, by the attacker's place."""
    if not any_turbo([*proposed.attackers, *proposed.targets]):
        return {}
    return dry_run(finder, proposed.attack, kind).sizes_asked


def any_turbo(pieces: PlacedDice) -> bool:
    for placed in pieces:  # noqa: SIM110  # a loop, since this runs on every attack
        if placed.traits.needs_size:
            return True
    return False


def _dice_at(pieces: PlacedDice, places: Sequence[int], wanted: str) -> PlacedDice:
    """Return the dice at these places. Raise `IllegalMove` if none, unknown or repeated."""
    if not places:
        raise IllegalMove(f"Pick {wanted}.")
    if min(places) < 0 or max(places) >= len(pieces):
        raise IllegalMove("One of those dice is not on the table.")
    if len(set(places)) < len(places):
        raise IllegalMove("A die can only be picked once.")
    return [pieces[place] for place in places]


def _help_given(finder: AttackFinder, attackers: PlacedDice, values: Mapping[int, int]) -> int:
    """Return the total help from turning Fire dice to `values`, or raise `IllegalMove`."""
    donors = {donor.place: donor for donor in non_attacking_donors(finder.donors, attackers)}
    help = 0
    for placed in _dice_at(finder.own, list(values), "a Fire die"):
        gift = placed.die.value - values[placed.place]
        if gift and placed.place not in donors:
            raise IllegalMove("Only a Fire die that is in play and not attacking can give help.")
        if gift and gift not in placed.traits.help_amounts:
            raise IllegalMove(f"That Fire die can show only {number_ranges(placed.die.settings)}.")
        help += gift
    return help


def _least_help_needed(finder: AttackFinder, kind: AttackKind, proposed: ProposedAttack) -> int:
    """Return the least help that makes the attack legal; 0 if some was given or none will do."""
    if proposed.help or not finder.donors:
        return 0
    return min(legal_help_amounts(finder, kind, proposed), default=0)


def _kinds_differ(finder: AttackFinder, attack: Attack, kinds: Sequence[AttackKind]) -> bool:
    """Return True if the attack's result depends on which of these kinds it is."""
    if len(kinds) == 1:
        return False
    first, *rest = (dry_run(finder, attack, kind) for kind in kinds)
    return any(other != first for other in rest)


def _check_turbo_sizes(attack: Attack, asked: dict[int, Die]) -> None:
    """Raise `UnfinishedAttack` unless each die in `asked` is given a size that it allows."""
    for place, die in asked.items():
        if attack.turbo.get(place) not in die.sizes:
            raise UnfinishedAttack(
                f"Name the Turbo die's next size: {number_ranges(die.sizes)}.", turbo=asked
            )


def _check_turbo_bounds(finder: AttackFinder, attack: Attack) -> None:
    """Refuse an out-of-range Turbo size.

    An unneeded size is ignored, but is still stored in the log.
    """
    for place, size in attack.turbo.items():
        if not (0 <= place < len(finder.own) and 0 <= size <= MAX_SIDES):
            raise IllegalMove(f"A Turbo size is for one of your dice, and is 0 to {MAX_SIDES}.")


def _wrong_count_message(proposed: ProposedAttack) -> str:
    attackers, targets, attack, _ = proposed
    if attack.kind is None:
        who = "Those dice" if len(attackers) > 1 else "That die"
        return f"{who} cannot attack {len(targets)} dice at once."
    named = next((kind for kind in order.ATTACKS if kind.name == attack.kind), None)
    if named is None:
        return "There is no such kind of attack."
    return f"A {named.name} attack is {named.shape}."
