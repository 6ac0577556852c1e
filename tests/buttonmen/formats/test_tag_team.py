"""Ann and Cy against Bob and Dee. With six, Eve joins the first team and Flo the second."""

import pytest

from buttonmen import (
    Auxiliary,
    Choose,
    Decline,
    Focus,
    Pass,
    Phase,
    Regain,
    Reroll,
    Reserve,
    SendIn,
    Surrender,
    TagIn,
    TakeChance,
    Teleport,
)
from tests.support.notation import (
    ANN,
    BOB,
    CY,
    DEE,
    EVE,
    FLO,
    attack,
    power,
    seated,
    show,
    skill,
    started,
)

SAFE = "d(4):1"  # a lone Stealth die can neither attack nor be taken by another
THREES = ["(6):3 (8):3 | (4):1"] * 4


def four(ann=SAFE, bob=SAFE, cy=SAFE, dee=SAFE, **more):
    return seated("tag-team", ann, bob, cy, dee, **more)


def sent_in(game, first=ANN, second=BOB, rolls=()):
    return game.play(SendIn(first), seat=ANN).play(SendIn(second), rolls)


# Before the first turn


@pytest.mark.parametrize(("seats", "teams"), [(4, [(0, 2), (1, 3)]), (6, [(0, 2, 4), (1, 3, 5)])])
def test_two_teams_sit_alternately(seats, teams):
    position = started("tag-team", *["(6)"] * seats).position
    assert [position.members(0), position.members(1)] == teams


@pytest.mark.parametrize("seats", [2, 3, 5, 8])
def test_it_is_for_four_or_six(seats):
    with pytest.raises(ValueError, match=f"is for 4 or 6 players, not {seats}"):
        started("tag-team", *["(6)"] * seats)


def test_each_player_brings_one_button():
    pair = [seat.button for seat in four().position.seats[:2]]
    with pytest.raises(ValueError, match="each player brings one button, not 2"):
        started("tag-team", *[pair] * 4)


def test_a_teams_first_seat_says_who_starts_in_the_ring():
    game = started("tag-team", *["(6)"] * 4)
    assert game.waiting == (Phase.RING, ANN, BOB)
    assert game.moves(BOB) == [SendIn(BOB), SendIn(DEE)]
    assert game.refusal(SendIn(CY), CY) == "It is not your turn."
    assert game.refusal(SendIn(DEE), ANN) == "That player is not on your team."
    assert game.refusal(Pass(), ANN) == "First say who of your team is in the ring."
    assert sent_in(game, CY, BOB, rolls=[1, 2, 3, 4]).ring == {CY, BOB}


def test_a_teams_pick_is_secret_until_both_have_picked():
    one, other = (started("tag-team", *["(X)"] * 4).play(SendIn(n), seat=ANN) for n in (ANN, CY))
    assert one.events == other.events
    for seats in ([BOB, DEE], []):
        assert one.position.view_for(seats) == other.position.view_for(seats)
    assert other.position.view_for([ANN]).seats[ANN].pick == CY
    assert other.play(SendIn(DEE)).log[-1] == "Cy and Dee entered the ring."


def test_everyone_chooses_sizes_and_rolls():
    game = sent_in(started("tag-team", *["(X)"] * 4))
    assert game.waiting == (Phase.CHOOSE, ANN, BOB, CY, DEE)
    for seat in (DEE, CY, BOB):
        game.play(Choose({"X": 4 + seat}), seat=seat)
    game.play(Choose({"X": 4}), rolls=[1, 2, 3, 4])
    assert game.rows == ("(X=4):1", "(X=5):2", "(X=6):3", "(X=7):4")


def test_only_the_two_in_the_ring_contest_the_initiative():
    game = sent_in(started("tag-team", "(6)", "(6)", "f(6)", "c(6)"), rolls=[5, 4, 1, 1])
    assert game.waiting == (Phase.ATTACK, BOB)


def test_the_two_in_the_ring_may_use_focus_and_chance():
    game = sent_in(started("tag-team", "(6)", "(6)", "f(6)", "c(6)"), CY, DEE, [1, 1, 5, 4])
    assert game.waiting == (Phase.INITIATIVE, CY)
    assert game.play(Focus({0: 3})).waiting == (Phase.INITIATIVE, DEE)
    assert game.play(TakeChance(0), rolls=[2]).play(Decline()).waiting == (Phase.ATTACK, DEE)


def test_auxiliary_dice_are_left_out():
    game = started("tag-team", "(6) +(8)", "(6)", "(6)", "(6)")
    assert Auxiliary(accept=True) not in game.moves(ANN)
    assert sent_in(game, rolls=[1, 2, 3, 4]).rows == ("(6):1", "(6):2", "(6):3", "(6):4")


# Turns


def test_turns_go_round_the_whole_table_to_the_left():
    game = four(turn=CY)
    assert [game.play(Pass()).waiting[1] for _ in range(3)] == [DEE, ANN, BOB]


