"""Finding dice that add up, without trying every group of them.

A set of totals is kept as the bits of one integer, so that adding a die to all of them is a shift.
"""

from collections.abc import Iterable, Iterator, Sequence

Shares = Sequence[int]


def totals(dice: Iterable[Shares]) -> list[int]:
    """Every total that these dice can make together, ascending."""
    made = 1
    for shares in dice:
        made = _add(made, shares)
    return [total for total in range(made.bit_length()) if made >> total & 1]


def groups(dice: Sequence[Shares], goal: int) -> Iterator[tuple[int, ...]]:
    """The indices of every group of `dice` that can total `goal`, never entering a dead end."""
    # hopeful[i] holds the totals from which dice[i:] can still reach the goal.
    hopeful = [1 << goal]
    for shares in reversed(dice):
        onward = hopeful[-1]
        for share in shares:
            onward |= hopeful[-1] >> share
        hopeful.append(onward)
    hopeful.reverse()

    stack: list[tuple[tuple[int, ...], int]] = [((), 1)] if hopeful[0] & 1 else []
    while stack:
        group, made = stack.pop()
        if group and made >> goal & 1:
            yield group
        for index in range(group[-1] + 1 if group else 0, len(dice)):
            if onward := _add(made, dice[index]) & hopeful[index + 1]:
                stack.append(((*group, index), onward))


def _add(made: int, shares: Shares) -> int:
    result = 0
    for share in shares:
        result |= made << share
    return result
