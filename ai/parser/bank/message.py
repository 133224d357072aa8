"""From a pasted message to an entry, or to the reason why it is none."""

import hashlib

from ai.context import Context
from ai.intents import Intent
from ai.intents.entries import Kind, RecordEntry
from ai.intents.files import BookPosted
from ai.intents.talk import NotUnderstood
from ai.parser.bank.days import read_day
from ai.parser.bank.figures import Figures, read_figures
from ai.parser.bank.lenders import as_instalment, read_plan
from ai.parser.bank.moves import Move, read_move
from ai.parser.bank.numbers import read_digits, read_reference
from ai.parser.bank.own_accounts import as_own_transfer, named, numbered
from ai.parser.bank.parties import read_party, read_unlabelled_party
from ai.parser.bank.signs import SIGNS_NEEDED, is_a_record, is_to_a_customer, is_typed, read_signs, tells_a_cards_terms
from ai.parser.bank.status import is_advert, is_an_instalment_plan, is_code, is_declined, is_notice
from ai.parser.marking.words import read_sentence
from ai.parser.readers.categories import categorise
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence
from locales.folding import fold
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES

_UNCLEAR = NotUnderstood()
_POLITE_REQUEST = {"footer", "formula"}  # a user's "kindly record an amount of 50"
_PARTY_LABELS = {"expense": ("shop", "to", "from", "in"), "income": ("from",), "refund": ("shop", "from", "in")}


def read_bank_messages(sentence: Sentence, context: Context) -> tuple[Intent, ...]:
    """Several may be pasted at once, a paragraph or a line each. Empty unless a bank or a wallet wrote this."""
    if (whole := read_bank_message(sentence, context)) is None:
        return ()
    for gap in ("\n\n", "\n"):
        parts = [Sentence(part) for part in sentence.raw.split(gap) if part.strip()] if gap in sentence.raw else []
        readings = [found for part in parts if read_digits(part) and (found := read_bank_message(part, context))]
        amounts = [reading.amount for reading in readings if isinstance(reading, RecordEntry)]
        is_translated = len(set(amounts)) == 1 and len({part.raw.isascii() for part in parts}) > 1
        if amounts and len(readings) == len(parts) > 1 and not is_translated:
            return tuple(readings)
    return (whole,)


def read_posted(text: str, context: Context) -> BookPosted | None:
    """What a phone passed on. None unless a bank tells in it of money that moved, or may have."""
    sentence = read_sentence(text, context)
    reading = read_bank_message(sentence, context)
    if isinstance(reading, RecordEntry):
        return BookPosted(entries=[reading])
    figures = read_figures(sentence, context.book.currency) if reading == _UNCLEAR else None
    if figures is None:
        return None
    kinds: tuple[Kind, ...] = ("expense", "income")
    return BookPosted(entries=[_entry(sentence, Move(kind, "bank"), figures, context) for kind in kinds], doubtful=text)


def read_bank_message(sentence: Sentence, context: Context) -> Intent | None:
    """None unless a bank or a wallet wrote this."""
    signs = read_signs(sentence)
    is_personal = any(sentence.find("personal_voice"))
    if not is_personal and is_code(sentence, is_official=bool(signs)):
        return NotUnderstood(reason="code")
    if not is_personal and is_an_instalment_plan(sentence, signs):
        return read_plan(sentence, context.book.currency)
    if len(signs) < SIGNS_NEEDED + is_personal:
        return NotUnderstood(reason="offer") if not is_personal and is_advert(sentence) else None
    if tells_a_cards_terms(sentence, signs):
        return None
    figures = read_figures(sentence, context.book.currency)
    return None if figures and is_typed(sentence, signs, figures) else _read(sentence, signs, figures, context)


def _read(sentence: Sentence, signs: set[str], figures: Figures | None, context: Context) -> Intent | None:
    if is_declined(sentence):
        return NotUnderstood(reason="declined")
    if figures and (is_notice(sentence, figures, context.calendar) or not is_a_record(sentence, signs)):
        return None if signs == _POLITE_REQUEST else NotUnderstood(reason="offer")
    own = numbered(sentence, context.accounts)
    if figures and (move := read_move(sentence, figures, own.type if own else None)):
        by_name = None if own or move.kind == "transfer" else named(sentence, context.accounts)
        move = Move(move.kind, by_name.name) if by_name and move.account in (by_name.type, "bank") else move
        told = _entry(sentence, as_own_transfer(move, sentence, figures, context.accounts), figures, context)
        return as_instalment(told, sentence, context.accounts)
    if not is_to_a_customer(signs):
        return None
    return _UNCLEAR if figures else NotUnderstood(reason="offer")


def _entry(sentence: Sentence, move: Move, figures: Figures, context: Context) -> RecordEntry:
    party = _party(sentence, move.kind, is_shop=move.kind != "income" and not figures.is_fee)
    return RecordEntry(
        kind=move.kind,
        amount=figures.amount.value.value,
        currency=figures.amount.value.currency,
        category=_category(sentence, party, move.kind),
        date=read_day(sentence, context.calendar),
        account=move.account,
        to_account=move.to_account,
        note=party.value if party else "",
        payee=party.value if party and move.kind != "income" else None,
        fee=figures.fee,
        balance=figures.held,
        digits=read_digits(sentence),
        reference=read_reference(sentence),
        fingerprint=hashlib.sha256(" ".join(fold(sentence.raw).split()).encode()).hexdigest()[:32],
    )


def _party(sentence: Sentence, kind: Kind, *, is_shop: bool) -> Span[str] | None:
    if kind == "transfer":
        return None
    return read_party(sentence, _PARTY_LABELS[kind]) or read_unlabelled_party(sentence, is_shop=is_shop)


def _category(sentence: Sentence, party: Span[str] | None, kind: Kind) -> str | None:
    """By the shop, else by what the bank calls the move. The rest of its wording ("dear customer") says nothing."""
    if kind == "transfer":
        return None
    if party and (found := categorise(sentence, party.start, party.end, income=kind == "income")):
        return found.value
    allowed = INCOME_CATEGORIES if kind == "income" else EXPENSE_CATEGORIES
    return next((span.value for span in sentence.find("bank_purpose") if span.value in allowed), "other")