def test_in_the_ring_you_must_attack_your_opponent_there_if_you_can():
    game = four("(6):5", "(4):2", "(4):2", "(4):2")
    assert game.moves() == [power(0, on=0, defender=BOB)]
    assert game.refusal(Pass()) == "You have an attack, so you cannot pass."


def test_a_die_that_is_hit_is_lost_and_lies_beside_its_owner():
    game = four("(6):5", "(4):2 (8):7").play(power(0, on=0), rolls=[1])
    assert game.rows[:2] == ("(6):1", "(8):7")
    assert (game.lost, game.captured) == (("", "(4):2", "", ""), ("",) * 4)


def test_outside_you_may_regain_reroll_tag_punk_or_pass():
    assert four("(6):3", "(6):3", "(8):3 | (4):1", "(6):3", turn=CY).moves() == [
        skill(0, on=0, defender=DEE),
        TagIn((0,), 0, ANN),
        Regain(0),
        Reroll(0),
        Pass(),
    ]


@pytest.mark.parametrize(
    ("seat", "action", "reason"),
    [
        (ANN, skill(0, on=0, defender=DEE), "Only a player outside the ring can punk."),
        (ANN, skill(0, on=0, defender=CY), "You cannot attack your own team."),
        (ANN, skill(0, on=0, defender=ANN), "Pick another player's die."),
        (ANN, skill(0, on=0, defender=4), "Pick another player's die."),
        (ANN, skill(0, on=0, defender=-1), "Pick another player's die."),
        (ANN, TagIn((0,), 0, CY), "You are already in the ring."),
        (ANN, Regain(0), "Only a player outside the ring can reroll or regain a die."),
        (ANN, Reroll(0), "Only a player outside the ring can reroll or regain a die."),
        (CY, skill(0, on=0, defender=BOB), "You are outside the ring, so you cannot attack a"),
        (CY, skill(0, on=0, defender=ANN), "You cannot attack your own team."),
        (CY, power(0, on=0, defender=DEE), "From outside the ring you can only make a Skill"),
        (CY, Teleport(0, 0, DEE), "From outside the ring you can only make a Skill"),
        (CY, attack(0, 1, on=0, defender=DEE), "3 + 3 is 6, but that die shows 3."),
        (CY, TagIn((0,), 0, BOB), "You can only tag your own partner."),
        (CY, TagIn((0,), 0, DEE), "You can only tag your own partner."),
        (CY, TagIn((0, 1), 0, ANN), "3 + 3 is 6, but that die shows 3."),
        (CY, TagIn((0,), 2, ANN), "One of those dice is not on the table."),
        (CY, Regain(1), "That is not one of your lost dice."),
        (CY, Regain(-1), "That is not one of your lost dice."),
        (CY, Reroll(2), "That die is not on the table."),
    ],
)
def test_a_move_that_the_seat_does_not_have_is_refused_with_the_reason(seat, action, reason):
    assert four(*THREES, turn=seat).refusal(action).startswith(reason)


def test_a_punk_is_a_skill_attack_on_an_opponent_outside_who_loses_that_die():
    game = four(cy="(4):2 (6):3", dee="(8):5 (4):4", turn=CY).play(skill(0, 1, on=0), [1, 6])
    assert (game.rows[2:], game.lost[DEE]) == (("(4):1 (6):6", "(4):4"), "(8):5")
    assert (game.log[0], game.ring) == ("Cy punked Dee.", {ANN, BOB})


def test_a_punked_die_can_be_regained():
    game = four(cy="(6):5", dee="(8):5", turn=CY).play(skill(0, on=0), rolls=[1])
    assert game.play(Regain(0), rolls=[7]).rows[DEE] == "(8):7"


def test_skills_act_in_a_punk():
    game = four(cy="Jm(6):5", dee="G(8):5 I(6):5", turn=CY)
    assert skill(0, on=1, defender=DEE) not in game.moves()
    game.play(skill(0, on=0), rolls=[2, 3])
    assert (game.rows[2:], game.waiting) == (("m(8):2", "(8):3 I(6):5"), (Phase.ATTACK, CY))


def test_a_player_outside_is_not_pinned_by_having_no_dice():
    game = four(cy="(6):5", dee="(8):5", turn=CY).play(skill(0, on=0), rolls=[1])
    assert (game.waiting, game.moves()) == ((Phase.ATTACK, DEE), [Regain(0), Pass()])


def test_scoring_skills_do_nothing_so_null_and_value_mark_no_die():
    game = four("nv(6):5", "p(4):2 (8):7").play(power(0, on=0), rolls=[1])
    assert game.lost[BOB] == "p(4):2"


def test_teleport_works_on_the_opponent_in_the_ring():
    game = four("T(4):1", "(8):7").play(Teleport(0, 0), rolls=[5])
    assert game.rows[:2] == ("T(8):5", "(4):1")


