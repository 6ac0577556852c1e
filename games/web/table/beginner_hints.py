"""The hints shown to a new player: a line or two at each step of their first game."""

from buttonmen import Attack, Phase, Position
from buttonmen.attacks.validation import proposed_attack
from buttonmen.formats import format_of
from buttonmen.formats.chaos import Chaos
from buttonmen.formats.duel import Duel
from buttonmen.formats.royale import Royale
from buttonmen.phases.turns import attack_finder_for
from games.web.table.phase_controls import PhaseControls, SizesControls
from games.web.table.selectable_moves import SelectableMove
from games.web.table.turn_controls import TurnControls

_ENDGAME_HINT = "Taking a d12 scores 12, its sides. The round ends when a player has no dice."


def beginner_hint(position: Position, seat: int, decision: PhaseControls | None) -> str:
    """Return the hint for this step, or "". Round 1 teaches play, and round 2 changing sizes."""
    if isinstance(decision, SizesControls) and decision.menu.letters:
        return _sizes_hint(position)
    if position.round > 1:
        return ""
    if not format_of(position.rules).terms.scored:
        return _attack_hint(decision)
    captures = len(position.seats[seat].captured)
    if isinstance(decision, TurnControls):
        return _attack_hint(decision) if captures < 2 or decision.can_only_pass else _ENDGAME_HINT
    return _waiting_hint(captures) if position.phase is Phase.ATTACK else ""


def _sizes_hint(position: Position) -> str:
    if position.round == 1:
        return "A letter is a swing die, and you choose its size. If in doubt, pick a middle one."
    if position.round == 2 and position.rules.format == Royale.name:
        return "Only a button that has just come in chooses sizes. A survivor keeps its dice."
    if position.round == 2 and not position.rules.casual:
        return "Whoever loses a round may change sizes. The winner has to keep theirs."
    return ""


def _attack_hint(decision: PhaseControls | None) -> str:
    if not isinstance(decision, TurnControls) or decision.selectable_moves is None:
        return ""
    if decision.can_only_pass and not decision.asked:
        return f"Your dice can do nothing just now. {_passing_hint(decision.position)}"
    if not decision.buttons_by_target_seat:
        return ""
    if len(decision.position.seats) > 2:
        return "Tap one of your dice, and the dice that it can be used on light up."
    without_fire = [] if decision.fire_rows else decision.selectable_moves
    power = next((move for move in without_fire if move.kind == "Power"), None)
    skill = next(
        (move for move in without_fire if move.kind == "Skill" and move.attackers[1:]), None
    )
    if skill and (decision.seat.captured or not power):
        own, theirs = _example_values(decision, skill)
        return f"In a Skill attack, dice add up to exactly the target. Try {own} on their {theirs}."
    if power:
        own, theirs = _example_values(decision, power)
        rule = "In a Power attack, one die takes a die that shows the same or less."
        return f"{rule} Try your {own} on their {theirs}."
    return "Tap one of their dice to see the ways to take it."


def _passing_hint(position: Position) -> str:
    match position.rules.format:
        case Duel.name:
            return "Two passes in a row end a round."
        case Royale.name:
            return "After two passes in a row, both players reroll their dice."
        case Chaos.name:
            return "If everyone passes in a row, the game is a draw."
    return "If everyone passes in a row, the round is a draw."


def _example_values(decision: TurnControls, move: SelectableMove) -> tuple[str, int]:
    """Return the attackers' values as a sum in text, and the target's value."""
    attack = Attack(tuple(map(int, move.attackers)), tuple(map(int, move.targets)))
    proposed = proposed_attack(attack_finder_for(decision.position, decision.number), attack)
    return " + ".join(str(each.value) for each in proposed.attackers), proposed.targets[0].value


def _waiting_hint(captures: int) -> str:
    if captures == 0:
        return "The player who rolled the lowest number goes first. This page updates by itself."
    if captures == 1:
        return "Dice that attack are rerolled."
    return "A captured die scores its size, and a die that you keep scores half."
