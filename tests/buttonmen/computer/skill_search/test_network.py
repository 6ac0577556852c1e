import numpy as np
import pytest
from msgspec.structs import replace

from buttonmen.computer.skill_search import network
from buttonmen.computer.skill_search.network import estimate, trained_weights
from buttonmen.computer.skill_search.network_inputs import inputs_of
from buttonmen.computer.skill_search.round_states import RoundStates
from buttonmen.computer.skill_search.state_batch import StateBatch
from buttonmen.computer.skill_search.tally import Breadth
from tests.support.notation import row, table
from training.skill_network import Memory, random_weights, slopes
from training.skill_self_play import train

OWN, THEIRS = "t(4):2 H(8):5 k(12):7", "p(20):9 B(10):6 (6):1 (6):4"


def batch_of(*games):
    states = RoundStates(is_scored=True, breadth=Breadth(0, 0, 0))
    return StateBatch.of(states, [states.state_of(game.position) for game in games])


def chances(*games):
    return estimate(batch_of(*games), trained_weights())[0].tolist()


def test_an_estimate_depends_on_neither_the_order_of_dice_nor_the_seat_nor_the_batch():
    (alone,) = chances(table(OWN, THEIRS))
    turned = " ".join(OWN.split()[::-1])
    found = chances(
        table("(4):1 " * 9, "(6):2"), table(turned, THEIRS), table(THEIRS, OWN, to_act=(1,))
    )
    assert found[1:] == pytest.approx([alone, 1 - alone], abs=1e-5)


@pytest.mark.parametrize("code", ["J", "G", "^"])
def test_it_has_learned_that_an_extra_turn_or_die_helps(code):
    rest, theirs = "(8):6 (10):4 (6):2", "(8):5 (10):7 (6):3"
    plain, skilled = chances(table(rest, theirs), table(code + rest, theirs))
    assert skilled > plain + 0.03


def test_a_round_that_cannot_be_lost_is_known_unless_a_die_may_change():
    games = [table(f"{code}(1):1", "(2):2") for code in ("", "H")]
    for game in games:
        ahead = replace(game.position.seats[0], captured=row("(20):1"))
        game.position = game.position.with_seat(0, ahead)
    found, is_known = estimate(batch_of(*games), trained_weights())
    assert (found[0], is_known.tolist()) == (1, [True, False])


def test_weights_still_load_once_a_skill_is_added(monkeypatch):
    before = trained_weights()
    monkeypatch.setattr(network, "SKILL_CODES", "§" + network.SKILL_CODES)
    after = trained_weights.__wrapped__()
    assert not after.die[0].any()
    assert (after.die[1:] == before.die).all()


def test_the_slopes_are_those_of_the_cross_entropy():
    inputs = inputs_of(batch_of(table(OWN, THEIRS), table("(8):3", "^(6):5 (4):4")))
    rng, targets = np.random.default_rng(0), np.array([0.8, 0.3])
    weights = network.Weights(*(each.astype(float) for each in random_weights(inputs, rng)))

    def loss():
        found = network.activations(inputs, weights).chance
        return -np.mean(targets * np.log(found) + (1 - targets) * np.log(1 - found))

    for array, slope in zip(weights, slopes(weights, inputs, targets), strict=True):
        at, before = np.unravel_index(np.abs(slope).argmax(), slope.shape), loss()
        array[at] += 1e-7
        assert (loss() - before) / 1e-7 == pytest.approx(slope[at], rel=1e-3)


def test_examples_come_out_of_memory_as_they_went_in():
    inputs = inputs_of(batch_of(table(OWN, THEIRS), table("(8):3", "^(6):5 (4):4")))
    memory = Memory(inputs)
    memory.add(inputs, network.activations(inputs, trained_weights()).chance)
    drawn, targets = memory.draw(8, latest=2, rng=np.random.default_rng(0))
    assert len(set(targets)) == 2
    assert network.activations(drawn, trained_weights()).chance == pytest.approx(targets, abs=1e-5)


def test_training_gives_weights_of_the_shipped_shape():
    trained = train(matchups=1, seed=0)
    assert [each.shape for each in trained] == [each.shape for each in trained_weights()]
    assert all(np.isfinite(each).all() for each in trained)
