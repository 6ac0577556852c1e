"""Making, listing and searching for games, and what is kept out of all three."""

from uuid import uuid4

from accounts.safety.block_actions import block
from api.responder import buttons
from buttonmen import Resign, Rules
from games.models import Button, Game
from games.models.button_limits import RANDOM
from games.setup.actions import SeatRequest, create_game
from tests.api.responder.client import start, turn
from tests.support.games import button, duel, lay_out, move, play
from tests.support.games_by_format import seated

SORTED = {"sortColumn": "gameId", "sortDirection": "ASC", "numberOfResults": 10, "page": 1}


def listed(caller, which):
    return caller.ok(f"load{which}Games")["gameIdArray"]


def found(caller, field="gameId", **filters):
    return [game[field] for game in caller.ok("searchGameHistory", **SORTED | filters)["games"]]


def on_offer(caller):
    return caller.ok("loadOpenGames")["games"]


def test_a_challenge_is_answered_once_and_dismissed_once(anns, bobs):
    game = anns.challenge("bob", description="Friendly")
    assert bobs.ok("loadNewGames")["gameDescriptionArray"] == ["Friendly"]
    assert "already" in anns.refusal("reactToNewGame", gameId=game, action="accept")
    assert "not over" in anns.refusal("dismissGame", gameId=game)
    bobs.ok("reactToNewGame", gameId=game, action="reject")
    assert "declined" in bobs.refusal("reactToNewGame", gameId=game, action="reject")
    anns.ok("dismissGame", gameId=game)
    assert "already" in anns.refusal("dismissGame", gameId=game)
    assert (listed(anns, "Cancelled"), listed(bobs, "Cancelled")) == ([], [game])


def test_joining_without_a_button_holds_the_seat(anns, bobs, cys, bob, signed_in):
    game = anns.challenge("nobody", ("Avis", ""))
    assert [each["victimButton"] for each in on_offer(anns)] == [None]
    assert listed(anns, "New") == []
    bobs.ok("joinOpenGame", gameId=game)
    assert (bobs.load(game)["gameState"], on_offer(cys)) == ("START_GAME", [])
    assert "someone else" in cys.refusal("joinOpenGame", gameId=game, buttonName="Avis")
    assert "Your button" in signed_in(bob).get(f"/games/{game}/").text
    bobs.ok("joinOpenGame", gameId=game, buttonName="Hammer")
    assert listed(anns, "Active") == [game]


def test_the_computer_takes_a_challenge_at_once(anns):
    game = anns.challenge("Easy Computer", ("Avis", "__random"))
    assert listed(anns, "Active") == [game]


def test_blocks_apply(anns, bobs, ann, bob, cy):
    def refusal(first, second):
        return anns.refusal("createGame", playerInfoArray=[[first, "Avis"], second], maxWins=3)

    game = bobs.challenge("")
    block(bob, ann)
    assert "Bob is not taking challenges" in refusal("Bob", ["Cy", "Avis"])
    assert "yourself" in refusal("Ann", ["ANN", "Avis"])
    assert "not taking challenges" in refusal("Ann", ["Bob"])
    assert on_offer(anns) == []
    assert "someone else" in anns.refusal("joinOpenGame", gameId=game)


def test_a_pending_game_stays_skipped_until_the_active_ones_are_loaded(anns, bobs):
    first, second = start(anns, bobs), anns.challenge("Bob")
    assert bobs.ok("countPendingGames") == {"count": 2}
    assert bobs.ok("loadNextPendingGame", currentGameId=first) == {"gameId": second}
    assert bobs.ok("loadNextPendingGame", currentGameId=second) == {"gameId": None}
    listed(bobs, "Active")
    assert bobs.ok("loadNextPendingGame") == {"gameId": first}


def test_chat_carries_over_from_a_previous_game(anns, ann, bob):
    game = lay_out(ann, bob, "(6):6", "(4):1 (4):1")
    anns.ok("submitTurn", **turn(anns.load(game.pk), "Power", [0], [0]), chat="Again?")
    move(game, 1, Resign())
    chat = anns.load(anns.challenge("Bob", previousGameId=game.pk))["gameChatLog"]
    assert [entry["player"] for entry in chat] == ["", "Ann"]


def test_what_the_protocol_cannot_express_is_left_out(anns, ann, bob, cy):
    plain = duel(ann, bob, ("(T) (T,T)", "Avis"))
    odd = [duel(ann, bob, ("Avis", name)) for name in ["Zeno", "Radical", "Memento-Mori"]]
    for game in [*odd, duel(ann, bob, ("Shane Hensley", "Avis")), seated([ann, bob, cy], "chaos")]:
        assert "/api/v1/" in anns.refusal("loadGameData", game=game.pk)
    assert listed(anns, "Active") == found(anns) == [plain.pk]
    assert "/api/v1/" in anns.refusal("loadButtonData", buttonName="Zeno")
    assert "Zeno" not in [each["buttonName"] for each in anns.ok("loadButtonData")]


