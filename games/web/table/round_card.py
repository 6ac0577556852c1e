"""The card that gives a round's result, or the game's, from the events stored in the log."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property

from buttonmen import Phase, Position, events, narrate
from buttonmen.english import listed
from buttonmen.formats.chaos import Chaos
from buttonmen.formats.duel import Duel
from buttonmen.formats.royale import Royale
from games.models import Move
from games.web.table.score_sum import ScoreSum
from games.web.table.seat_wording import SeatWording
from games.web.table.status_line import short_sentence

MAX_OTHER_ROUNDS = 2  # that ended unseen, and are mentioned on the card

_NARRATED_REASONS = (
    events.AttackerCaptured,
    events.InitiativeTied,
    events.KnockedOut,
    events.OutOfRounds,
    events.Pinned,
    events.Stalled,
    events.Stolen,
)


@dataclass(frozen=True)
class Ending:
    """How a round or the game ended."""

    result: events.RoundEnded | None  # None if the game ended in the middle of a round
    causes: Sequence[events.Event]  # the move's events that led to it

    @property
    def is_opening_tie(self) -> bool:
        return any(isinstance(event, events.InitiativeTied) for event in self.causes)


def endings_in(move: Move) -> Iterable[Ending]:
    """Yield each round that the move ended, or else the game if it ended that."""
    causes: list[events.Event] = []
    has_result = False
    for event in move.events:
        if isinstance(event, events.RoundEnded):
            yield Ending(event, causes)
            causes, has_result = [], True
        elif isinstance(event, events.GameEnded) and not has_result:
            yield Ending(None, causes)
        else:
            causes.append(event)


@dataclass(frozen=True)
class RoundCard:
    moves: Sequence[Move]  # that ended a round which the viewer has yet to see; oldest first
    position: Position  # as it is now
    words: SeatWording
    seats: Sequence[int]  # from the top of the page to the bottom

    @property
    def version(self) -> int:
        return self.moves[-1].version

    @property
    def is_final(self) -> bool:
        return self.position.phase is Phase.OVER

    @cached_property
    def _endings(self) -> list[Ending]:
        return [ending for move in self.moves for ending in endings_in(move)]

    @cached_property
    def _ending(self) -> Ending:
        """Return the last round that was played, which a tied opening roll must not hide."""
        played = [each for each in self._endings if not each.is_opening_tie]
        return (played or self._endings)[-1]

    @property
    def is_won(self) -> bool:
        """Return True if the viewer won the round."""
        result = self._ending.result
        return result is not None and any(map(self.words.is_you, result.winners))

    @property
    def title(self) -> str:
        """Return who won the round, or "" if the game ended in the middle of one."""
        return self._title_of(self._ending.result) if self._ending.result else ""

    def _title_of(self, result: events.RoundEnded) -> str:
        if not result.winners:
            return f"Round {result.round} was a draw"
        if len(result.winners) > 1 and any(map(self.words.is_you, result.winners)):
            return f"Your team won round {result.round}"
        return f"{listed(map(self.words.name, result.winners))} won round {result.round}"

    @property
    def notes(self) -> list[str]:
        """Return sentences on how it ended, other rounds that ended unseen, and the tally."""
        results = [each.result for each in self._endings if each is not self._ending]
        others = [f"{self._title_of(each)}." for each in results if each][-MAX_OTHER_ROUNDS:]
        return list(filter(None, [*map(self._reason, self._ending.causes), *others, self._tally]))

    def _reason(self, event: events.Event) -> str:
        """Return a sentence if the event is why the round ended, unless the dice show that."""
        if isinstance(event, events.Surrendered | events.Resigned):
            return f"{short_sentence(event, (), self.words)}."
        if isinstance(event, events.Passed) and self.position.rules.format == Duel.name:
            return "Two passes ended the round."
        return narrate(event, self.words.names) if isinstance(event, _NARRATED_REASONS) else ""

    @property
    def _tally(self) -> str:
        """Return the rounds or knockouts that each side has, with those it needs in a duel."""
        rules, wins = self.position.rules, self.position.wins
        is_only_round = self.is_final and self.position.round == 1
        if rules.format == Chaos.name or is_only_round or not any(wins):
            return ""
        near = self.position.seats[self.seats[-1]].team or 0
        counts = [f"{self._team_name(team)} {wins[team]}" for team in (near, 1 - near)]
        if rules.has_handicap:
            needed = (rules.wins_needed[team] for team in (near, 1 - near))
            counts = [f"{count} of {need}" for count, need in zip(counts, needed, strict=True)]
        tally = f"{'Knockouts' if rules.format == Royale.name else 'Rounds'}: {', '.join(counts)}."
        if rules.format == Duel.name and not (self.is_final or rules.has_handicap):
            return f"{tally} First to {rules.wins_needed[0]}."
        return tally

    def _team_name(self, team: int) -> str:
        members = self.position.members(team)
        if len(members) > 1 and any(map(self.words.is_you, members)):
            return "your team"
        return listed(map(self.words.within, members))

    @cached_property
    def sums(self) -> list[ScoreSum]:
        """Return each seat's score with its dice, or nothing if the round was not scored."""
        result = self._ending.result
        if result is None or result.scores is None:
            return []
        # An older log does not list the dice. The last round's are still on the table.
        captured = result.captured or [seat.captured for seat in self.position.seats]
        kept = result.kept or [seat.dice for seat in self.position.seats]
        return [
            ScoreSum(
                self.words.name(n), result.scores[n], captured[n], kept[n], n == self.seats[-1]
            )
            for n in self.seats
        ]

    @property
    def shows_dice(self) -> bool:
        """Return True if the round's dice are known, and add up to the stored scores."""
        result = self._ending.result
        is_known = self.is_final or bool(result and result.kept)
        return is_known and all(each.adds_up for each in self.sums)

    @property
    def scoring_note(self) -> str:
        """Return the footnote for dice that do not score by their size, or ""."""
        dice = (die for each in self.sums for die in (*each.captured, *each.kept))
        names = dict.fromkeys(name for die in dice for name in die.scored_by)
        return f"* {listed(names)} dice score by their own rules." if names else ""
