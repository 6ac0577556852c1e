"""The controls for a turn. Only what this seat can really do is offered."""

from django.utils.functional import cached_property

from buttonmen import Action, Attack, Pass, Regain, Reroll, TagIn, Teleport
from buttonmen.dice import Die
from buttonmen.english import listed
from buttonmen.errors import IllegalMove
from buttonmen.phases.turns import Turn
from games.errors import Refused
from games.web.table.attack_questions import AttackQuestions
from games.web.table.move_form import read_attack
from games.web.table.phase_controls import PhaseControls, turn_down_row
from games.web.table.radio_rows import RadioRow
from games.web.table.selectable_moves import SelectableMove, selectable_moves, submit_button_for


class TurnControls(PhaseControls):
    @cached_property
    def turn(self) -> Turn:
        return Turn(self.position, self.number)

    @cached_property
    def _kinds(self) -> dict[int, list[str]]:
        """The kinds of attack that are on, by the seat attacked."""
        return {n: [kind.name for kind in bout.kinds()] for n, bout in self.turn.bouts.items()}

    @cached_property
    def _others(self) -> list[Action]:
        for bout in self.turn.bouts.values():
            bout.kinds()  # needed anyway, and it then answers whether a pass is legal
        return list(self.turn.other_moves())

    @cached_property
    def kinds(self) -> str:
        names = dict.fromkeys(name for n in self._open_to("attack") for name in self._kinds[n])
        return listed(names, "or") if names else ""

    @cached_property
    def ways(self) -> list[SelectableMove] | None:
        return selectable_moves(self.turn)

    @cached_property
    def punks(self) -> list[int]:
        """The seats on which a punk is on."""
        return self._open_to("punk")

    @cached_property
    def partner(self) -> tuple[int, str] | None:
        """The seat and name of a team-mate who can be attacked, as while the referee is out."""
        return next(((other, self.names[other]) for other in self._open_to("partner")), None)

    @property
    def is_aimed_at_partner(self) -> bool:
        return self.sent.get("move") == "attack-partner"

    def _open_to(self, button: str) -> list[int]:
        """Return the seats on which this button has an attack to send."""
        seats = (other for other, kinds in self._kinds.items() if kinds)
        return [other for other in seats if submit_button_for(self.turn, other) == button]

    @cached_property
    def tags(self) -> list[int]:
        return [other for other in self.turn.rights.tag if any(self.turn.tags(other))]

    @property
    def openings(self) -> list[str]:
        """The first tag and the first punk that are on, spelled out."""
        tags = (next(self.turn.tags(other)) for other in self.tags[:1])
        punks = (next(self.turn.aimed(self.turn.bouts[n].attacks(), n)) for n in self.punks[:1])
        return [*map(self._opening, tags), *map(self._opening, punks)]

    def _opening(self, move: TagIn | Attack) -> str:
        what, other, target = (
            ("tag", move.seat, move.target)
            if isinstance(move, TagIn)
            else ("punk", move.defender, move.targets[0])
        )
        assert other is not None
        own = listed(self.seat.dice[place].value for place in move.attackers)
        theirs = self.position.seats[other].dice[target].value
        return f"A {what} is on: your {own} against {self.names[other]}'s {theirs}."

    @cached_property
    def uses(self) -> dict[int, str]:
        """For each seat whose dice can be picked, the buttons that they can be picked for."""
        teleports = {
            self.turn.defender(m.defender) for m in self._others if isinstance(m, Teleport)
        }
        by_button = {
            "attack": self._open_to("attack"),
            "partner": self._open_to("partner"),
            "punk": self.punks,
            "tag": self.tags,
            "teleport": teleports,
        }
        seats = {other for others in by_button.values() for other in others}
        return {n: " ".join(name for name in by_button if n in by_button[name]) for n in seats}

    @property
    def can_pass(self) -> bool:
        return Pass() in self._others

    @cached_property
    def can_teleport(self) -> bool:
        return any(isinstance(move, Teleport) for move in self._others)

    @property
    def rerollable(self) -> list[int]:
        return [move.die for move in self._others if isinstance(move, Reroll)]

    @property
    def regainable(self) -> list[tuple[int, Die]]:
        return [(m.die, self.seat.lost[m.die]) for m in self._others if isinstance(m, Regain)]

    @cached_property
    def can_only_pass(self) -> bool:
        return not self.uses and self._others == [Pass()]

    @property
    def can_surrender(self) -> bool:
        try:
            return bool(self.turn.form.surrendered(self.position, self.number))
        except IllegalMove:
            return False

    @cached_property
    def takes_several_targets(self) -> bool:
        return any(
            (kind.fits(1, 2) or kind.in_pairs) and kind.at_hand(bout.own, bout.theirs)
            for bout in map(self.turn.bouts.__getitem__, self.turn.rights.attack)
            for kind in {kind for piece in bout.own for kind in piece.traits.attacks}
        )

    @cached_property
    def fire_rows(self) -> list[RadioRow]:
        bout = next((bout for n, bout in self.turn.bouts.items() if self._kinds[n]), None)
        donors = bout.donors if bout else []
        return self._as_sent(turn_down_row("fire", each.place, each.die) for each in donors)

    @property
    def is_using_fire(self) -> bool:
        turned = (row.chosen != row.keys[-1].value for row in self.fire_rows)
        return any(turned) or bool(self.asked and self.asked.needs_fire)

    @property
    def questions(self) -> list[RadioRow]:
        return self._as_sent(self.asked.rows) if self.asked else []

    @cached_property
    def asked(self) -> AttackQuestions | None:
        """About the attack that was just sent, or that a link suggests."""
        if not self.sent.get("move", "attack").startswith("attack") or "attackers" not in self.sent:
            return None
        try:
            attack = read_attack(self.sent)
            return AttackQuestions(self.turn.bouts[self.turn.defender(attack.defender)], attack)
        except (Refused, IllegalMove):
            return None
