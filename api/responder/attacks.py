"""A turn. The rules take an attack whole, so one that needs Fire waits in the game's annex."""

import re
from typing import Annotated, Literal

from django.db import transaction
from django.utils import timezone
from msgspec import Meta
from msgspec.structs import replace

from api.responder import chat
from api.responder.arguments import Chat, Number
from api.responder.caller_and_reply import Caller, Reply
from api.responder.models import Annex
from api.responder.moves import DieValueArguments, MoveContext, TimestampedArguments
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
def submit_turn(caller: Caller, asked: TurnArguments) -> Reply:
    mover = MoveContext(caller, asked, "START_TURN")
    move = _parse_move(asked, mover.seat.number)
    needs_fire = False
    if isinstance(move, Attack):
        try:
            move, needs_fire = _complete_attack(
                attack_finder_for(mover.view, mover.seat.number), move
            )
        except IllegalMove as error:
            raise Refused(str(error)) from None
    if isinstance(move, Attack) and needs_fire:
        _store_pending_attack(mover, move)
        story = f"That {move.kind} attack needs help. Turn your Fire dice down with adjustFire."
    else:
        story = mover.make(move)
    return Reply(True, story + chat.say_with_move(mover.game, mover.player, asked.chat))


@transaction.atomic
def adjust_fire(caller: Caller, asked: FireArguments) -> Reply:
    mover = MoveContext(caller, asked, "ADJUST_FIRE_DICE")
    if asked.action == "cancel":
        _store_pending_attack(mover, None)
        return Reply(True, "The attack is called off, and it is still your turn.")
    annex = Annex.of(mover.game)
    attack = annex.declared_attack
    assert attack
    fire = asked.new_values if asked.action == "turndown" else {}
    story = mover.make(replace(attack, fire=fire))
    annex.finished_in = mover.game.version
    annex.save(update_fields=["finished_in"])
    return Reply(True, story)


def _store_pending_attack(mover: MoveContext, attack: Attack | None) -> None:
    """To the protocol this is a new position, so it takes a new stamp."""
    game, annex = mover.game, Annex.of(mover.game)
    annex.stored_attack = storage.dump(attack) if attack else None
    annex.declared_in = mover.seat.awaited_since
    annex.declared_at, annex.finished_in = timezone.now(), None
    annex.save()
    game.take_next_second()
    game.save(update_fields=["changed_second"])


def _parse_move(asked: TurnArguments, seat: int) -> Attack | Pass | Surrender:
    if (asked.attacker_idx, asked.defender_idx) != (seat, 1 - seat):
        raise Refused(f"attackerIdx must be {seat}, and defenderIdx {1 - seat}.")
    picked, kind = _selected_dice(asked.die_select_status), asked.attack_type
    if kind in ("Pass", "Surrender", "Default") and not any(picked):
        return Surrender() if kind == "Surrender" else Pass()
    if kind in ("Pass", "Surrender"):
        raise Refused(f"Select no dice to {kind.lower()}.")
    attackers, targets = tuple(picked[seat]), tuple(picked[1 - seat])
    return Attack(attackers, targets, None if kind == "Default" else kind, turbo=asked.turbo_vals)


def _selected_dice(selection: dict[str, bool]) -> list[list[int]]:
    """By seat."""
    picked: list[list[int]] = [[], []]
    for key, is_picked in selection.items():
        if not (match := _DIE_KEY.fullmatch(key)):
            raise Refused("Each key of dieSelectStatus must be like playerIdx_0_dieIdx_3.")
        if is_picked:
            picked[int(match[1])].append(int(match[2]))
    return [sorted(places) for places in picked]


def _complete_attack(bout: AttackFinder, attack: Attack) -> tuple[Attack, bool]:
    """The attack with its kind and its Turbo sizes, and whether it needs Fire help."""
    blow = proposed_attack(bout, attack)
    helps = {kind: legal_help_amounts(bout, kind, blow) for kind in candidate_kinds(blow)}
    workable = [kind for kind, amounts in helps.items() if amounts]
    needs_fire = all(0 not in helps[kind] for kind in workable)
    try:
        # This says what is wrong, if no kind is workable. Clients send sizes that are not wanted.
        validate_attack(bout, replace(attack, turbo={}))
    except UnfinishedAttack as question:
        if question.kinds or (needs_fire and len(workable) > 1):
            names = listed((kind.name for kind in workable), "or")
            # Bots look for these very words.
            raise Refused(f"Default attack is ambiguous. It can be {names}.") from None
    kind, named = workable[0], attack.turbo
    turbo = {
        place: _next_turbo_size(die, named.get(place))
        for place, die in turbo_dice_to_size(bout, blow, kind).items()
    }
    return replace(attack, kind=kind.name, turbo=turbo), needs_fire


def _next_turbo_size(die: Die, named: int | None) -> int:
    """With none named it stays as it is. No client names one for a Doppelganger's copy."""
    if named is None:
        return min(die.sizes, key=lambda size: abs(die.resized(size).size - die.size))
    if named not in die.sizes:
        raise Refused(f"That Turbo die can take a size of {number_ranges(die.sizes)}, not {named}.")
    return named
