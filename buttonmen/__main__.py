"""The library's command line: `python -m buttonmen simulate Avis Hammer`."""

import argparse
import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from random import randrange

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from buttonmen import Button, RecipeError, Rules, find_button, simulate
from buttonmen.formats import format_of
from buttonmen.typed_recipes import tidy_recipe

MOST_GAMES = 1_000_000
HIGHEST_SEED = 2**64 - 1
INTERRUPTED = 130  # what a shell reports for Ctrl-C

Tally = Counter[int | None]  # games, by the team that won; None for a draw

_DICE = re.compile(r"\(|^\W*d?\d", re.IGNORECASE)


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    rules, tally = Rules(), Tally()
    try:
        buttons = [_button(text) for text in options.buttons]
        teams = format_of(rules).teams(len(buttons))
    except (LookupError, ValueError) as error:
        print(error, file=sys.stderr)
        return 2
    try:
        with _progress() as progress:
            task = progress.add_task("Playing", total=options.games)
            for end in simulate(buttons, options.games, options.seed, rules):
                tally[end.winner] += 1
                progress.advance(task)
    except KeyboardInterrupt:
        print(f"Stopped after {tally.total():,} of {options.games:,} games.", file=sys.stderr)
        return INTERRUPTED
    wins = [tally[team] for team in teams]
    if options.json:
        print(json.dumps({"games": options.games, "wins": wins, "draws": tally[None]}))
    else:
        print(_summary(buttons, wins, tally[None], options.games, options.seed))
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m buttonmen")
    command = parser.add_subparsers(required=True, metavar="COMMAND").add_parser(
        "simulate",
        help="play buttons against each other with random moves",
        description="Play games to three round wins, with random legal moves on both sides.",
    )
    command.add_argument(
        "buttons", nargs="+", metavar="BUTTON", help='a name, or a recipe such as "4 4 10 12 X"'
    )
    command.add_argument(
        "--games",
        type=_whole_number(1, MOST_GAMES),
        default=1000,
        metavar="N",
        help=f"how many to play, up to {MOST_GAMES:,} (default: 1,000)",
    )
    command.add_argument(
        "--seed",
        type=_whole_number(0, HIGHEST_SEED),
        default=randrange(1_000_000),
        metavar="S",
        help="the same seed gives the same result (default: a new one)",
    )
    command.add_argument("--json", action="store_true", help="print the result as JSON")
    return parser


def _whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if re.fullmatch(r"[0-9]{1,20}|[0-9]{1,3}(,[0-9]{3}){1,6}", text):
            number = int(text.replace(",", ""))
            if lowest <= number <= highest:
                return number
        raise argparse.ArgumentTypeError(f"Give a whole number from {lowest} to {highest:,}.")

    return read


def _button(text: str) -> Button:
    """If it is neither a name nor a recipe, the error is that of whichever it looks like."""
    try:
        return find_button(text)
    except LookupError as unknown:
        try:
            recipe = tidy_recipe(text)
        except RecipeError as error:
            if _DICE.search(text):
                raise RecipeError(f"In {text!r}: {error}") from None
            raise unknown from None
    return Button(recipe, recipe)


def _progress() -> Progress:
    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )


def _summary(
    buttons: Sequence[Button], wins: Sequence[int], draws: int, games: int, seed: int
) -> str:
    rows = [*zip([button.name for button in buttons], wins, strict=True), ("Drawn", draws)]
    names, counts = max(len(name) for name, _ in rows), len(f"{games:,}")
    lines = [f"{name:{names}}  {count:{counts},}  {count / games:6.1%}" for name, count in rows]
    title = f"{games:,} {'game' if games == 1 else 'games'} of random play, with seed {seed}"
    return "\n".join([title, "", *lines])


if __name__ == "__main__":
    sys.exit(main())
