"""Finding a button's best swing sizes, options and Plasma skills, and guessing an opponent's."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from buttonmen.actions import Choose
from buttonmen.computer.greedy import mid_range_choice
from buttonmen.computer.move_evaluation import Appraisal, ranked
from buttonmen.computer.opening_chances import Pairing, unrolled, win_chances
from buttonmen.dice import SWING_SIZES, Row
from buttonmen.phases.size_choice import SizeMenu
from buttonmen.position import Seat

MAX_CHOICES = 6  # of a button's swing, option and Plasma choices; the rest stay in the middle
MAX_SIZES_TRIED = 18  # for one swing letter
FINALISTS = 5  # the best choices, which are compared again on more rolls
GUESSING_OPENINGS, GUESSING_SIZES = 2400, 6  # for each step of guessing an opponent's sizes


def rank_sizes(own: Seat, theirs: Sequence[Row], pairing: Pairing, deals: int) -> list[Appraisal]:
    """Return the choices that were tried against these equally likely rows, best first."""
    return _rank_sizes(_cache_key(own), tuple(theirs), pairing, deals, MAX_SIZES_TRIED)


def likely_rows(own: Seat, rival: Seat, pairing: Pairing) -> tuple[Row, ...]:
    """Return the rows that a good rival may choose without seeing the seat's own choice.

    One is its best against mid-range sizes, and the other its best against the reply to that.
    """

    def best_row(chooser: Seat, against: Row) -> Row:
        its = pairing if chooser is own else pairing.reversed()
        found = _rank_sizes(_cache_key(chooser), (against,), its, GUESSING_OPENINGS, GUESSING_SIZES)
        assert isinstance(found[0].action, Choose)
        return unrolled(SizeMenu(chooser).lineup(found[0].action))

    first = best_row(rival, mid_range_row(own))
    second = best_row(rival, best_row(own, first))
    return tuple(dict.fromkeys([first, second]))


def mid_range_row(seat: Seat) -> Row:
    """Return the seat's dice at mid-range sizes, unrolled."""
    menu = SizeMenu(seat)
    return unrolled(menu.lineup(mid_range_choice(menu)))


def neighbours(menu: SizeMenu, choice: Choose) -> list[Choose]:
    """Return `choice`, and the legal choices that differ from it in one answer."""
    runs = (_legal_variations(menu, choice, at, MAX_SIZES_TRIED) for at in range(_questions(menu)))
    return [choice, *(each for run in runs for each in run if each != choice)]


def final_ranking(final: list[Appraisal], tried: list[Appraisal]) -> list[Appraisal]:
    """Return the finalists, then the rest of those tried, none of which may pass the best."""
    rest = tried[FINALISTS:]
    return [*final, *(each._replace(chance=min(each.chance, final[0].chance)) for each in rest)]


def _cache_key(seat: Seat) -> Seat:
    """Strip the seat to its button and dice, so that the cache hits in other rounds and games."""
    return Seat(seat.button, None, seat.recipe, selected=seat.selected)


def _questions(menu: SizeMenu) -> int:
    """Return how many of the menu's choices are optimised."""
    return min(len(menu.letters) + len(menu.option_dice + menu.plasma_dice), MAX_CHOICES)


@lru_cache(maxsize=256)
def _rank_sizes(
    own: Seat, theirs: tuple[Row, ...], pairing: Pairing, deals: int, most_sizes: int
) -> list[Appraisal]:
    """Optimise each size in turn with the others fixed, then compare the best again."""
    menu = SizeMenu(own)

    def appraised(choices: Sequence[Choose], deals: int) -> list[Appraisal]:
        pairs = [(unrolled(menu.lineup(choice)), row) for choice in choices for row in theirs]
        chances = win_chances(pairs, pairing, deals).reshape(len(choices), -1)
        return ranked(choices, chances.mean(1).tolist(), exact=False)

    best, tried, questions = mid_range_choice(menu), list[Appraisal](), _questions(menu)
    for question in range(questions):
        choices = _legal_variations(menu, best, question, most_sizes)
        found = appraised(choices, deals // 2 // questions)
        assert isinstance(found[0].action, Choose)
        best = found[0].action
        tried = [*found, *(each for each in tried if each.action not in choices)]
    finalists = [each.action for each in tried[:FINALISTS] if isinstance(each.action, Choose)]
    return final_ranking(appraised(finalists or [best], deals // 2), tried)


def _legal_variations(menu: SizeMenu, choice: Choose, question: int, most: int) -> list[Choose]:
    return [each for each in _variations(menu, choice, question, most) if not menu.refusal(each)]


def _variations(menu: SizeMenu, choice: Choose, question: int, most: int) -> Iterator[Choose]:
    """Yield `choice` with each answer to one question, or about `most` of a letter's sizes.

    Swing letters are numbered first, then options, then Plasma.
    """
    if question < len(menu.letters):
        letter = menu.letters[question]
        sizes = SWING_SIZES[letter]
        tried = {*sizes[:: -(-len(sizes) // most)], sizes[-1], choice.swing[letter]}
        return (replace(choice, swing={**choice.swing, letter: size}) for size in sorted(tried))
    at = question - len(menu.letters)
    if at < len(menu.option_dice):
        rest = choice.options[:at], choice.options[at + 1 :]
        return (
            replace(choice, options=(*rest[0], n, *rest[1])) for n in menu.option_dice[at].sizes
        )
    at -= len(menu.option_dice)
    before, after = choice.plasma[:at], choice.plasma[at + 1 :]
    return (replace(choice, plasma=(*before, s, *after)) for s in menu.plasma_dice[at].plasma)
