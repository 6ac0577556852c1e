"""Estimates the win rates that `python -m buttonmen balance` checks, and suggests new sizes.

    python -m training.tuning buttonmen/catalogue/originals/*.toml --games 5000

Games go where the verdict is most in doubt, and all are kept in the cache file. Change the recipes
and run it again. Delete the cache when a skill's rule or the computer player changes.
"""

import argparse
import tomllib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import msgspec

from buttonmen import Button
from buttonmen.balance import matchups
from buttonmen.catalogue import playability
from training.tuning.estimates import Estimate, Game, estimates
from training.tuning.luck import play
from training.tuning.suggestions import suggestions

SEED = 0  # check with any other
BATCH = 8  # games in a row for one fighter
TOLERANCE = 0.035  # a fighter estimated to be further than this from a half is reported
WANTED_ERROR = 0.02  # for a fighter that seems balanced


def read_fighters(paths: Sequence[Path]) -> Iterator[Button]:
    """Yield the playable fighters of these sets' files, and name the others."""
    for path in paths:
        for entry in tomllib.loads(path.read_text("utf-8"))["buttons"]:
            button = Button(entry["name"], entry.get("recipe", ""), entry.get("special", ""))
            try:
                lack = playability.waits_for(button.recipe, button.special, "")
            except ValueError as error:
                lack = f"a valid recipe: {error}"
            if lack or not button.recipe:
                print(f"{button.name} is left out. It waits for {lack or 'a recipe'}")
            else:
                yield button


def doubt(estimate: Estimate) -> float:
    """Return more than 1 if more games are needed. One that will be changed needs fewer."""
    if estimate.games < BATCH:
        return float("inf")
    return estimate.error / max(WANTED_ERROR, abs(estimate.rate - 0.5) / 3)


def play_where_in_doubt(buttons: list[Button], games: list[Game], most: int, cache: Path) -> None:
    """Add up to `most` games to `games` and to the cache."""
    last = len(games) + most
    while len(games) < last:
        ranked = sorted(zip(buttons, estimates(buttons, games), strict=True), key=_most_doubt_first)
        if not (doubtful := [pair for pair in ranked if doubt(pair[1]) > 1]):
            return
        print(f"{len(doubtful)} in doubt, {last - len(games):,} games left", flush=True)
        for button, estimate in doubtful[: len(buttons) // 3 + 1]:
            count = min(BATCH, last - len(games))
            for matchup in islice(matchups(button, SEED), estimate.games, estimate.games + count):
                games.append(Game(button, matchup.buttons[1 - matchup.seat].name, *play(matchup)))
                with cache.open("ab") as file:
                    file.write(msgspec.json.encode(games[-1]) + b"\n")


def _most_doubt_first(pair: tuple[Button, Estimate]) -> float:
    return -doubt(pair[1])


def report(buttons: list[Button], games: list[Game], shows_all: bool) -> None:
    found = estimates(buttons, games)
    for button, (rate, error, count) in zip(buttons, found, strict=True):
        is_out = abs(rate - 0.5) > TOLERANCE
        if is_out or shows_all:
            print(f"{button.name}: {button.recipe}  {rate:.1%} ± {196 * error:.1f}, {count} games")
        for recipe, expected in suggestions(button, rate) if is_out else ():
            print(f"    {recipe}  {expected:.0%}", flush=True)
    near = sum(abs(each.rate - 0.5) <= TOLERANCE for each in found)
    doubtful = sum(doubt(each) > 1 for each in found)
    print(f"{near} of {len(found)} seem balanced, and {doubtful} need more games. All simulated.")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, help="sets, as TOML files")
    parser.add_argument("--games", type=int, default=1000, help="the most to play in all")
    parser.add_argument("--cache", type=Path, default=Path("tuning.jsonl"))
    parser.add_argument("--all", action="store_true", help="list the balanced fighters too")
    options = parser.parse_args(arguments)

    buttons = list(dict.fromkeys(read_fighters(options.files)))
    if not buttons:
        parser.error("These files have no playable fighter.")
    options.cache.touch()
    games = msgspec.json.Decoder(Game).decode_lines(options.cache.read_bytes())
    play_where_in_doubt(buttons, games, options.games, options.cache)
    report(buttons, games, options.all)


if __name__ == "__main__":
    main()
