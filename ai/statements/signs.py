"""Which way each row's money went."""

from collections.abc import Mapping
from decimal import Decimal

from ai.statements.balances import Step, signs_shown
from ai.statements.columns import Columns
from ai.statements.drafts import Draft
from ai.statements.outcomes import Choices, Option, choose
from ai.statements.words import meaning

SPENDING, INCOME = "spending", "income"


def signed_amounts(
    drafts: list[Draft], columns: Columns, mark: str, stated: Mapping[int, Decimal], is_card: bool, choices: Choices
) -> list[Decimal]:
    """`stated` holds the opening and closing balances, by line."""
    if any(columns.amounts.values()):
        return _from_sides(drafts, columns, mark)
    figures = [figure for draft in drafts for figure in draft.amounts.values()]
    written = [figure.sign for figure in figures]
    if any(figure.labelled for figure in figures) or -1 not in written:
        signs = _without_minus(drafts, written, columns, mark, stated, is_card, choices)
    else:
        signs = _with_minus(drafts, [sign or 1 for sign in written], is_card, choices)
    return [figure.size(mark) * sign for figure, sign in zip(figures, signs, strict=True)]


def _from_sides(drafts: list[Draft], columns: Columns, mark: str) -> list[Decimal]:
    """Some banks write every debit with a minus; in others' files, a minus marks a reversal."""
    factors = {}
    for column, side in columns.amounts.items():
        signs = [draft.amounts[column].sign or 1 for draft in drafts if column in draft.amounts]
        factors[column] = 1 if side < 0 and sum(signs) < 0 else side
    return [
        sum((figure.value(mark) * factors[column] for column, figure in draft.amounts.items()), Decimal(0))
        for draft in drafts
    ]


def _with_minus(drafts: list[Draft], signs: list[int], is_card: bool, choices: Choices) -> list[int]:
    """A minus is money out, but for the cards that write charges plain and repayments with a minus."""
    pairs = [(draft.way, sign) for draft, sign in zip(drafts, signs, strict=True)]
    agreement = {way * sign for way, sign in pairs if way}
    if agreement == {-1}:
        return [-sign for sign in signs]
    # Where debits are mostly plain, a minus among them is a reversal.
    if sum(sign for way, sign in pairs if way < 0) > 0:
        return [sign * (way or 1) for way, sign in pairs]
    if agreement:
        return signs
    minus = (draft for draft, sign in zip(drafts, signs, strict=True) if sign < 0)
    if sum(signs) > 0 and (is_card or any(meaning("repayment", draft.description) for draft in minus)):
        plain = _ask(drafts[signs.index(1)], choices)
        return [sign * plain for sign in signs]
    return signs


def _without_minus(
    drafts: list[Draft],
    written: list[int],
    columns: Columns,
    mark: str,
    stated: Mapping[int, Decimal],
    is_card: bool,
    choices: Choices,
) -> list[int]:
    signs = [sign or draft.way for draft, sign in zip(drafts, written, strict=True)]
    if all(signs):
        return signs
    # Where only one way is ever marked, the rows with no mark at all went the other.
    marked = set(signs) - {0}
    unmarked = [draft for draft, sign in zip(drafts, signs, strict=True) if not sign]
    if len(marked) == 1 and all(draft.line.at(columns.direction) == "" for draft in unmarked):
        return [sign or -min(marked) for sign in signs]
    # A card's balance may be what is owed, which rises with spending.
    shown = {} if is_card else signs_shown(steps(drafts, [draft.size(mark) for draft in drafts], mark, stated))
    return [
        sign or shown.get(draft.line.number) or _ask(draft, choices) for draft, sign in zip(drafts, signs, strict=True)
    ]


def _ask(example: Draft, choices: Choices) -> int:
    answer = choose("unsigned", [Option(SPENDING), Option(INCOME)], choices, example.line.text[:80])
    return -1 if answer == SPENDING else 1


def steps(drafts: list[Draft], amounts: list[Decimal], mark: str, stated: Mapping[int, Decimal]) -> list[Step]:
    moves = [
        Step(draft.line.number, amount, draft.balance.value(mark) if draft.balance else None)
        for draft, amount in zip(drafts, amounts, strict=True)
    ]
    return sorted([*moves, *(Step(line, Decimal(0), balance) for line, balance in stated.items())])
