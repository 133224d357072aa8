"""What a statement's row was for, by its words."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from ai.parser.readers.categories import categorise, own_words
from ai.parser.text.sentence import Sentence
from ai.statements.outcomes import Row
from ai.statements.words import meaning, mentions
from storage.records import INCOME_CATEGORIES, AccountType, Term

# References make each description unlike the rest, and say nothing of its kind.
_REFERENCE = re.compile(r"\b[A-Za-z]*+\d++[A-Za-z]++\d[A-Za-z\d]*|\d{2,}")
_ENOUGH = 120  # characters
_LONGEST_SHOP = 3  # words
_BANKS_WORDS = ("bank_move", "bank_row", "bank_party", "bank_name_end", "bank_numbered")
_IN = frozenset(("in", "reward", "deposit"))
_OUT = frozenset(("out", "purchase", "withdrawal", "cash_drawn"))
# A row's type may call any payment a withdrawal.
_TOLD_BY_TYPE = frozenset(("cash_drawn", "refund", "repayment", "payment", "fee", "purchase"))


class Move(NamedTuple):
    kind: Literal["expense", "income", "refund", "transfer"]
    category: str | None = None
    far_end: AccountType | None = None  # of a transfer
    shop: str | None = None
    may_be_own: bool = False  # it is a transfer if it names another of the user's accounts


class MoveReader:
    """For one statement: it remembers each description, since most come again."""

    def __init__(self, terms: Iterable[Term]) -> None:
        self._own_words = own_words(terms)
        self._known: dict[tuple[tuple[str, str, str], bool, bool], Move] = {}

    def read(self, row: Row, *, on_card: bool) -> Move:
        words = _without_references(row.description), row.type[:_ENOUGH], row.category[:_ENOUGH]
        key = words, row.amount.minor > 0, on_card
        if key not in self._known:
            self._known[key] = self._read(*words, incoming=key[1], on_card=on_card)
        return self._known[key]

    def _read(self, description: str, row_type: str, heading: str, *, incoming: bool, on_card: bool) -> Move:
        """The file's own category serves only where the description tells none."""
        sentence = Sentence(description, self._own_words)
        cues = _cues(sentence) | (_cues(Sentence(row_type)) & _TOLD_BY_TYPE)
        move = _between_own(cues, incoming) or (_incoming if incoming else _outgoing)(sentence, cues, on_card)
        is_moved = move.kind == "transfer" or "transfer" in cues or heading.startswith("[")
        shop = _shop(sentence) if move.kind in ("expense", "refund") else None
        move = move._replace(shop=shop, may_be_own=is_moved and not cues & {"purchase", "fee"})
        if move.category == "other" and (named := _category(Sentence(heading, self._own_words), move.kind == "income")):
            return move._replace(category=named)
        return move


def stated_way(words: str) -> int:
    """1 if the words say that money came in, -1 if they say that it went out, else 0."""
    return _ways(_without_references(words))[0]


def leaning(words: str) -> int:
    """The same by weaker hints too: a shop is paid, and a card is repaid."""
    stated, hinted = _ways(_without_references(words))
    return hinted if hinted > 0 else stated or hinted


@lru_cache(maxsize=4096)
def _ways(words: str) -> tuple[int, int]:
    sentence = Sentence(words)
    cues, is_a_cost = _cues(sentence), bool(_category(sentence))
    # The driver's salary and the flat's deposit are paid, not received.
    stated = 1 if "refund" in cues else bool(cues & _IN and not is_a_cost) - bool(cues & _OUT)
    is_repaid = meaning("repayment", words) or {"thanks", "received"}.intersection(mentions("repayment", words))
    return stated, 1 if is_repaid else -is_a_cost


def _without_references(description: str) -> str:
    return " ".join(_REFERENCE.sub(" ", description[:_ENOUGH]).split())


def _between_own(cues: set[str], incoming: bool) -> Move | None:
    if cues & {"purchase", "fee"}:
        return None
    if "own_transfer" in cues:
        return Move("transfer", far_end="bank")
    if "top_up" in cues:
        return Move("transfer", far_end="wallet")
    return Move("transfer", far_end="cash") if incoming and "deposit" in cues else None


def _shop(sentence: Sentence) -> str | None:
    """The first few words that are not the bank's own."""
    banks = {at for tag in _BANKS_WORDS for span in sentence.find(tag) for at in range(span.start, span.end)}
    words = [at for at, token in enumerate(sentence.tokens) if token.kind in ("arabic", "latin") and at not in banks]
    name = [at for count, at in enumerate(words[:_LONGEST_SHOP]) if at == words[0] + count]
    text = sentence.cut(name[0], name[-1] + 1) if name else ""
    return text if len(text) > 2 else None


def _outgoing(sentence: Sentence, cues: set[str], on_card: bool) -> Move:
    category = _category(sentence)
    if not cues & {"purchase", "fee"}:
        if _is_withdrawal(sentence, cues, category):
            return Move("transfer", far_end="cash")
        if "repayment" in cues and not on_card and not category:
            return Move("transfer", far_end="card")
    return Move("expense", category or "other")


def _incoming(sentence: Sentence, cues: set[str], on_card: bool) -> Move:
    if "refund" in cues and "earned" not in cues:
        return Move("refund", _category(sentence) or "other")
    if on_card and "reward" not in cues:
        is_repaid = cues & {"repayment", "payment", "acknowledged", "transfer"}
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
