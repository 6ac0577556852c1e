"""Finding dice that add up, without trying every group of them.

A set of totals is kept as the bits of one integer, so that adding a die to all of them is a shift.
A total can be negative, so bit 0 stands for the lowest that the dice could make.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

Shares = Sequence[int]  # what one die may count as, ascending


def totals(dice: Iterable[Shares]) -> list[int]:
    """Every total that these dice can make together, ascending."""
    made, lowest = 1, 0
    for shares in dice:
        made = _add(made, [share - shares[0] for share in shares])
        lowest += shares[0]
    return [lowest + bit for bit in range(made.bit_length()) if made >> bit & 1]


def groups(
    dice: Sequence[Shares], goals: Collection[int]
) -> Iterator[tuple[tuple[int, ...], list[int]]]:
    """Each group of `dice`, as indices, that can total any of `goals`, with the goals it can total.

    The search never enters a dead end, and tries the first dice first.
    """
    zero = -sum(shares[0] for shares in dice if shares[0] < 0)
    goal_bits = {goal: 1 << goal + zero for goal in goals if goal + zero >= 0}
    wanted = sum(goal_bits.values())

    # hopeful[i] holds the totals from which dice[i:] can still reach a goal.
    hopeful = [wanted]
    for shares in reversed(dice):
        hopeful.append(hopeful[-1] | _take(hopeful[-1], shares))
    hopeful.reverse()

    stack: list[tuple[tuple[int, ...], int]] = [((), 1 << zero)]
    while stack:
        group, made = stack.pop()
        if group and made & wanted:
            yield group, [goal for goal, bit in goal_bits.items() if made & bit]
        for index in range(len(dice) - 1, group[-1] if group else -1, -1):
            if onward := _add(made, dice[index]) & hopeful[index + 1]:
                stack.append(((*group, index), onward))


def _add(made: int, shares: Shares) -> int:
    result = 0
    for share in shares:
        result |= made << share if share >= 0 else made >> -share
    return result


def _take(made: int, shares: Shares) -> int:
    result = 0
    for share in shares:
        result |= made >> share if share >= 0 else made << -share
    return result
