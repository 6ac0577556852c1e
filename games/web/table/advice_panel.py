"""Advice as the table shows it: in words, and as the form filled in."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from typing import Any

from django.http import QueryDict
from django.utils import timezone
from django.utils.http import urlencode

import buttonmen as core
from buttonmen import Position
from buttonmen.dice import changed_values
from buttonmen.english import listed
from buttonmen.formats.duel import Duel
from buttonmen.narration import die_name
from buttonmen.phases.size_choice import SizeMenu
from buttonmen.phases.turns import Turn
from games.computer.odds import Odds
from games.models import Advice, Game, Seat
from games.models.games import Viewer
from games.web.table.phase_controls import describe_die

POLL_DURATION = timedelta(seconds=20)

FormFields = dict[str, Any]


def advice_panel_for(game: Game, viewer: Viewer) -> "AdvicePanel | None":
    """None unless the viewer may ask for advice."""
    seat = next((each for each in game.seats_of(viewer) if each.is_awaited), None)
    if seat is None or game.status != Game.Status.PLAYING or not game.is_solo:
        return None
    asked = Advice.objects.filter(seat=seat, question=seat.awaited_since or 0)
    return AdvicePanel(game, seat, asked.first())


@dataclass(frozen=True)
class AdvicePanel:
    game: Game
    seat: Seat
    advice: Advice | None  # until they ask

    @cached_property
    def action(self) -> core.Action | None:
        return self.advice.action if self.advice else None

    @cached_property
    def _position(self) -> Position:
        position = self.game.view_for([self.seat])
        assert position is not None
        return position

    @property
    def is_due(self) -> bool:
        """Whether the page should look again by itself. Not for ever, as that undoes picks."""
        advice = self.advice
        return bool(
            advice and advice.is_pending and timezone.now() < advice.asked_at + POLL_DURATION
        )

    @property
    def odds(self) -> str:
        """Only in a duel. Elsewhere the computer's figure just ranks the moves."""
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
        match self.action:
            case core.Attack(attackers, targets, kind, fire, turbo, defender):
                pairs = dict(zip(attackers, targets, strict=False))
                return {
                    **self._dice("attack", attackers, targets, defender),
                    "kind": kind or "",
                    **_prefixed_fields("fire", fire)
                    | _prefixed_fields("turbo", turbo)
                    | _prefixed_fields("pair", pairs),
                }
            case core.Teleport(die, target, defender):
                return self._dice("teleport", (die,), (target,), defender)
            case core.TagIn(attackers, target, other):
                return self._dice("tag", attackers, (target,), self._tagged(other))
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
            case core.Regain(die):
                return {"move": "regain", "lost": die}
        return {}

    def _dice(
        self, move: str, own: tuple[int, ...], targets: tuple[int, ...], other: int | None
    ) -> FormFields:
        seat = "" if self.game.is_for_two else f"{self._defender(other)}:"
        return {"move": move, "attackers": own, "targets": [f"{seat}{at}" for at in targets]}

    def _defender(self, named: int | None) -> int:
        return Turn(self._position, self.seat.number).defender(None) if named is None else named

    def _tagged(self, named: int | None) -> int:
        return Turn(self._position, self.seat.number).rights.tag[0] if named is None else named

    @property
    def words(self) -> str:
        """What to do, to follow "Advice:"."""
        own = self._position.seats[self.seat.number]
        match self.action:
            case core.Attack(attackers, targets, kind, _, _, defender):
                theirs = self._theirs(self._defender(defender), targets)
                return f"Make a {kind} attack with {self._own(attackers)} on {theirs}."
            case core.Teleport(die, target, defender):
                theirs = self._theirs(self._defender(defender), (target,))
                return f"Teleport {self._own((die,))} for {theirs}."
            case core.TagIn(attackers, target, other):
                theirs = self._theirs(self._tagged(other), (target,))
                return f"Tag in with {self._own(attackers)} on {theirs}."
            case core.Reroll(die) | core.TakeChance(die):
                return f"Reroll {self._own((die,))}."
            case core.Regain(die):
                return f"Regain your {die_name(own.lost[die])}."
            case core.Focus(values):
                turned = changed_values(own.dice, values)
                turns = (f"{self._own((at,))} down to {value}" for at, value in turned.items())
                return f"Turn {listed(turns)}."
            case core.Choose(swing, options, plasma):
                sizes = [f"{size} for {letter}" for letter, size in swing.items()]
                rest = ["the keys that are down"] * bool(options or plasma)
                return f"Choose {listed(sizes + rest)}."
            case core.Auxiliary(accept):
                return "Accept the die." if accept else "Play without the die."
            case core.Reserve(place):
                return "Add no die." if place is None else "Bring in the die that is picked."
            case core.BringIn(place):
                return f"Bring in {own.bench[place].name}."
            case core.SendIn(seat):
                return f"Send in {self.game.seat_names()[seat]}."
            case core.Decline():
                return "Move second."
        return "Pass."

    def _own(self, places: tuple[int, ...]) -> str:
        return f"your {self._row(self.seat.number, places)}"

    def _theirs(self, seat: int, places: tuple[int, ...]) -> str:
        owner = "the" if self.game.is_for_two else f"{self.game.seat_names()[seat]}'s"
        return f"{owner} {self._row(seat, places)}"

    def _row(self, seat: int, places: tuple[int, ...]) -> str:
        return listed(describe_die(self._position.seats[seat].dice[at]) for at in places)


def _prefixed_fields(prefix: str, values: dict[int, int] | dict[int, str]) -> FormFields:
    return {f"{prefix}-{place}": value for place, value in values.items()}
