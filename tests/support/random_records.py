"""Game records made from seeded random games, and their JSON data."""

import json

import msgspec

from buttonmen.randomness import seal
from buttonmen.records.files import write_record
from buttonmen.records.record import Move, Record, RecordedSeat, rolls
from buttonmen.records.verification import verify
from tests.support.random_games import random_game


def random_record(seed, form="duel"):
    steps = random_game(seed, form)
    moves = (
        Move(
            n, "", step.seat, step.action if n else None, rolls(step.draws), step.events, step.after
        )
        for n, step in enumerate(steps)
    )
    seats = (RecordedSeat(f"Player {n}", tuple(each)) for n, each in enumerate(steps[0].action))
    return Record(1, tuple(seats), steps[0].after.rules, seal(str(seed)), str(seed), tuple(moves))


def data_of(record):
    """Return the record as the JSON data of its file."""
    return json.loads(write_record(record))


def check(data):
    """Verify a record that is given as JSON data, and return the verdict."""
    return verify(msgspec.convert(data, Record, str_keys=True))
