"""Tag-Team Wrasslin', by Mojo S. Po: two teams of two or three, seated alternately."""

from collections.abc import Iterator

from msgspec.structs import replace

from buttonmen.actions import Action, SendIn
from buttonmen.die_properties import in_play
from buttonmen.errors import IllegalMove
from buttonmen.events import Decided, Event, Pinned, RingSet
from buttonmen.formats.base import TurnRights, Verdict, leader
from buttonmen.formats.unscored import RingFormat
from buttonmen.move_interfaces import Preparation
from buttonmen.position import Phase, Position, Rules
from buttonmen.randomness import Chance

MAX_MATCH_ROUNDS = 99
TEAMS = (0, 1)


class RingChoice(Preparation):
    """The phase in which each team's first seat says, in secret, who is in the ring.

    It can come in mid-round.
    """

    phase = Phase.RING

    def begin(self, position: Position) -> Position:
        asked = (team for team in TEAMS if len(_ring_candidates(position, team)) > 1)
        return replace(position, to_act=tuple(position.members(team)[0] for team in asked))

    def moves(self, position: Position, seat: int) -> Iterator[Action]:
        return map(SendIn, _ring_candidates(position, position.seats[seat].team))

    def act(self, position: Position, seat: int, action: Action, log: list[Event]) -> Position:
        team = position.seats[seat].team
        if not isinstance(action, SendIn):
            raise IllegalMove("First say who of your team is in the ring.")
        if action.seat not in position.members(team):
            raise IllegalMove("That player is not on your team.")
        if action.seat not in _ring_candidates(position, team):
            raise IllegalMove("A player without dice cannot go in the ring.")
        log.append(Decided(seat))
        return position.with_pick(seat, action.seat)

    def finish(self, position: Position, chance: Chance, log: list[Event]) -> Position:
        picks = (position.seats[position.members(team)[0]].pick for team in TEAMS)
        ring = tuple(
            _ring_candidates(position, team)[0] if pick is None else pick
            for team, pick in enumerate(picks)
        )
        log.append(RingSet(ring))
        seats = tuple(replace(seat, pick=None) for seat in position.seats)
        position = replace(position, seats=seats, ring=ring)
        if position.initiative is None:
            return position
        return replace(position, phase=Phase.ATTACK, to_act=(position.initiative,))


def _ring_candidates(position: Position, team: int | None) -> list[int]:
    """Return the team's seats that have dice, or will have once they are rolled."""
    members = position.members(team)
    if position.initiative is None:
        return [n for n in members if in_play(position.seats[n].recipe)] or list(members)
    return [n for n in members if position.seats[n].dice]


class TagTeam(RingFormat):
    name = "tag-team"
    title = "Tag-Team Wrasslin'"
    seatings: tuple[int, ...] = (4, 6)
    lineup_phase: Preparation = RingChoice()

    def teams(self, seats: int) -> tuple[int | None, ...]:
        return TEAMS * (seats // 2)

    def check(self, rules: Rules, buttons: int) -> None:
        if not 1 <= rules.rounds <= MAX_MATCH_ROUNDS:
            raise ValueError(f"A match is 1 to {MAX_MATCH_ROUNDS} rounds.")

    def rights(self, position: Position, seat: int) -> TurnRights:
        team = position.seats[seat].team
        assert team is not None
        partner, foe = position.ring[team], position.ring[1 - team]
        if seat == partner:
            return TurnRights(foe=foe, attack=(foe,))
        outside = tuple(other for other in position.members(1 - team) if other != foe)
        return TurnRights(punk=outside, tag=(partner,), reroll=True, regain=True)

    def why_not_tag(self, position: Position, seat: int, other: int) -> str:
        if seat not in position.ring and position.seats[other].team != position.seats[seat].team:
            return "You can only tag your own partner."
        return super().why_not_tag(position, seat, other)

    def verdict(self, position: Position) -> Verdict | None:
        pinned = [seat for seat in position.ring if not position.seats[seat].dice]
        if not pinned:
            return self.stalled(position)
        standing = [int(seat not in pinned) for seat in position.ring]
        return Verdict(leader(standing), why=tuple(map(Pinned, pinned)))

    def surrendered(self, position: Position, seat: int) -> Verdict:
        if verdict := self.forfeit(position, seat):
            return verdict
        raise IllegalMove("The referee has no round to surrender.")

    def result(self, position: Position, verdict: Verdict) -> Verdict | None:
        lead = abs(position.wins[0] - position.wins[1])
        to_play = position.rules.rounds - position.round
        return Verdict(leader(position.wins)) if lead > to_play or not to_play else None
