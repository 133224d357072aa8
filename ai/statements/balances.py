"""The running balance: a check on the rows, and evidence for how to read them."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise, product
from typing import NamedTuple


class Step(NamedTuple):
    line: int
    amount: Decimal
    balance: Decimal | None


class Gap(NamedTuple):
    line: int
    expected: Decimal
    stated: Decimal


class Run(NamedTuple):
    gaps: list[Gap]
    closing: Decimal | None


def follow(steps: Sequence[Step], *, newest_first: bool) -> Run:
    """The rows may run either way, whatever their dates suggest, and a card's balance may be what is owed."""
    likely = steps[::-1] if newest_first else steps
    runs = []
    for ordered, held in product((likely, likely[::-1]), (1, -1)):
        runs.append(_run(ordered, held))
        if not runs[-1].gaps:
            break
    return min(runs, key=lambda run: len(run.gaps))


def adds_up(steps: Sequence[Step]) -> bool:
    """As money held, so that it tells debits from credits."""
    return not (_run(steps, 1).gaps and _run(steps[::-1], 1).gaps)


def _run(steps: Sequence[Step], held: int) -> Run:
    gaps: list[Gap] = []
    running: Decimal | None = None
    for line, amount, balance in steps:
        if running is not None:
            running += amount * held
            if balance is not None and balance != running:
                gaps.append(Gap(line, running, balance))
        if balance is not None:
            running = balance
    return Run(sorted(gaps), running and running * held)


def signs_shown(steps: Sequence[Step]) -> dict[int, int]:
    """For each line whose unsigned amount is just what the balance moved by, the way that it moved."""
    return max(_signs(steps), _signs(steps[::-1]), key=len)


def _signs(steps: Sequence[Step]) -> dict[int, int]:
    return {
        step.line: 1 if step.balance > before.balance else -1
        for before, step in pairwise(steps)
        if before.balance is not None and step.balance is not None and abs(step.balance - before.balance) == step.amount
    }
