"""Which of a message's numbers is the amount, and which the balance."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from ai.parser.bank.numbers import account_number
from ai.parser.readers.amounts import Quantity, read_amounts
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence

_SIGNS = ("bank_sign", "bank_before_number")
_LABEL_REACH = 5  # tokens between a label and its figure
_LARGEST_UNNAMED_FEE = Decimal("0.1")  # of the amount

Labelled = tuple[str, Span[Quantity]]


@dataclass(frozen=True, slots=True)
class Figures:
    amount: Span[Quantity]
    balance: Span[Quantity] | None
    is_fee: bool
    has_plus: bool
    fee: Decimal | None  # charged on top of the amount
    held: Decimal | None  # the balance, unless that is a limit or is in another currency


def read_figures(sentence: Sentence, home_currency: str) -> Figures | None:
    """None if there is no amount. A fee is the amount only if nothing else is."""
    labelled = [(label, figure) for label, figure in _labelled(sentence, home_currency) if figure.value.value > 0]

    def first(*labels: str) -> Span[Quantity] | None:
        return next((figure for label, figure in labelled if label in labels), None)

    if (amount := first("amount", "") or first("total") or first("fee")) is None:
        return None
    fees = (span for span in sentence.find("bank_figure") if span.value == "fee")
    is_fee = first("fee") in (None, amount) and any(span.start <= amount.end for span in fees)
    has_plus = "+" in (sentence.text(amount.start - 1), sentence.text(amount.end))
    balance = first("balance")
    currency = (balance and balance.value.currency) or home_currency
    billed = _as_billed(sentence, amount, labelled, currency)
    fee = _fee(sentence, billed, labelled, home_currency)
    is_held = balance and balance.value.currency in (None, billed.value.currency or home_currency)
    held = _held(sentence, balance) if balance and is_held else None
    return Figures(billed, balance, is_fee, has_plus, fee, held)


def _fee(sentence: Sentence, amount: Span[Quantity], labelled: list[Labelled], home_currency: str) -> Decimal | None:
    """All fees and taxes, or what a total has beyond the amount. None if the amount holds them already."""
    paid, currency = amount.value.value, amount.value.currency or home_currency
    alike = [(label, one) for label, one in labelled if one.value.currency in (None, currency)]
    others = [(label, one.value.value) for label, one in alike if one.start != amount.start]
    fees = sum((value for label, value in others if label == "fee"), Decimal(0))
    if totals := [one.value.value for label, one in alike if label == "total"]:
        beyond = totals[-1] - paid
        return beyond if beyond > 0 and (beyond == fees or beyond < paid * _LARGEST_UNNAMED_FEE) else None
    return None if any(sentence.find("bank_included")) else fees or None


def _held(sentence: Sentence, balance: Span[Quantity]) -> Decimal | None:
    if any(sentence.at(at, "bank_limit") for at in range(max(balance.start - _LABEL_REACH, 0), balance.start)):
        return None
    signs = (sentence.cut(at, at + 1) for at in range(balance.start - 1, balance.end + 1) if 0 <= at < len(sentence))
    return None if "-" in signs else balance.value.value


def _as_billed(sentence: Sentence, amount: Span[Quantity], labelled: list[Labelled], currency: str) -> Span[Quantity]:
    """What a foreign amount came to in the account's currency, if that is told. The last sum includes the fees."""
    if amount.value.currency in (None, currency):
        return amount
    starts = {label.end + (sentence.text(label.end) in (":", ".")) for label in sentence.find("bank_billed")}
    starts.add(amount.end + 1)  # "USD 10 (EGP 505)"
    debited = {status.start for status in sentence.find("bank_status") if status.value == "done"}
    sums = (figure for label, figure in labelled if label not in ("fee", "balance"))
    billed = [one for one in sums if one.value.currency == currency and (one.start in starts or one.end in debited)]
    billed += [one for label, one in labelled if label == "total" and one.value.currency == currency]
    return replace(amount, value=billed[-1].value) if billed else amount


def _labelled(sentence: Sentence, home_currency: str) -> Iterator[Labelled]:
    """Each number that has a currency, or that follows a word for an amount or a move and counts nothing else."""
    labels = {span.end: span.value for span in sentence.find("bank_figure")}
    leads = {end for end, label in labels.items() if label != "other"}
    leads |= {span.end for span in sentence.find("bank_move") if span.value in ("in", "out")}
    reached = 0
    for figure in read_amounts(_without_account_number(sentence), home_currency):
        is_led = figure.start - (sentence.text(figure.start - 1) == ":") in leads
        if not figure.value.spelled and (figure.value.money or (is_led and not sentence.at(figure.end, "bank_unit"))):
            yield _label_before(sentence, labels, reached, figure.start), figure
            reached = figure.end


def _without_account_number(sentence: Sentence) -> Sentence:
    """The same tokens, but that "card 4321 AED 50" cannot be read as 4321 dirhams."""
    if (number := account_number(sentence)) is None:
        return sentence
    return Sentence(f"{sentence.raw[: number.start]}#{sentence.raw[number.end :]}")


def _is_a_total(sentence: Sentence, reached: int, end: int) -> bool:
    """As in "total with the fee", but not in "total fees"."""
    words = [at for at in range(reached, end) if not any(sentence.text(one) == "\n" for one in range(at, end))]
    totals = [span for at in words if (span := sentence.at(at, "bank_figure", ("total",)))]
    return any(not sentence.at(total.end, "bank_figure", ("fee",)) for total in totals)


def _label_before(sentence: Sentence, labels: dict[int, str], reached: int, start: int) -> str:
    if any(sentence.at(at, tag, ("reference",)) for at in (start - 1, start - 2) for tag in _SIGNS):
        return "other"  # "Ref SR1042" is no sum of riyals
    start -= sentence.text(start - 1) == "\n" and sentence.text(start - 2) == ":"
    for end in range(start, max(reached, start - 2 * _LABEL_REACH), -1):
        if labels.get(end) in ("fee", "amount") and _is_a_total(sentence, reached, end):
            return "total"
        if end in labels:
            return labels[end] if labels[end] == "balance" or start - end <= _LABEL_REACH else ""
        if sentence.text(end - 1) == "\n" or sentence.at(end - 1, "bank_move"):
            break
    return ""
