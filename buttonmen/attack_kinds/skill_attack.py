"""The Skill attack: dice that add up to exactly what the target shows.

It is two kinds under one name, because several skills treat a lone attacker differently.
"""

from collections.abc import Iterator, Sequence

from buttonmen.actions import Attack
from buttonmen.attack_kinds.base import AttackKind, PlacedDice, ProposedAttack
from buttonmen.attack_kinds.fire_group_search import FireGroupSearch, GroupWithGoals
from buttonmen.attack_kinds.fire_help import possible_help
from buttonmen.attack_kinds.subset_sums import groups_totalling, totals
from buttonmen.english import listed


class SkillAttack(AttackKind):
    name = "Skill"
    shape = "one or more dice against one die"
    innate = takes_help = True

    def why_illegal(self, proposed: ProposedAttack) -> str | None:
        goal = proposed.targets[0].value
        possible = totals(attacker.traits.addends for attacker in proposed.attackers)
        if sum(attacker.traits.optional for attacker in proposed.attackers) > 1:
            return "Only one Warrior can join an attack."
        if proposed.help and goal in possible:
            return f"Those dice make {goal} by themselves, so they cannot be given help."
        if goal - proposed.help in possible:
            return None
        helped = f", with {proposed.help} of help" if proposed.help else ""
        made = _describe_totals(proposed.attackers, possible)
        return f"{made}{helped}, but that die {proposed.targets[0].shows}."

    def sufficient_help(self, proposed: ProposedAttack, amounts: Sequence[int]) -> list[int]:
        # There can be thousands of amounts, so the totals are worked out once.
        goal = proposed.targets[0].value
        possible = set(totals(attacker.traits.addends for attacker in proposed.attackers))
        needed = [0] if goal in possible else [help for help in amounts if goal - help in possible]
        return needed if needed and not self.why_illegal(proposed._replace(help=needed[0])) else []


class LoneSkillAttack(SkillAttack):
    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        for attacker in attackers:
            possible = _totals_with_help([attacker], donors) if donors else attacker.traits.addends
            for target in targets:
                if target.value in possible:
                    yield Attack((attacker.place,), (target.place,), self.name)


class GroupSkillAttack(SkillAttack):
    def fits(self, attackers: int, targets: int) -> bool:
        return attackers > 1 and targets == 1

    def find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        return self._find(attackers, targets, donors, ())

    def find_including(
        self, any_of: PlacedDice, others: PlacedDice, targets: PlacedDice, donors: PlacedDice
    ) -> Iterator[Attack]:
        # There can be too many groups without such a die to list them and then leave them out.
        return self._find([*any_of, *others], targets, donors, any_of)

    def _find(
        self, attackers: PlacedDice, targets: PlacedDice, donors: PlacedDice, any_of: PlacedDice
    ) -> Iterator[Attack]:
        if len(attackers) < 2:
            return
        goals = {target.value for target in targets}
        for group, made in _matching_groups(attackers, goals, donors, any_of):
            places = tuple(sorted([attacker.place for attacker in group]))
            for target in targets:
                if target.value in made:
                    yield Attack(places, (target.place,), self.name)


def is_group_skill(kind: AttackKind) -> bool:
    """Return True if the kind counts as a Skill attack of two or more dice."""
    return kind.counts_as == SkillAttack.name and (kind.borrows or kind.fits(2, 1))


def _matching_groups(
    attackers: PlacedDice, goals: set[int], donors: PlacedDice, any_of: PlacedDice
) -> Iterator[GroupWithGoals]:
    """Yield groups of two or more with the goals that they make: first unaided, then with help.

    If `any_of` has dice, they come first among the attackers, and each group has one of them.
    """
    regulars = [attacker for attacker in attackers if not attacker.traits.optional]
    leads = [[], *[[attacker] for attacker in attackers if attacker.traits.optional]]
    addends = [attacker.traits.addends for attacker in regulars]
    for lead in leads:
        given = lead[0].value if lead else 0
        for indices, made in groups_totalling(addends, [goal - given for goal in goals]):
            if any_of and not any(each in any_of for each in [*lead, regulars[indices[0]]]):
                break  # every later group begins with a later die
            if len(lead) + len(indices) > 1:
                yield lead + [regulars[index] for index in indices], [given + each for each in made]
    if donors:
        yield from FireGroupSearch(leads, regulars, donors, goals, any_of)


def _totals_with_help(attackers: PlacedDice, donors: PlacedDice) -> Sequence[int]:
    """Return every total that the attackers can make, with or without Fire help."""
    return totals(
        [*(attacker.traits.addends for attacker in attackers), possible_help(donors, attackers)]
    )


def _describe_totals(attackers: PlacedDice, possible: Sequence[int]) -> str:
    """Return the start of an error message, saying what the attackers can add up to."""
    if len(possible) == 1 and len(attackers) == 1:
        return f"Your die {attackers[0].shows}"
    if len(possible) == 1:
        return f"{' + '.join(str(attacker.value) for attacker in attackers)} is {possible[0]}"
    who = "Those dice" if len(attackers) > 1 else "Your die"
    useful = [total for total in possible if total >= 0]
    if useful[-1] - useful[0] == len(useful) - 1 > 0:
        return f"{who} can make {useful[0]} to {useful[-1]}"
    if len(useful) > 6:
        return f"{who} can make only some totals from {useful[0]} to {useful[-1]}"
    return f"{who} can make {listed(useful, 'or')}"


LONE_SKILL = LoneSkillAttack()
GROUP_SKILL = GroupSkillAttack()
