"""The running balance: a check on the rows, and evidence for how to read them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple


class Step(NamedTuple):
    line: int
    amount: Decimal
    balance: Decimal | None


class Gap(NamedTuple):
    line: int
    expected: Decimal
    stated: Decimal


def gaps(steps: Sequence[Step]) -> list[Gap]:
    """Where the balance does not add up, whether the oldest or the newest row comes first."""
    return min(list(_gaps(steps)), list(_gaps(steps[::-1])), key=len)


def _gaps(steps: Sequence[Step]) -> Iterator[Gap]:
    running: Decimal | None = None
    for line, amount, balance in steps:
        if running is not None:
            running += amount
            if balance is not None and balance != running:
                yield Gap(line, running, balance)
        if balance is not None:
            running = balance


def signs_shown(steps: Sequence[Step]) -> dict[int, int]:
    """For each line whose unsigned amount is just what the balance moved by, the way that it moved."""
    return max(_signs(steps), _signs(steps[::-1]), key=len)


def _signs(steps: Sequence[Step]) -> dict[int, int]:
    return {
        step.line: 1 if step.balance > before.balance else -1
        for before, step in pairwise(steps)
        if before.balance is not None and step.balance is not None and abs(step.balance - before.balance) == step.amount
    }
