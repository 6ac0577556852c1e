"""Finding dice that add up, without trying every group of them.

A set of totals is kept as the bits of one integer, so that adding a die to all of them is a shift.
A total can be negative, so bit 0 stands for the lowest that the dice could make.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

Addends = Sequence[int]  # what one die may count as, ascending


def totals(dice: Iterable[Addends], most: int | None = None) -> list[int]:
    """Return every total that these dice can make together, up to `most`, ascending."""
    made, lowest = 1, 0
    for addends in dice:
        made = add_to_totals(made, addends, less=addends[0])
        lowest += addends[0]
    if most is not None:
        made &= (1 << max(0, most + 1 - lowest)) - 1
    return [total for total, bit in enumerate(reversed(f"{made:b}"), lowest) if bit == "1"]


def groups_totalling(
    dice: Sequence[Addends], goals: Collection[int]
) -> Iterator[tuple[tuple[int, ...], list[int]]]:
    """Yield each group of `dice`, as indices, that can total any of `goals`, with those goals.

    The search never enters a dead end, and tries the first dice first.
    """
    zero = bit_for_zero(dice)
    goal_bits = {goal: 1 << goal + zero for goal in goals if goal + zero >= 0}
    wanted = sum(goal_bits.values())

    # hopeful[i] holds the totals from which dice[i:] can still reach a goal.
    hopeful = [wanted]
    for addends in reversed(dice):
        hopeful.append(hopeful[-1] | subtract_from_totals(hopeful[-1], addends))
    hopeful.reverse()

    stack: list[tuple[tuple[int, ...], int]] = [((), 1 << zero)]
    while stack:
        group, made = stack.pop()
        if group and made & wanted:
            yield group, [goal for goal, bit in goal_bits.items() if made & bit]
        for index in range(len(dice) - 1, group[-1] if group else -1, -1):
            if onward := add_to_totals(made, dice[index]) & hopeful[index + 1]:
                stack.append(((*group, index), onward))


def bit_for_zero(dice: Iterable[Addends]) -> int:
    """Return the index of the bit that stands for a total of 0."""
    return -sum([addends[0] for addends in dice if addends[0] < 0])


def add_to_totals(made: int, addends: Addends, less: int = 0) -> int:
    """Return the set of totals made by adding each addend to each total in `made`."""
    if len(addends) > 1:
        if addends[-1] - addends[0] >= len(addends):
            return add_to_totals(made, _lower_half(addends), less) | add_to_totals(
                made, _upper_half(addends), less
            )
        made = _widen_bits(made, len(addends))
    by = addends[0] - less
    return made << by if by >= 0 else made >> -by


def subtract_from_totals(made: int, addends: Addends) -> int:
    """Return the set of totals made by subtracting each addend from each total in `made`."""
    if len(addends) > 1:
        if addends[-1] - addends[0] >= len(addends):
            return subtract_from_totals(made, _lower_half(addends)) | subtract_from_totals(
                made, _upper_half(addends)
            )
        made = _widen_bits(made, len(addends))
    by = addends[-1]
    return made >> by if by >= 0 else made << -by


def _lower_half(addends: Addends) -> Addends:
    return addends[: len(addends) // 2]


def _upper_half(addends: Addends) -> Addends:
    return addends[len(addends) // 2 :]


def _widen_bits(made: int, width: int) -> int:
    """Extend each set bit into a run of `width`. Doubling makes a run of 200 in eight shifts."""
    done = 1
    while done * 2 < width:
        made |= made << done
        done *= 2
    return made | made << width - done
