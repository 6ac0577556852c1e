"""Finding dice that add up, without trying every group of them.

A set of totals is kept as the bits of one integer, so that adding a die to all of them is a shift.
A total can be negative, so bit 0 stands for the lowest that the dice could make.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence

Addends = Sequence[int]  # what one die may count as, ascending


def totals(dice: Iterable[Addends], most: int | None = None) -> list[int]:
    """Every total that these dice can make together, up to `most`, ascending."""
    made, lowest = 1, 0
    for shares in dice:
        made = add_to_totals(made, shares, less=shares[0])
        lowest += shares[0]
    if most is not None:
        made &= (1 << max(0, most + 1 - lowest)) - 1
    return [total for total, bit in enumerate(reversed(f"{made:b}"), lowest) if bit == "1"]


def groups_totalling(
    dice: Sequence[Addends], goals: Collection[int]
) -> Iterator[tuple[tuple[int, ...], list[int]]]:
    """Each group of `dice`, as indices, that can total any of `goals`, with the goals it can total.

    The search never enters a dead end, and tries the first dice first.
    """
    zero = bit_for_zero(dice)
    goal_bits = {goal: 1 << goal + zero for goal in goals if goal + zero >= 0}
    wanted = sum(goal_bits.values())

    # hopeful[i] holds the totals from which dice[i:] can still reach a goal.
    hopeful = [wanted]
    for shares in reversed(dice):
        hopeful.append(hopeful[-1] | subtract_from_totals(hopeful[-1], shares))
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
    return -sum([shares[0] for shares in dice if shares[0] < 0])


def add_to_totals(made: int, shares: Addends, less: int = 0) -> int:
    """Each of the totals with each of the shares added."""
    if len(shares) > 1:
        if shares[-1] - shares[0] >= len(shares):
            return add_to_totals(made, _lower_half(shares), less) | add_to_totals(
                made, _upper_half(shares), less
            )
        made = _widen_bits(made, len(shares))
    by = shares[0] - less
    return made << by if by >= 0 else made >> -by


def subtract_from_totals(made: int, shares: Addends) -> int:
    """Each of the totals with each of the shares taken away."""
    if len(shares) > 1:
        if shares[-1] - shares[0] >= len(shares):
            return subtract_from_totals(made, _lower_half(shares)) | subtract_from_totals(
                made, _upper_half(shares)
            )
        made = _widen_bits(made, len(shares))
    by = shares[-1]
    return made >> by if by >= 0 else made << -by


def _lower_half(shares: Addends) -> Addends:
    return shares[: len(shares) // 2]


def _upper_half(shares: Addends) -> Addends:
    return shares[len(shares) // 2 :]


def _widen_bits(made: int, width: int) -> int:
    """Each bit drawn out into a run of `width`. Doubling makes a run of 200 in eight shifts."""
    done = 1
    while done * 2 < width:
        made |= made << done
        done *= 2
    return made | made << width - done
