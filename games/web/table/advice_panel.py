"""The computer's advice on the table page: the move in words, and the move form filled in."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any, assert_never

from django.http import QueryDict
from django.utils import timezone
from django.utils.http import urlencode

import buttonmen as core
from buttonmen import Position
from buttonmen.formats.duel import Duel
from buttonmen.narration import describe_move
from buttonmen.phases.size_choice import SizeMenu
from buttonmen.phases.turns import Turn
from games import terms_and_seat_names
from games.computer.odds import Odds
from games.models import Advice, Game, Seat
from games.models.games import Viewer

POLL_DURATION = timedelta(seconds=20)

FormFields = dict[str, Any]


def advice_panel_for(game: Game, viewer: Viewer) -> "AdvicePanel | None":
    """Return the viewer's advice panel, or None unless they may ask for advice."""
    seat = next((each for each in game.seats_of(viewer) if each.is_awaited), None)
    if seat is None or game.status != Game.Status.PLAYING or not game.is_solo:
        return None
    asked = Advice.objects.filter(seat=seat, question=seat.awaited_since or 0)
    return AdvicePanel(game, seat, asked.first())


@dataclass(frozen=True)
class AdvicePanel:
    game: Game
    seat: Seat
    advice: Advice | None  # None until they ask

    @cached_property
    def action(self) -> core.Action | None:
        return self.advice.action if self.advice else None

    @cached_property
    def _position(self) -> Position:
        position = self.game.view_for([self.seat])
        assert position is not None
        return position

    @property
    def _turn(self) -> Turn:
        return Turn(self._position, self.seat.number)

    @property
    def is_due(self) -> bool:
        """True if the page should poll for the advice. It soon stops, as a reload undoes picks."""
        advice = self.advice
        return bool(
            advice and advice.is_pending and timezone.now() < advice.asked_at + POLL_DURATION
        )

    @property
    def odds(self) -> str:
        """The chance to win, as a sentence. Empty outside a duel, where it only ranks the moves."""
        assert self.advice is not None
        if self._position.rules.format != Duel.name:
            return ""
        odds = Odds(self.advice.chance, self.advice.is_exact)
        how = "exact, with best play on both sides" if odds.exact else "an estimate"
        return f"Your chance to win the round is then {odds} ({how})."

    @property
    def picks(self) -> QueryDict:
        """The table's form, as it would be sent for the advised move."""
        return QueryDict(urlencode(self._fields() | {"version": self.game.version}, doseq=True))

    def _fields(self) -> FormFields:
        """Return the move form's values for the advised move."""
        action = self.action
        match action:
            case core.Attack(attackers, targets, kind, fire, turbo, defender):
                pairs = dict(zip(attackers, targets, strict=False))
                return {
                    **self._dice_fields(
                        "attack", attackers, targets, self._turn.defender(defender)
                    ),
                    "kind": kind or "",
                    **_prefixed_fields("fire", fire)
                    | _prefixed_fields("turbo", turbo)
                    | _prefixed_fields("pair", pairs),
                }
            case core.Teleport(die, target, defender):
                return self._dice_fields(
                    "teleport", (die,), (target,), self._turn.defender(defender)
                )
            case core.TagIn(attackers, target, other):
                return self._dice_fields("tag", attackers, (target,), self._turn.tagged(other))
            case core.Reroll(die):
                return {"move": "reroll", "attackers": die}
            case core.Focus(values):
                return _prefixed_fields("focus", values)
            case core.Choose(swing, options, plasma):
                dice = list(enumerate(SizeMenu(self._position.seats[self.seat.number]).recipe))
                sizes = zip((at for at, die in dice if die.options), options, strict=True)
                skills = zip((at for at, die in dice if die.plasma), plasma, strict=True)
                swings = {f"swing-{letter}": size for letter, size in swing.items()}
                return (
                    swings
                    | _prefixed_fields("option", dict(sizes))
                    | _prefixed_fields("plasma", dict(skills))
                )
            case core.Answer(asker, picks):
                return {f"picks-{asker}": picks}
            case core.Regain(die):
                return {"move": "regain", "lost": die}
            case (
                core.Auxiliary()
                | core.Reserve()
                | core.SendIn()
                | core.BringIn()
                | core.TakeChance()
                | core.Decline()
                | core.Pass()
                | core.Surrender()
                | core.Resign()
                | None
            ):
                return {}  # these have a button of their own, or the template picks for them
            case _:
                assert_never(action)

    def _dice_fields(
        self, move: str, own: tuple[int, ...], targets: tuple[int, ...], other: int
    ) -> FormFields:
        """Return the form values that select these dice of the player's and of seat `other`."""
        seat = "" if self.game.is_for_two else f"{other}:"
        return {"move": move, "attackers": own, "targets": [f"{seat}{at}" for at in targets]}

    @property
    def words(self) -> str:
        """The advised move in words, to follow "Advice:"."""
        assert self.action is not None
        names = terms_and_seat_names.seat_names(self.game)
        return describe_move(self._position, self.seat.number, self.action, names, as_advice=True)


def _prefixed_fields(prefix: str, values: dict[int, int] | dict[int, str]) -> FormFields:
    """Return the values keyed by field name, as `prefix-INDEX`."""
    return {f"{prefix}-{place}": value for place, value in values.items()}
