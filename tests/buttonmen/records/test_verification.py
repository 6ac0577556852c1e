import random
from copy import deepcopy

import pytest
from msgspec.structs import replace

from buttonmen import Auxiliary, Button, Resign, Rules, apply, order, random_action, start
from buttonmen.formats import FORMATS
from buttonmen.randomness import DrawReason, SealedChance, seal
from buttonmen.records.findings import Result
from buttonmen.records.record import Move, Record, RecordedSeat, rolls
from buttonmen.records.verification import verify
from tests.support.random_records import check, data_of, random_record

SEEDS = range(12)


def played(*recipes, seed="a seed", loaded=SealedChance):
    """A duel of one round, in which `loaded` gives the luck."""
    buttons, rules = [Button(each, each) for each in recipes], Rules(wins_needed=(1, 1))
    chance, luck = loaded(seed, 1), random.Random(0)
    position, events = start(buttons, chance, rules)
    moves = [Move(1, "", None, None, rolls(chance.draws), events, position)]
    while position.to_act:
        seat, number = position.to_act[0], len(moves) + 1
        action, chance = random_action(position, seat, luck), loaded(seed, number)
        position, events = apply(position, seat, action, chance)
        moves.append(Move(number, "", seat, action, rolls(chance.draws), events, position))
    seats = tuple(
        RecordedSeat(name, (each,)) for name, each in zip(("Ann", "Bob"), buttons, strict=True)
    )
    return Record(1, seats, rules, seal(seed), seed, tuple(moves))


@pytest.fixture
def data():
    return data_of(played("(6) (8) (12) (20)", "(4) (10) (12) (20)"))


def found(data):
    report = check(data)
    return report.result, [finding.text for finding in report.findings]


def dice_in(data):
    if isinstance(data, dict) and "sides" in data and "value" in data:
        yield data
    elif isinstance(data, dict | list):
        for each in data.values() if isinstance(data, dict) else data:
            yield from dice_in(each)


@pytest.mark.parametrize("form", FORMATS)
def test_honest_games_are_verified(form):
    for seed in SEEDS:
        record = random_record(seed, form)
        report = check(data_of(record))
        assert (report.result, report.findings) == (Result.VERIFIED, [])
        assert report.rolls == sum(len(move.draws) for move in record.moves)


def test_those_games_have_every_kind_of_draw_and_ending():
    moves = [move for form in FORMATS for seed in SEEDS for move in random_record(seed, form).moves]
    # A toss is too rare to leave to luck, so it has the next test.
    drawn = {draw.why for move in moves for draw in move.draws}
    assert drawn | {DrawReason.TOSS} == set(DrawReason)
    assert {m.action.timed_out for m in moves if isinstance(m.action, Resign)} == {True, False}


def test_a_game_with_a_toss_is_verified():
    record = played("(1)", "(1)")
    assert DrawReason.TOSS in [draw.why for move in record.moves for draw in move.draws]
    assert verify(record).findings == []


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("part", ["draws", "events", "position"])
def test_a_changed_roll_is_caught_wherever_it_is(form, part):
    luck, tried = random.Random(form), 0
    for seed in SEEDS[:5]:
        data = data_of(random_record(seed, form))
        key, within = ("result", list) if part == "draws" else ("value", dice_in)
        places = [(move, roll) for move in data["moves"] for roll in within(move[part])]
        for move, roll in luck.sample(places, min(len(places), 2)):
            roll[key] += 1
            (finding,) = check(data).findings
            assert (finding.result, finding.move) == (Result.MISMATCH, move["number"])
            roll[key] -= 1
            tried += 1
    assert tried


def test_it_says_which_move_and_roll(data):
    draw = data["moves"][0]["draws"][2]
    was, draw["result"] = draw["result"], 13
    assert found(data)[1] == [f"Move 1, roll 3 (d12) is 13, but the seed gives {was}."]
    draw["result"] = was
    data["moves"][0]["events"][0]["rows"][0][2]["value"] = 13
    assert found(data)[1] == [
        f"Move 1 has a d12 showing 13 in its events, but the seed's rolls make it {was}."
    ]


@pytest.mark.parametrize("is_owned_up_to", [True, False])
def test_a_game_played_on_from_a_loaded_roll_is_caught(is_owned_up_to):
    class Loaded(SealedChance):
        def pick(self, options, why):
            fair = super().pick(options, why)
            result = 20 if len(options) == 20 else fair
            if is_owned_up_to:
                self.draws[-1] = replace(self.draws[-1], result=result)
            return result

    report = verify(played("(6) (20)", "(4) (12)", loaded=Loaded))
    assert (report.result, report.findings[0].move) == (Result.MISMATCH, 1)


