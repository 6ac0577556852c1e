"""The submitTurn and adjustFire calls.

The protocol takes two calls for an attack that needs Fire, while the rules take it as one action.
Between the calls, the attack is stored in `ProtocolGameData`.
"""

import re
from typing import Annotated, Literal

from django.db import transaction
from django.utils import timezone
from msgspec import Meta
from msgspec.structs import replace

from api.responder import chat, game_fields
from api.responder.arguments import Chat, Number
from api.responder.caller_and_reply import Caller, Reply
from api.responder.models import ProtocolGameData
from api.responder.move_checks_and_setup_calls import (
    DieValueArguments,
    MoveContext,
    TimestampedArguments,
)
from buttonmen import Attack, IllegalMove, Pass, Surrender, UnfinishedAttack, storage
from buttonmen.attacks.finder import AttackFinder
from buttonmen.attacks.validation import (
    candidate_kinds,
    legal_help_amounts,
    proposed_attack,
    turbo_dice_to_size,
    validate_attack,
)
from buttonmen.dice import Die
from buttonmen.english import listed, number_ranges
from buttonmen.phases.turns import attack_finder_for
from games.errors import Refused

_DIE_KEY = re.compile(r"playerIdx_([01])_dieIdx_([0-9]{1,3})")


class TurnArguments(TimestampedArguments, frozen=True):
    attacker_idx: Number
    defender_idx: Number
    attack_type: Annotated[str, Meta(max_length=20)]
    die_select_status: dict[str, bool]
    turbo_vals: dict[int, Number] = {}
    chat: Chat = ""


class FireArguments(DieValueArguments, frozen=True):
    action: Literal["turndown", "no_turndown", "cancel"]


@transaction.atomic
def submit_turn(caller: Caller, args: TurnArguments) -> Reply:
    """Handle submitTurn: attack, pass or surrender, or store an attack that needs Fire."""
    context = MoveContext(caller, args, "START_TURN")
    move = _parse_move(args, context.seat.number)
    needs_fire = False
    if isinstance(move, Attack):
        try:
            move, needs_fire = _complete_attack(
                attack_finder_for(context.view, context.seat.number), move
            )
        except IllegalMove as error:
            raise Refused(str(error)) from None
    if isinstance(move, Attack) and needs_fire:
        _store_pending_attack(context, move)
        message = f"That {move.kind} attack needs help. Turn your Fire dice down with adjustFire."
    else:
        message = context.play(move)
    return Reply(True, message + chat.say_with_move(context.game, context.player, args.chat))


@transaction.atomic
def adjust_fire(caller: Caller, args: FireArguments) -> Reply:
    """Handle adjustFire: complete the pending attack with its Fire values, or cancel it."""
    context = MoveContext(caller, args, "ADJUST_FIRE_DICE")
    if args.action == "cancel":
        _store_pending_attack(context, None)
        return Reply(True, "The attack is called off, and it is still your turn.")
    extra = ProtocolGameData.of(context.game)
    attack = extra.declared_attack
    assert attack
    fire = args.new_values if args.action == "turndown" else {}
    message = context.play(replace(attack, fire=fire))
    extra.finished_in = context.game.version
    extra.save(update_fields=["finished_in"])
    return Reply(True, message)


def _store_pending_attack(context: MoveContext, attack: Attack | None) -> None:
    """Store the attack that awaits Fire, or clear it with None.

    To the protocol this is a new position, so the game gets a new timestamp.
    """
    game, extra = context.game, ProtocolGameData.of(context.game)
    extra.stored_attack = storage.dump(attack) if attack else None
    extra.declared_in = context.seat.awaited_since
    extra.declared_at, extra.finished_in = timezone.now(), None
    extra.timestamp_offset += len(game_fields.current_timestamps(game, context.seat))
    extra.save()


def _parse_move(args: TurnArguments, seat: int) -> Attack | Pass | Surrender:
    """Return the action that submitTurn's arguments describe."""
    if (args.attacker_idx, args.defender_idx) != (seat, 1 - seat):
        raise Refused(f"attackerIdx must be {seat}, and defenderIdx {1 - seat}.")
    picked, kind = _selected_dice(args.die_select_status), args.attack_type
    if kind in ("Pass", "Surrender", "Default") and not any(picked):
        return Surrender() if kind == "Surrender" else Pass()
    if kind in ("Pass", "Surrender"):
        raise Refused(f"Select no dice to {kind.lower()}.")
    attackers, targets = tuple(picked[seat]), tuple(picked[1 - seat])
    return Attack(attackers, targets, None if kind == "Default" else kind, turbo=args.turbo_vals)


def _selected_dice(selection: dict[str, bool]) -> list[list[int]]:
    """Return the indexes of the selected dice, in one list for each seat."""
    picked: list[list[int]] = [[], []]
    for key, is_picked in selection.items():
        if not (match := _DIE_KEY.fullmatch(key)):
            raise Refused("Each key of dieSelectStatus must be like playerIdx_0_dieIdx_3.")
        if is_picked:
            picked[int(match[1])].append(int(match[2]))
    return [sorted(places) for places in picked]


def _complete_attack(bout: AttackFinder, attack: Attack) -> tuple[Attack, bool]:
    """Return the attack with its kind and Turbo sizes filled in, and whether it needs Fire."""
    blow = proposed_attack(bout, attack)
    helps = {kind: legal_help_amounts(bout, kind, blow) for kind in candidate_kinds(blow)}
    workable = [kind for kind, amounts in helps.items() if amounts]
    needs_fire = all(0 not in helps[kind] for kind in workable)
    try:
        # Raises with the reason if no kind works. Clients send needless Turbo sizes, so drop them.
        validate_attack(bout, replace(attack, turbo={}))
    except UnfinishedAttack as question:
        if question.kinds or (needs_fire and len(workable) > 1):
            names = listed((kind.name for kind in workable), "or")
            # Bots match this exact wording.
            raise Refused(f"Default attack is ambiguous. It can be {names}.") from None
    kind, named = workable[0], attack.turbo
    turbo = {
        place: _next_turbo_size(die, named.get(place))
        for place, die in turbo_dice_to_size(bout, blow, kind).items()
    }
    return replace(attack, kind=kind.name, turbo=turbo), needs_fire


def _next_turbo_size(die: Die, named: int | None) -> int:
    """Return the size named for a Turbo die, or else the one closest to its present size.

    No client names a size for a Doppelganger's copy.
    """
    if named is None:
        return min(die.sizes, key=lambda size: abs(die.resized(size).size - die.size))
    if named not in die.sizes:
        raise Refused(f"That Turbo die can take a size of {number_ranges(die.sizes)}, not {named}.")
    return named
