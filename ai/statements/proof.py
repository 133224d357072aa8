"""Whether the rows lead from one stated balance to the next."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from ai.statements.balances import Gap, Step, follow


class Proof(NamedTuple):
    gaps: list[Gap]
    closing: Decimal | None
    holds: bool  # every row lies between balances that it agrees with


def prove(steps: Sequence[Step], opening: Decimal | None, closing: Decimal | None, *, newest_first: bool) -> Proof:
    """`opening` and `closing` are those stated apart from the rows. Either may be what is held, or what is owed."""
    run = follow(steps, newest_first=newest_first)
    stated = [step for step in steps if step.balance is not None]
    end = closing if run.closing is None else run.closing
    total = sum(step.amount for step in steps)
    last = steps[0 if newest_first else -1].line
    gaps = run.gaps
    if not gaps and closing is not None and run.closing is not None and abs(closing) != abs(run.closing):
        gaps = [Gap(last, run.closing, closing)]
    spans_all = opening is not None and end is not None
    if opening is not None and end is not None and abs(end) not in (abs(opening + total), abs(opening - total)):
        gaps = gaps or [Gap(last, opening + total, end)]
    is_running = len(stated) > 1 and steps[0].balance is not None and steps[-1].balance is not None
    return Proof(gaps, end, not gaps and (spans_all or is_running))
