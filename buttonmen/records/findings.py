"""The results of verifying a record, and their wording."""

from enum import StrEnum
from typing import NamedTuple

from buttonmen.randomness import Draw, DrawReason


class Result(StrEnum):
    VERIFIED = "verified"
    MISMATCH = "mismatch"  # whatever the rules are, the seed did not give this record
    RETOLD = "retold"  # the rules may have changed since the game, or else the record has


class Finding(NamedTuple):
    """One problem found in a record."""

    result: Result
    move: int | None
    text: str


class Report(NamedTuple):
    """All that verifying a record found."""

    moves: int
    rolls: int
    findings: list[Finding]  # mismatches first

    @property
    def result(self) -> Result:
        return self.findings[0].result if self.findings else Result.VERIFIED

    @property
    def headline(self) -> str:
        return {
            Result.VERIFIED: "Verified: every roll matches the seed.",
            Result.MISMATCH: "Not verified: this record does not match its seed.",
            Result.RETOLD: "Not verified: today's rules would tell this game differently.",
        }[self.result]

    @property
    def meaning(self) -> str:
        """What the result does and does not prove, in words."""
        rolls = f"{self.rolls:,} roll{'s' * (self.rolls != 1)}"
        return {
            Result.VERIFIED: f"The seed fits the seal, it gives the {rolls} listed, "
            f"and all {self.moves:,} moves follow from them by the rules.",
            Result.MISMATCH: "It is not a whole and true record of a game played with this seal.",
            Result.RETOLD: f"The seed fits the seal, and it gives the {rolls} listed. "
            "Either the rules have changed since this game was played, or its record has.",
        }[self.result]


def mismatch(move: int | None, text: str) -> Finding:
    """Return a finding that the record does not match its seed."""
    return Finding(Result.MISMATCH, move, text)


def rules_differ(move: int, how: str) -> Finding:
    """Return a finding that today's rules would play this move differently."""
    text = f"Today's rules would tell move {move} differently: {how}"
    return Finding(Result.RETOLD, move, text)


def draw_name(draw: Draw) -> str:
    """Return what to call a draw in a message, such as `d6` or `toss`."""
    return {
        DrawReason.OPENING: f"d{draw.among}",
        DrawReason.REROLL: f"d{draw.among}",
        DrawReason.SIZE: "new size",
        DrawReason.SKILL: "new skill",
        DrawReason.CARD: "card",
        DrawReason.RECIPE: "random pick",
        DrawReason.TOSS: "toss",
    }[draw.why]
