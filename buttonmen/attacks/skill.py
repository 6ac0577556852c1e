"""The Skill attack: dice that add up to exactly what the target shows.

It is two kinds under one name, because several skills treat a lone attacker differently.
"""

from collections.abc import Iterator, Sequence

from buttonmen.actions import Attack
from buttonmen.attacks.help import amounts, headroom
from buttonmen.attacks.kind import AttackKind, Blow, Piece, Pieces
from buttonmen.attacks.totals import groups, totals
from buttonmen.words import listed


class SkillAttack(AttackKind):
    name = "Skill"
    shape = "one or more dice against one die"
    inborn = takes_help = True

    def objection(self, blow: Blow) -> str | None:
        goal = blow.targets[0].die.value
        possible = totals(attacker.traits.shares for attacker in blow.attackers)
        if sum(attacker.traits.optional for attacker in blow.attackers) > 1:
            return "Only one Warrior can join an attack."
        if blow.help and goal in possible:
            return f"Those dice make {goal} by themselves, so they cannot be given help."
        if goal - blow.help in possible:
            return None
        helped = f", with {blow.help} of help" if blow.help else ""
        return f"{_arithmetic(blow.attackers, possible)}{helped}, but that die shows {goal}."


class LoneSkillAttack(SkillAttack):
    def find(self, attackers: Pieces, targets: Pieces, donors: Pieces) -> Iterator[Attack]:
        for attacker in attackers:
            possible = _with_help([attacker], donors) if donors else attacker.traits.shares
            for target in targets:
                if target.die.value in possible:
                    yield Attack((attacker.place,), (target.place,), self.name)


class GroupSkillAttack(SkillAttack):
    def fits(self, attackers: int, targets: int) -> bool:
        return attackers > 1 and targets == 1

    def find(self, attackers: Pieces, targets: Pieces, donors: Pieces) -> Iterator[Attack]:
        regulars = [attacker for attacker in attackers if not attacker.traits.optional]
        leads = [[], *([attacker] for attacker in attackers if attacker.traits.optional)]
        goals = {target.die.value for target in targets}
        for lead in leads:
            for group, made in _teams(lead, regulars, goals, donors):
                places = tuple(sorted([attacker.place for attacker in group]))
                for target in targets:
                    if target.die.value in made:
                        yield Attack(places, (target.place,), self.name)


def _teams(
    lead: list[Piece], others: Pieces, goals: set[int], donors: Pieces
) -> Iterator[tuple[Pieces, Sequence[int]]]:
    """Groups of two or more that include `lead`, each with totals that it can make."""
    given = sum(attacker.die.value for attacker in lead)
    if donors:
        goals = _within_help(goals, [*lead, *others], donors)
        # Dice with room for help go first, so that a group that can use it turns up early.
        others = sorted(others, key=lambda attacker: -headroom([attacker]))
    shares = [attacker.traits.shares for attacker in others]
    for indices, made in groups(shares, {goal - given for goal in goals} if given else goals):
        group = lead + [others[index] for index in indices]
        if len(group) > 1:
            yield group, _with_help(group, donors) if donors else [given + each for each in made]


def _within_help(goals: set[int], attackers: Pieces, donors: Pieces) -> set[int]:
    """The totals from which help might get to a goal. Whether it does depends on the group."""
    best = {donor.place: max(donor.traits.gifts) for donor in donors}
    most_help = min(sum(best.values()), headroom(attackers))
    best |= {attacker.place: attacker.die.value for attacker in attackers}
    in_reach = (goal for goal in goals if goal <= sum(best.values()))
    return {goal - help for goal in in_reach for help in range(most_help + 1)}


def _with_help(attackers: Pieces, donors: Pieces) -> Sequence[int]:
    return totals([*(attacker.traits.shares for attacker in attackers), amounts(donors, attackers)])


def _arithmetic(attackers: Pieces, possible: Sequence[int]) -> str:
    if len(possible) == 1 and len(attackers) == 1:
        return f"Your die shows {possible[0]}"
    if len(possible) == 1:
        return f"{' + '.join(str(attacker.die.value) for attacker in attackers)} is {possible[0]}"
    who = "Those dice" if len(attackers) > 1 else "Your die"
    useful = [total for total in possible if total >= 0]
    if useful[-1] - useful[0] == len(useful) - 1 > 0:
        return f"{who} can make {useful[0]} to {useful[-1]}"
    if len(useful) > 6:
        return f"{who} can make only some totals from {useful[0]} to {useful[-1]}"
    return f"{who} can make {listed(useful, 'or')}"


LONE_SKILL = LoneSkillAttack()
GROUP_SKILL = GroupSkillAttack()
