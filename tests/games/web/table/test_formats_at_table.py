"""What the table offers and says where the rules are not a plain duel's."""

import pytest

from buttonmen import Phase
from games.play.moves import mark_results_seen
from games.web.table.table_page import TablePage
from tests.support.games import at_attack, fresh, lay_out, play, position, set_dice, text
from tests.support.games_by_format import seated


@pytest.fixture
def players(make_player):
    return [make_player(f"P{number}") for number in range(5)]


def test_each_way_lists_the_fire_help_that_makes_it_legal(ann, bob):
    game = lay_out(ann, bob, "(8):3 F(6):4", "(6):5 (4):2")
    ways = TablePage(game, ann).decision.selectable_moves
    assert {(way.kind, *way.attackers, *way.targets): way.fire_amounts for way in ways} == {
        ("Power", "0", "0"): [2, 3],
        ("Power", "0", "1"): [0, 1, 2, 3],
        ("Skill", "0", "0"): [2],
    }


@pytest.mark.parametrize(
    ("format", "seats", "ending"),
    [
        ("duel", 2, "Two passes in a row end a round."),
        ("royale", 2, "After two passes in a row, both players reroll their dice."),
        ("tag-team", 4, "If everyone passes in a row, the round is a draw."),
        ("fifth-wheel", 5, "If everyone passes in a row, the round is a draw."),
        ("chaos", 3, "If everyone passes in a row, the game is a draw."),
    ],
)
def test_the_hint_says_what_passes_lead_to_in_this_format(players, format, seats, ending):
    game = play(seated(players[:seats], format), until=at_attack)
    game = set_dice(game, ["(4):1", *["(6):6"] * (seats - 1)], 0, (0, 1) if seats > 2 else ())
    assert TablePage(game, players[0]).hint == f"Your dice can do nothing just now. {ending}"


def test_the_hint_on_sizes_in_a_royale_is_about_the_new_button(players):
    def is_choosing_again(game):
        return (position(game).round, position(game).phase) == (2, Phase.CHOOSE)

    game = fresh(play(seated(players[:2], "royale"), until=is_choosing_again))
    chooser = players[position(game).to_act[0]]
    game = mark_results_seen(game.pk, chooser, game.version)
    assert TablePage(game, chooser).hint.startswith("Only a button that has just come in chooses")


def test_an_attack_on_a_partner_has_a_button_of_its_own(players, signed_in):
    game = play(seated(players, "fifth-wheel"), until=at_attack)
    rows = ["(6):4", "(6):3", "(6):4 (8):8", "(8):6", ""]
    game = set_dice(game, rows, to_act=0, ring=(2, 1), lost={4: "(4):1"})
    client, address = signed_in(players[0]), game.get_absolute_url()
    assert TablePage(game, players[0]).decision.buttons_by_target_seat == {
        1: "attack",
        2: "partner tag",
    }
    page = text(client.get(address))
    assert page.index(">Tag in<") < page.index(">Attack<") < page.index("P2 is on your team")
    assert 'name="partner" value="2"' in page

    sent = {"seat": 0, "version": game.version, "attackers": 0, "targets": "2:0", "partner": 2}
    assert "That is your partner's die." in text(client.post(address, sent | {"move": "attack"}))
    assert fresh(game).version == game.version
    client.post(address, sent | {"move": "attack-partner"})
    assert [die.value for die in position(game).seats[2].dice] == [8]
