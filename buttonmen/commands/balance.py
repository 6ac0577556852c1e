"""Simulate buttons' games against random tournament-legal buttons, and check their win rates.

The exit status is 0 if nine in ten win 40% to 60% and all win 33% to 67%, and otherwise 1.
"""

import argparse
import signal
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from multiprocessing import get_context

from buttonmen import Button, balance, catalogue
from buttonmen.commands import BAD_INPUT, INTERRUPTED
from buttonmen.commands.shared import add_games_and_seed, integer_parser, parse_button, progress_bar
from buttonmen.win_rates import BALANCED, GAMES, TOLERATED, WinRate

UNBALANCED = 1  # the exit status
MAX_JOBS = 60
BATCH = 20  # games between updates of the progress bar


def configure(command: argparse.ArgumentParser) -> None:
    """Add this command's arguments to its parser."""
    command.description = __doc__
    command.add_argument(
        "buttons",
        nargs="*",
        metavar="BUTTON",
        help='a name, a set, or a recipe such as "4 4 10 12 X" (default: all our own fighters)',
    )
    add_games_and_seed(command, default_games=GAMES)
    command.add_argument(
        "--jobs",
        type=integer_parser(1, MAX_JOBS),
        default=1,
        metavar="N",
        help="how many processes play, which does not change the result (default: 1)",
    )


def run(options: argparse.Namespace) -> int:
    """Print each button's win rate as it is found, then a verdict, and return the exit status."""
    try:
        buttons = _buttons(options.buttons)
    except (LookupError, ValueError) as error:
        print(error, file=sys.stderr)
        return BAD_INPUT
    print(
        f"Simulated win rates against tournament-legal buttons: {options.games:,} "
        f"{'game' if options.games == 1 else 'games'} each of quick play, with seed {options.seed}",
        end="\n\n",
        flush=True,
    )
    width, results = max(len(button.name) for button in buttons), list[WinRate]()
    try:
        for button, result in _results(buttons, options.games, options.seed, options.jobs):
            results.append(result)
            print(f"{button.name:{width}}  {_describe(result)}", flush=True)
    except KeyboardInterrupt:
        print(f"Stopped after {len(results):,} of {len(buttons):,} buttons.", file=sys.stderr)
        return INTERRUPTED
    print(f"\n{_verdict(results)}")
    return 0 if balance.meets_standard(results) else UNBALANCED


def _buttons(texts: Sequence[str]) -> list[Button]:
    """Return each button that the arguments name, once. With none, return our own fighters."""
    named = [button for text in texts for button in _button_or_set(text)]
    ours = (button for each in catalogue.original_sets() for button in _playable(each))
    if not (buttons := list(dict.fromkeys(named if texts else ours))):
        raise LookupError("There is no playable button to check.")
    return buttons


def _button_or_set(text: str) -> list[Button]:
    """Read a button's name, a recipe or, failing those, a set's name or key."""
    try:
        return [parse_button(text)]
    except (LookupError, ValueError):
        for each in catalogue.shipped_sets():
            if catalogue.fold(text) in (catalogue.fold(each.name), each.key):
                return _playable(each)
        raise


def _playable(button_set: catalogue.ButtonSet) -> list[Button]:
    return [catalogue.find(entry.name) for entry in button_set.buttons if not entry.waits_for]


def _results(
    buttons: Sequence[Button], games: int, seed: int, jobs: int
) -> Iterator[tuple[Button, WinRate]]:
    """Yield each button with its result, in order, while showing progress."""
    starts = range(0, games, BATCH)
    batches = ((button, at, min(BATCH, games - at)) for button in buttons for at in starts)
    played = _play_batches(batches, seed, jobs)
    with progress_bar() as progress:
        task = progress.add_task("Playing", total=games * len(buttons))
        for button in buttons:
            result = WinRate()
            for _, batch in zip(starts, played, strict=False):
                result += batch
                progress.advance(task, batch.games)
            yield button, result


def _play_batches(
    batches: Iterator[tuple[Button, int, int]], seed: int, jobs: int
) -> Iterator[WinRate]:
    play = partial(_play_batch, seed)
    if jobs == 1:
        yield from map(play, batches)
        return
    # Only this process acts on Ctrl-C. It ends the others as it leaves the pool.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(play, batches)


def _play_batch(seed: int, batch: tuple[Button, int, int]) -> WinRate:
    button, start, games = batch
    return balance.win_rate(button, games, seed=seed, start=start)


def _describe(result: WinRate) -> str:
    """Return the win rate with its margin and, if it is out of range, which way."""
    figure = f"{result.rate:6.1%} ± {100 * result.margin:.1f}"
    if result.is_within(BALANCED):
        return figure
    how = "too" if result.is_within(TOLERATED) else "far too"
    return f"{figure}  {how} {'strong' if result.rate > 0.5 else 'weak'}"


def _verdict(results: Sequence[WinRate]) -> str:
    counts = (
        f"Within {low:.0%} to {high:.0%}: "
        f"{sum(each.is_within((low, high)) for each in results)} of {len(results)}."
        for low, high in (BALANCED, TOLERATED)
    )
    verdict = "met" if balance.meets_standard(results) else "missed"
    return f"{' '.join(counts)} The standard is {verdict}."
