"""What a statement's row was for, by its description."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ai.parser.categories import categorise, own_words
from ai.parser.sentence import Sentence
from storage.records import INCOME_CATEGORIES, AccountType, Term

# References make each description unlike the rest, and say nothing of its kind.
_REFERENCE = re.compile(r"\b[A-Za-z]*+\d++[A-Za-z]++\d[A-Za-z\d]*|\d{2,}")
_ENOUGH = 120  # characters


class Move(NamedTuple):
    kind: Literal["expense", "income", "refund", "transfer"]
    category: str | None = None
    far_end: AccountType | None = None  # of a transfer


class MoveReader:
    """For one statement: it remembers each description, since most come again."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self._own_words = own_words(terms)
        self._known: dict[tuple[str, bool, bool], Move] = {}

    def read(self, description: str, *, incoming: bool, on_card: bool) -> Move:
        key = _without_references(description), incoming, on_card
        if key not in self._known:
            sentence = Sentence(key[0], self._own_words)
            self._known[key] = (_incoming if incoming else _outgoing)(sentence, on_card)
        return self._known[key]


def _without_references(description: str) -> str:
    return " ".join(_REFERENCE.sub(" ", description[:_ENOUGH]).split())


def _outgoing(sentence: Sentence, on_card: bool) -> Move:
    cues, category = _cues(sentence), _category(sentence)
    if not cues & {"purchase", "fee"}:
        if _is_withdrawal(sentence, cues, category):
            return Move("transfer", far_end="cash")
        if "repayment" in cues and not on_card and not category:
            return Move("transfer", far_end="card")
    return Move("expense", category or "other")


def _incoming(sentence: Sentence, on_card: bool) -> Move:
    cues = _cues(sentence)
    if "refund" in cues and "earned" not in cues:
        return Move("refund", _category(sentence) or "other")
    if on_card and "reward" not in cues:
        is_repaid = cues & {"repayment", "payment", "transfer", "deposit"}
        return Move("transfer", far_end="bank") if is_repaid else Move("refund", _category(sentence) or "other")
    purposes = (span.value for span in sentence.find("bank_purpose") if span.value in INCOME_CATEGORIES)
    return Move("income", _category(sentence, income=True) or next(purposes, "other"))


def _is_withdrawal(sentence: Sentence, cues: set[str], category: str | None) -> bool:
    """Some banks call every payment a withdrawal, and a shop may have a machine's name in its own."""
    if "cash_drawn" in cues and "neutral" not in cues:
        return True
    if "cash" in cues:
        return "withdrawal" in cues or category is None
    return "withdrawal" in cues and sum(token.kind in ("arabic", "latin") for token in sentence.tokens) == 1


def _cues(sentence: Sentence) -> set[str]:
    return {span.value for tag in ("bank_move", "bank_row") for span in sentence.find(tag)}


def _category(sentence: Sentence, income: bool = False) -> str | None:
    found = categorise(sentence, 0, len(sentence), income)
    return found.value if found and found.value != "other" else None