# The end of a round


def test_a_team_is_pinned_when_its_player_in_the_ring_loses_their_last_die():
    game = four("(6):5", "(4):2", dee="(20):20 (20):20").play(power(0, on=0), rolls=[1])
    assert game.log[-2:] == ["Bob was pinned.", "Ann and Cy won round 1."]
    assert (game.position.wins, game.position.last_scores) == ((1, 0), None)


def test_booming_your_last_die_pins_you():
    game = four("b(6):5", "(4):2").play(attack(0, on=0, kind="Boom"), rolls=[1])
    assert game.log[-2:] == ["Ann was pinned.", "Bob and Dee won round 1."]


def test_a_round_is_drawn_when_every_seat_passes_in_a_row():
    game = four().passes(3).play(Reroll(0), rolls=[1]).passes(3)
    assert game.position.round == 1
    assert game.passes(1).log[-2:] == ["Everyone passed.", "Round 1 was a draw."]


@pytest.mark.parametrize(("seats", "limit"), [(4, 400), (6, 600)])
def test_a_round_is_drawn_after_100_turns_for_each_seat(seats, limit):
    game = seated("tag-team", *[SAFE] * seats, turns=limit - 2).passes(1)
    assert game.position.round == 1
    game.passes(1)
    assert game.log[-2:] == [f"The limit of {limit} turns was reached.", "Round 1 was a draw."]
    assert game.position.turns == 0


def test_a_pin_on_the_last_turn_counts():
    assert four("(6):5", "(4):2", turns=399).play(power(0, on=0), [1]).position.wins == (1, 0)


def test_a_surrender_gives_up_the_round_for_the_team():
    assert four(turn=DEE).play(Surrender()).position.wins == (1, 0)


def test_each_round_starts_with_an_empty_ring_and_every_die_back():
    game = four(*THREES).play(Surrender())
    assert (game.waiting, game.ring, game.lost) == ((Phase.RING, ANN, BOB), set(), ("",) * 4)
    assert sent_in(game, rolls=[1] * 3 + [2] * 9).rows[DEE] == "(6):2 (8):2 (4):2"


def test_reserve_and_resizing_are_offered_to_the_team_that_lost():
    game = sent_in(started("tag-team", *["(X) r(8)"] * 4))
    for seat in (ANN, BOB, CY):
        game.play(Choose({"X": 4}), seat=seat)
    game.play(Choose({"X": 4}), rolls=[1, 2, 3, 4]).play(Surrender())
    assert game.waiting == (Phase.RESERVE, ANN, CY)
    sent_in(game.play(Reserve(1), seat=CY).play(Reserve()))
    assert game.waiting == (Phase.CHOOSE, ANN, CY)
    assert show(game.position.seats[CY].recipe) == "(X) (8)"


# The match


def test_a_match_is_three_rounds_unless_agreed_otherwise():
    assert started("tag-team", *["(6)"] * 4).position.rules.rounds == 3


@pytest.mark.parametrize("rounds", [0, 100])
def test_a_match_has_a_limit(rounds):
    with pytest.raises(ValueError, match="A match is 1 to 99 rounds"):
        started("tag-team", *["(6)"] * 4, rounds=rounds)


@pytest.mark.parametrize(
    ("rounds", "number", "wins", "is_over"),
    [
        (1, 1, (0, 0), True),
        (3, 1, (0, 0), False),
        (3, 2, (0, 1), True),
        (3, 2, (0, 0), False),
        (3, 3, (0, 0), True),
        (4, 2, (0, 1), False),
        (7, 5, (1, 3), True),
    ],
)
def test_the_match_goes_to_the_team_with_more_rounds_once_that_is_certain(
    rounds, number, wins, is_over
):
    position = four(rules={"rounds": rounds}, round=number, wins=wins).play(Surrender()).position
    assert (position.phase, position.winner) == ((Phase.OVER, 1) if is_over else (Phase.RING, None))


def test_level_rounds_make_a_draw():
    assert four(round=3, wins=(1, 1)).passes(4).result is None


# Six players


@pytest.mark.parametrize("partner", [CY, EVE])
def test_either_partner_outside_may_tag_in(partner):
    game = seated("tag-team", *["(6):3"] * 6, turn=partner)
    assert game.refusal(TagIn((0,), 0, CY + EVE - partner)) == (
        "You can only tag a player who is in the ring."
    )
    assert game.play(TagIn((0,), 0), rolls=[1]).ring == {partner, BOB}


@pytest.mark.parametrize("opponent", [DEE, FLO])
def test_either_opponent_outside_may_be_punked(opponent):
    game = seated("tag-team", *["(6):3"] * 6, turn=CY)
    assert game.refusal(skill(0, on=0)) == "Say whose die you mean."
    assert game.play(skill(0, on=0, defender=opponent), rolls=[1]).lost[opponent] == "(6):3"