def test_a_random_button_never_has_an_extra_skill(anns, bobs, ann):
    Button.objects.exclude(name__in=["Avis", "Zeno", "Radical"]).update(in_random_draws=False)
    for _ in range(4):
        posted = create_game(ann, [SeatRequest(ann, RANDOM), SeatRequest()], Rules(), uuid4().hex)
        bobs.ok("joinOpenGame", gameId=posted.pk, buttonName="__random")
        start(anns, bobs, ("__random", "__random"))
    games = anns.ok("loadActiveGames")
    assert games["myButtonNameArray"] == games["opponentButtonNameArray"] == ["Avis"] * 8


def test_private_games_and_secret_buttons_stay_so(anns, cys, ann, bob):
    private = duel(ann, bob).pk
    Game.objects.update(is_private=True)
    assert cys.refusal("loadGameData", game=private) == f"There is no game {private}."
    assert (found(anns), found(cys)) == ([private], [])
    places = [SeatRequest(ann, button("Zeno")), SeatRequest()]
    secret = create_game(ann, places, Rules(), uuid4().hex, secret_buttons=True).pk
    assert [each["challengerButton"] for each in on_offer(cys)] == ["A secret button"]
    assert "Zeno" not in str([cys.load(secret), found(cys, "buttonNameA")])


def test_a_search_turns_each_game_to_fit(anns, ann, bob):
    played, waiting = play(duel(ann, bob, wins=1)), duel(bob, ann)
    winner, loser = sorted(played.all_seats, key=lambda seat: seat.result != "won")
    assert found(anns, "playerNameA") == ["Ann", "Bob"]
    assert found(anns, "playerNameA", playerNameB="ann") == ["Bob", "Bob"]
    assert found(anns, playerNameA="Ann", buttonNameB="Avis") == [waiting.pk]
    assert found(anns, "playerNameB", winningPlayer="A") == [loser.name]
    assert found(anns, winningPlayer="Tie") == found(anns, status="ACTIVE") == [waiting.pk]
    assert found(anns, numberOfResults=1, page=2) == [waiting.pk]
    assert found(anns, lastMoveMax=1) == []
    for column in ["playerNameB", "buttonNameA", "buttonNameB", "winningPlayer", "status"]:
        assert sorted(found(anns, sortColumn=column)) == [played.pk, waiting.pk]
    summary = anns.ok("searchGameHistory", **SORTED, playerNameB=winner.name)["summary"]
    assert [summary[key] for key in ("matchesFound", "gamesWonA", "gamesWonB")] == [2, 0, 1]


def test_a_search_finds_a_renamed_button_by_either_name(anns, ann, bob):
    played = play(duel(ann, bob, wins=1))
    renamed = button("Avis")
    renamed.name = "Avis the Second"
    renamed.save()
    assert found(anns, "buttonNameA", buttonNameA="avis") == ["Avis"]
    assert found(anns, buttonNameA="Avis the Second") == [played.pk]


def test_a_profile_says_nothing_of_the_address(anns, bob, cy):
    profiles = [
        anns.ok("loadProfileInfo", playerName=name)["profile_info"] for name in ("bob", "cy")
    ]
    assert len({(each["email"], each["email_hash"]) for each in profiles}) == 1


def test_a_buttons_art_is_where_the_protocol_says(anns):
    (avis,) = anns.ok("loadButtonData", buttonName="Avis")
    assert anns.http.get(f"/ui/images/button/{avis['artFilename']}").content[:4] == b"\x89PNG"
    assert anns.http.get("/ui/images/button/nobody.png").status_code == 404


def test_art_is_found_whatever_is_in_the_buttons_name(db):
    sample = [*buttons.choosable().exclude(name__regex="^[A-Za-z]+$")]
    sample += [button("Avis"), Button.objects.create(set=sample[0].set, name="龍", recipe="(4)")]
    for art in map(buttons.art_filename, sample[::-4]):
        assert buttons.art_filename(buttons.find_by_art_filename(art.removesuffix(".png"))) == art
    assert buttons.find_by_art_filename("randombmfixed").special == "random-fixed"


def test_a_joiner_who_backs_out_before_naming_a_button_leaves_the_game_open(anns, bobs, cys):
    game = anns.challenge("", ("Avis", ""))
    cys.ok("joinOpenGame", gameId=game)
    cys.ok("reactToNewGame", gameId=game, action="reject")
    assert [each["gameId"] for each in bobs.ok("loadOpenGames")["games"]] == [game]
    assert "not playing" in cys.refusal("reactToNewGame", gameId=game, action="reject")
    bobs.ok("joinOpenGame", gameId=game, buttonName="Hammer")
    assert anns.load(game)["gameState"] == "SPECIFY_DICE"
