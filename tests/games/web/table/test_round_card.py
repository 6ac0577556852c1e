"""The card at the end of a round: what it adds up, who is shown it, and when it goes."""

import random
import re
from html import unescape

import pytest
from django.test import Client
from django.utils.html import strip_tags
from msgspec.structs import replace

from accounts.models import Player
from buttonmen import Attack, Choose, Pass, Resign, Surrender, storage
from buttonmen.events import RoundEnded
from games.models import Game
from games.web.table.table_page import TablePage
from tests.support.duel_phases import end_round, in_round
from tests.support.games import at_attack, duel, fresh, move, next_move, play, position
from tests.support.games_by_format import seated
from tests.support.guests import Browser


def card(client, game, **headers):
    """Return the card's text, with each die as its size in brackets, or None if there is none."""
    page = client.get(game.get_absolute_url(), headers=headers).text
    found = re.search(r'<section class="round-card.*?</section>', page, re.DOTALL)
    if not found:
        return None
    drawn = re.sub(r'<span class="die[^>]*aria-label="(.*?)".*?</svg>', r"[\1]", found[0])
    drawn = re.sub(r'<span class="(mark|size)">.*?</span>', "", drawn)
    return " ".join(unescape(strip_tags(drawn.replace("<", " <"))).split())


def next_round(client, game, version):
    return client.post(f"/games/{game.pk}/next-round/", {"result": version})


@pytest.fixture
def ended(ann, bob):
    """Ann has won round 1, and Bob is to choose a size."""
    return end_round(duel(ann, bob), winner=0)


def test_each_die_is_shown_with_its_points_and_they_make_the_score(ended, ann, bob, signed_in):
    assert card(signed_in(ann), ended) == (
        "You won round 1 Rounds: you 1, them 0. First to 3. Next round "
        "Player Captured + Half of kept = Score "
        "Bob [d6] +6 [d10] +10 none 16 "
        "You [d4] +4 [d6] +6 [d12] +12 [d20] +20 [d10] +10 "
        "[d20] +10 [d12] +6 [Poison d4] \N{MINUS SIGN}4* 64 "
        "* Poison dice score by their own rules."
    )
    assert card(signed_in(bob), ended).startswith("Ann won round 1 Rounds: you 0, them 1.")


def test_value_null_and_warrior_dice_score_as_the_rules_say(ann, bob, signed_in):
    game = in_round(duel(ann, bob), "M(9):9 v(20):3 n(8):1 `(6):6", "(4):1", ("v(12):5 p(7):1", ""))
    shown = card(signed_in(ann), move(game, 0, Attack((0,), (0,), "Power")))
    assert (
        "You [Value d12] +5* [Poison d7] \N{MINUS SIGN}3½* [d4] +4 "
        "[Maximum d9] +4½ [Value d20] +1½* [Null d8] +0* [Warrior d6] +0* 11½ "
        "* Value, Poison, Null and Warrior dice"
    ) in shown


def test_a_draw_by_two_passes_says_so(ann, bob, signed_in):
    game = move(in_round(duel(ann, bob), "s(6):2", "(6):1"), 0, Pass())
    shown = card(signed_in(ann), move(game, 1, Pass()))
    assert shown.startswith("Round 1 was a draw Two passes ended the round.")
    assert "Bob none [d6] +3 3 You none [Shadow d6] +3 3" in shown


def test_a_surrender_has_no_sums(ann, bob, signed_in):
    game = move(in_round(duel(ann, bob), "(6):2", "(6):1"), 0, Surrender())
    assert card(signed_in(bob), game) == (
        "You won round 1 They surrendered. Rounds: you 1, them 0. First to 3. Next round"
    )


def test_a_handicap_gives_what_each_needs(ann, bob, signed_in):
    game = duel(ann, bob)
    rules = replace(game.rules, wins_needed=(2, 4))
    Game.objects.filter(pk=game.pk).update(stored_rules=storage.dump(rules))
    game = move(in_round(game, "(6):2", "(6):1", rules=rules), 0, Surrender())
    assert "Rounds: you 1 of 4, them 0 of 2. Next" in card(signed_in(bob), game)


def test_tied_opening_rolls_do_not_hide_the_round_before(ann, bob, signed_in):
    game = in_round(duel(ann, bob, ("(1) (2)", "(1) (2)")), "(2):2", "(1):1")
    for seed in map(str, range(50)):
        Game.objects.filter(pk=game.pk).update(seed=seed)
        game = in_round(game, "(2):2", "(1):1", round=1, wins=(0, 0))
        game = move(game, 0, Attack((0,), (0,)))
        if position(game).round == 3:
            break
    assert card(signed_in(ann), game).startswith("You won round 1 Round 2 was a draw. Rounds:")


