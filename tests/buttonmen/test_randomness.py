import hmac

import pytest

from buttonmen import RandomChance, Tape
from buttonmen.randomness import Draw, DrawReason, SealedChance, TapeExhausted, seal

D6 = range(1, 7)
D20 = range(1, 21)


def rolls(chance, count=20):
    return [chance.pick(D20, DrawReason.REROLL) for _ in range(count)]


def test_the_same_seed_and_move_give_the_same_rolls():
    assert rolls(SealedChance("seed", 7)) == rolls(SealedChance("seed", 7))


@pytest.mark.parametrize(("seed", "move"), [("seed", 8), ("Seed", 7)])
def test_another_seed_or_move_gives_other_rolls(seed, move):
    assert rolls(SealedChance(seed, move)) != rolls(SealedChance("seed", 7))


def test_a_player_can_work_out_sealed_rolls_from_the_documented_derivation():
    digests = (hmac.new(b"seed", f"7:{n}".encode(), "sha256").hexdigest() for n in range(20))
    assert rolls(SealedChance("seed", 7)) == [int(digest, 16) % 20 + 1 for digest in digests]


def test_numbers_that_would_favour_the_low_faces_are_skipped(monkeypatch):
    # 2**256 leaves 4 over when divided by 6. No real seed is known to land on those four numbers.
    numbers = iter([2**256 - 1, 2**256 - 4, 2**256 - 5])
    monkeypatch.setattr(hmac, "digest", lambda *_: next(numbers).to_bytes(32))
    chance = SealedChance("seed", 0)
    assert chance.pick(D6, DrawReason.REROLL) == 6
    assert chance.draws == [Draw(DrawReason.REROLL, 6, 6)]


def test_sealed_chance_records_every_draw_in_order():
    chance = SealedChance("seed", 0)
    face, seat = chance.pick(D20, DrawReason.OPENING), chance.pick((0, 1), DrawReason.TOSS)
    assert chance.draws == [
        Draw(DrawReason.OPENING, 20, face),
        Draw(DrawReason.TOSS, 2, seat, (0, 1)),
    ]


def test_a_seal_is_the_sha256_of_the_seed():
    assert seal("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_random_chance_follows_its_seed_and_reaches_every_face():
    assert rolls(RandomChance(1)) == rolls(RandomChance(1)) != rolls(RandomChance(2))
    assert set(rolls(RandomChance(1), 500)) == set(D20)


def test_a_tape_plays_in_order_and_keeps_what_is_left():
    tape = Tape([4, 19, 2])
    assert (rolls(tape, 2), tape.unused) == ([4, 19], [2])


def test_a_tape_refuses_a_face_that_the_die_lacks():
    with pytest.raises(ValueError, match=r"The tape's 7 is not among \[1, 2, 3, 4, 5, 6\]"):
        Tape([7]).pick(D6, DrawReason.REROLL)


def test_a_tape_that_runs_out_says_what_could_come_next():
    with pytest.raises(TapeExhausted) as need:
        Tape().pick(D6, DrawReason.REROLL)
    assert need.value.options == D6
