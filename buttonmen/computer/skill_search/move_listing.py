"""Listing the moves that a search looks at in a state: all of them, unless there are very many."""

from collections.abc import Hashable, Sequence
from itertools import islice

from buttonmen.actions import Action, Attack
from buttonmen.attacks.completion import completions, may_need_completion
from buttonmen.attacks.finder import AttackFinder
from buttonmen.attacks.validation import any_turbo
from buttonmen.computer.candidate_moves import distinct_answers
from buttonmen.computer.skill_search import tally as costs
from buttonmen.computer.skill_search.move_effects import without_value
from buttonmen.computer.skill_search.tally import Tally
from buttonmen.game import legal_actions
from buttonmen.phases import asking
from buttonmen.phases.turns import Turn
from buttonmen.position import Phase, Position

LISTED_A_KEPT = 4  # a sample is taken from at most so many times as many


class MoveLister:
    """Lists moves by the full rules, remembering the Turbo sizes that each attack may name."""

    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._turbo_sizes: dict[Hashable, list[dict[int, int]]] = {}

    def moves(self, position: Position) -> list[Action]:
        """Return moves of the seat that is to act, in a duel whose dice are rolled."""
        tally, seat = self._tally, position.to_act[0]
        most = tally.breadth.moves
        dice = len(position.seats[0].dice) + len(position.seats[1].dice)
        tally.work += costs.LISTING_COST + costs.LISTING_COST_A_DIE * dice
        if position.phase is not Phase.ATTACK:
            listed = islice(legal_actions(position, seat), LISTED_A_KEPT * most)
            return tally.sample(list(listed), most)
        turn = Turn(position, seat)
        finder = turn.finders[1 - seat]
        attacks = tally.sample(list(islice(finder.attacks(), LISTED_A_KEPT * most)), most)
        tally.work += costs.COMPLETION_COST * dice * bool(finder.donors)
        moves: list[Action] = list(attacks)
        if may_need_completion(finder):
            moves = [form for attack in attacks for form in self._forms(finder, attack)]
        moves += turn.other_moves(compelled=bool(attacks) and finder.compels(attacks[0]))
        for question in asking.offers(position, seat):
            moves += tally.sample(distinct_answers(question, LISTED_A_KEPT * most), most)
        return moves

    def _forms(self, finder: AttackFinder, attack: Attack) -> Sequence[Attack]:
        """Return the attack with its Fire help and Turbo sizes filled in."""
        if finder.donors:
            return self._completions(finder, attack)
        taking_part = [finder.own[at] for at in attack.attackers]
        taking_part += [finder.theirs[at] for at in attack.targets]
        if not any_turbo(taking_part):
            return [attack]
        key = attack.kind, attack.attackers, *[without_value(each.die) for each in taking_part]
        if key not in self._turbo_sizes:
            self._turbo_sizes[key] = [each.turbo for each in self._completions(finder, attack)]
        return [
            Attack(attack.attackers, attack.targets, attack.kind, turbo=sizes)
            for sizes in self._turbo_sizes[key]
        ]

    def _completions(self, finder: AttackFinder, attack: Attack) -> list[Attack]:
        most = self._tally.breadth.options
        forms = list(islice(completions(finder, attack), 2 * LISTED_A_KEPT * most))
        self._tally.work += costs.COMPLETION_COST + costs.FORM_COST * len(forms)
        return self._tally.sample(forms, most)