def test_it_stays_on_any_device_until_next_round_is_pressed(ended, ann, bob, signed_in):
    phone, laptop, version = signed_in(ann), signed_in(ann), ended.version
    assert card(phone, ended)
    game = move(ended, 1, Choose({"X": 8}))
    assert card(laptop, game, HX_Request="true")

    for _ in range(2):
        assert next_round(phone, game, version).url == game.get_absolute_url()
    assert card(laptop, game) is None
    assert fresh(game).version == game.version


def test_a_move_puts_it_away_for_the_mover_alone(ended, ann, bob, signed_in):
    game = move(ended, 1, Choose({"X": 8}))
    assert card(signed_in(bob), game) is None
    assert card(signed_in(ann), game)


def test_an_old_or_made_up_version_does_not_put_away_a_later_card(ended, ann, signed_in):
    client = signed_in(ann)
    next_round(client, ended, 10**30)
    game = end_round(ended, winner=1)
    next_round(client, game, ended.version)
    assert next_round(client, game, "soon").status_code == 400
    assert card(client, game).startswith("Bob won round 2")


def test_a_spectator_sees_names_until_the_next_turn(ended):
    shown = card(Client(), ended)
    assert shown.startswith("Ann won round 1 Rounds: Ann 1, Bob 0. First to 3. Player")
    game = play(ended, until=at_attack)
    assert card(Client(), game) == shown
    assert card(Client(), move(game, *next_move(game))) is None


def test_the_last_rounds_card_is_the_games_result_and_stays(ann, bob, signed_in):
    game, client = end_round(duel(ann, bob, wins=1), winner=0), signed_in(bob)
    next_round(client, game, game.version)
    shown = card(client, game)
    assert shown.startswith("Ann wins Player")
    assert "You [d6] +6 [d10] +10 none 16" in shown


def test_a_longer_games_result_gives_the_last_round_and_the_tally(ann, bob, signed_in):
    game = end_round(end_round(duel(ann, bob, wins=2), winner=0), winner=0)
    assert "Ann wins Ann won round 2. Rounds: you 0, them 2." in card(signed_in(bob), game)


def test_only_a_beginner_against_the_computer_has_the_card_alone(ended, ann, signed_in):
    def shows_table(client, game):
        assert "won round 1" in card(client, game)
        return "Your dice" in client.get(game.get_absolute_url()).text

    assert ann.wants_hints
    assert shows_table(signed_in(ann), ended)
    guest = Browser()
    game = end_round(guest.play(), winner=0)
    assert not shows_table(guest, game)
    refused = guest.send(game.get_absolute_url(), move="pass", seat=0, version=1)
    assert 'role="alert"' in refused.text
    Player.objects.update(wants_hints=False)
    assert shows_table(guest, game)


def test_a_resignation_shows_no_earlier_rounds_sums(ended, ann, signed_in):
    game = move(ended, 1, Resign())
    assert card(signed_in(ann), game) == "You win They resigned. Rounds: you 1, them 0."


@pytest.mark.parametrize("change", [{"kept": (), "captured": ()}, {"kept": ((), ())}])
def test_only_the_stored_scores_are_shown_if_no_dice_explain_them(ended, ann, signed_in, change):
    last = ended.moves.latest("version")
    events = [replace(e, **change) if isinstance(e, RoundEnded) else e for e in last.events]
    ended.moves.filter(pk=last.pk).update(stored_events=storage.dump(events))
    assert card(signed_in(ann), ended).endswith("Next round Player Score Bob 16 You 64")


@pytest.mark.parametrize(
    ("form", "count"), [("tag-team", 4), ("fifth-wheel", 5), ("royale", 2), ("chaos", 3)]
)
def test_every_format_names_its_winners_and_adds_nothing_up(make_player, signed_in, form, count):
    players = [make_player(f"P{number}") for number in range(count)]
    game, luck = seated(players, form), random.Random(0)
    while not (ends := [e for e in game.moves.latest("version").events if type(e) is RoundEnded]):
        game = move(game, *next_move(game, luck))
    winner = players[ends[0].winners[0]]
    shown = card(signed_in(winner), game)
    assert shown.startswith(("You won round 1", "Your team won round 1", "You win"))
    assert "Score" not in shown
    assert TablePage(fresh(game), winner).round_card.is_won