def _add_a_true_draw(draws):
    chance = SealedChance("a seed", 1)
    for sides in [*(draw["among"] for draw in draws), 6]:
        result = chance.pick(range(1, sides + 1), DrawReason.OPENING)
    draws.append({"why": "opening", "among": 6, "result": result})


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        (lambda draws: draws.pop(), "roll 8 (d20) is missing"),
        (lambda draws: draws.pop(0), "but the seed gives"),
        (lambda draws: draws.clear(), "roll 1 (d6) is missing"),
        (lambda draws: draws.reverse(), "but the seed gives"),
        (_add_a_true_draw, "roll 9 (d6) is listed, but was never made"),
        (lambda draws: draws[0].update(among=1, result=1), "roll 1 (d1) is not the roll that"),
        (lambda draws: draws[0].update(why="reroll"), "roll 1 (d6) is not the roll that"),
        (lambda draws: draws[0].update(offered=[6] * 6, result=6), "options that it cannot have"),
        (lambda draws: draws[0].update(why="size", offered=[]), "options that it cannot have"),
    ],
)
def test_an_edited_list_of_draws_is_a_mismatch(data, edit, told):
    edit(data["moves"][0]["draws"])
    result, (text,) = found(data)
    assert result is Result.MISMATCH
    assert told in text


def test_a_changed_seed_is_caught_with_or_without_its_seal(data):
    data["seed"] = "another"
    assert found(data)[1] == ["The seed is not the one promised: its hash is not the seal."]
    data["seal"] = seal("another")
    assert "but the seed gives" in found(data)[1][0]


@pytest.mark.parametrize("form", FORMATS)
def test_no_move_can_be_dropped_repeated_or_moved(form):
    # A yes to an Auxiliary die that is then declined changes nothing, so it would not be missed.
    records = (random_record(seed, form) for seed in SEEDS)
    records = (r for r in records if all(move.action != Auxiliary(False) for move in r.moves))
    record = min(
        (each for each in records if len(each.moves) > 8),
        key=lambda each: len(each.moves),
    )
    moves = record.moves
    for at, move in enumerate(moves):
        before, after = moves[:at], moves[at + 1 :]
        edits = [before, before + after, (*before, move, move, *after)]
        if after:
            swapped = replace(after[0], number=move.number), replace(move, number=after[0].number)
            edits += [(*before, after[0], move, *after[1:]), (*before, *swapped, *after[1:])]
        else:
            edits.append((*moves, replace(move, number=move.number + 1)))
        assert all(verify(replace(record, moves=edit)).findings for edit in edits)


def test_a_truncated_game_says_where_it_stops(data):
    del data["moves"][3:]
    assert found(data) == (Result.MISMATCH, ["The record stops at move 3, before the end."])


def test_a_later_fix_to_the_rules_is_not_called_a_bad_roll(monkeypatch):
    with monkeypatch.context() as then:
        then.setattr(order, "REROLL", type(order.REROLL)(**vars(order.REROLL) | {"stay": ()}))
        old = played("k(6) k(8) k(12)", "k(4) k(10) k(12)")
        assert verify(old).result is Result.VERIFIED
    report = verify(old)
    assert {finding.result for finding in report.findings} == {Result.RETOLD}
    assert report.findings[0].text.startswith("Today's rules would tell move ")

    data = data_of(old)
    [move for move in data["moves"] if move["draws"]][-1]["draws"][0]["result"] += 1
    assert check(data).result is Result.MISMATCH


def test_an_edit_that_would_have_the_rules_draw_for_ever_is_caught():
    data = data_of(played("M(C) (X)", "(6) (X)"))
    data["moves"][1]["position"]["seats"][0]["secret"][0]["sides"] = [15]
    assert [finding.move for finding in check(data).findings] == [2]


def test_other_edits_never_pass_or_crash(data):
    edits = [
        lambda data: data["rules"].update(format="checkers"),
        lambda data: data["rules"].update(wins_needed=[1, 2]),
        lambda data: data["seats"].pop(),
        lambda data: data["seats"][0].update(random=True),
        lambda data: data["seats"][0]["buttons"][0].update(recipe="(7)"),
        lambda data: data["moves"][1].update(seat=9),
        lambda data: data["moves"][1].update(action=None),
        lambda data: data["moves"][1].update(action={"type": "Pass"}),
        lambda data: data["moves"][1]["events"].pop(),
        lambda data: data["moves"][1]["events"].append({"type": "Passed", "seat": 9}),
        lambda data: [move["position"].update(seats=[]) for move in data["moves"]],
        lambda data: data["moves"][-1]["position"].update(wins=[7, 7]),
    ]
    for edit in edits:
        edit(edited := deepcopy(data))
        assert check(edited).findings


def round_end_in(data):
    return next(each for each in data["moves"][-1]["events"] if each["type"] == "RoundEnded")


def test_a_record_from_before_rounds_listed_their_dice_is_verified(data):
    del round_end_in(data)["kept"], round_end_in(data)["captured"]
    assert found(data) == (Result.VERIFIED, [])


def test_scored_dice_that_were_changed_are_caught(data):
    round_end_in(data)["captured"] = round_end_in(data)["captured"][::-1]
    assert found(data)[0] != Result.VERIFIED
