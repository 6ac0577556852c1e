"""A series: a game and the rematches that follow it, for as long as the players are the same.

A rematch is created with a summary of the games before it, which are over and cannot change. So
showing a series takes no query, however long it is.
"""

from collections import Counter, defaultdict

from msgspec.structs import replace

from accounts.models import Player
from buttonmen import storage
from buttonmen.base_struct import FrozenStruct
from buttonmen.english import listed
from games.models import Game, Seat
from games.models.games import Viewer

MAX_EARLIER_GAMES = 10  # whose chat is carried over


class Tally(FrozenStruct, frozen=True):
    """The games won, by the keys of `_seats_by_player`, and the games drawn."""

    wins: dict[str, int] = {}
    draws: int = 0

    def after(self, game: Game) -> "Tally":
        """Return this tally with the game's result, if it has one."""
        results = {key: seat.result for key, seat in _seats_by_player(game).items()}
        winners = Counter(key for key, result in results.items() if result == Seat.Result.WON)
        is_drawn = not winners and Seat.Result.DRAWN in results.values()
        return Tally(dict(Counter(self.wins) + winners), self.draws + is_drawn)


class Series(FrozenStruct, frozen=True):
    """What a rematch stores about the games before it."""

    players: tuple[str, ...]
    earlier_games: tuple[int, ...]  # the latest few, newest first
    tally: Tally
    public_tally: Tally | None  # since the last private game, or None if that is the previous one


def series_after(previous: Game) -> Series:
    """Return the summary to store in a rematch of this game."""
    before = _continued_series(previous) or Series((), (), Tally(), None)
    return Series(
        players=tuple(sorted(_seats_by_player(previous))),
        earlier_games=(previous.pk, *before.earlier_games)[:MAX_EARLIER_GAMES],
        tally=before.tally.after(previous),
        public_tally=(
            None if previous.is_private else (before.public_tally or Tally()).after(previous)
        ),
    )


def replace_player(game: Game, old: Player, new: Player) -> None:
    """Give one player's place in the game's stored series to another, and save it."""
    if (series := _stored_series(game)) is None:
        return
    keys = {str(old.pk): str(new.pk)}

    def renamed(tally: Tally) -> Tally:
        return replace(tally, wins={keys.get(key, key): wins for key, wins in tally.wins.items()})

    series = replace(
        series,
        players=tuple(sorted(keys.get(key, key) for key in series.players)),
        tally=renamed(series.tally),
        public_tally=series.public_tally and renamed(series.public_tally),
    )
    Game.objects.filter(pk=game.pk).update(stored_series=storage.dump(series))


def previous_game_id(game: Game, viewer: Viewer) -> int | None:
    """Return the game that this is a rematch of, unless that is private to others."""
    series = _stored_series(game)
    return game.rematch_of_id if series and _tally_for(series, viewer) else None


def games_with_carried_chat(game: Game, viewer: Viewer) -> tuple[int, ...]:
    """Return the earlier games whose chat this one continues. Only its players get any."""
    series = _continued_series(game) if game.seats_of(viewer) else None
    return series.earlier_games if series else ()


def series_score(game: Game, viewer: Viewer) -> str:
    """Return the games won so far, this one included, as "Ann won 2, Bob won 1", or ""."""
    series = _continued_series(game)
    before = _tally_for(series, viewer) if series else None
    if before is None or (tally := before.after(game)) == Tally():
        return ""
    # Team-mates are named together unless they have been on different teams and so differ.
    names = defaultdict(list)
    for key, seat in _seats_by_player(game).items():
        wins = tally.wins.get(key, 0)
        if wins or seat.team is not None:  # a referee has no result
            names[wins, seat.team].append(seat.name)
    ranked = sorted(names.items(), key=lambda side: -side[0][0])
    parts = [f"{listed(mates)} won {wins}" for (wins, _), mates in ranked]
    return ", ".join(parts + [f"{tally.draws} drawn"] * bool(tally.draws))


def _stored_series(game: Game) -> Series | None:
    return storage.load(game.stored_series, Series) if game.stored_series else None


def _continued_series(game: Game) -> Series | None:
    """Return the game's series, or None if it is no rematch or its players have changed."""
    series = _stored_series(game)
    return series if series and set(series.players) == set(_seats_by_player(game)) else None


def _tally_for(series: Series, viewer: Viewer) -> Tally | None:
    """Return the tally of the earlier games that the viewer may know of, or None if of none."""
    return series.tally if str(viewer.pk) in series.players else series.public_tally


def _seats_by_player(game: Game) -> dict[str, Seat]:
    """Return a seat for each player, by their id. A computer is another player in each seat."""
    seats: dict[str, Seat] = {}
    held: Counter[int | None] = Counter()
    for seat in game.all_seats:
        held[seat.player_id] += 1
        key = f"{seat.player_id}/{held[seat.player_id]}" if seat.is_computer else seat.player_id
        seats.setdefault(str(key), seat)
    return seats
