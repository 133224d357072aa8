"""Messages from banks and wallets, read by the structure that they share."""

import hashlib
import re

from ai.context import Context
from ai.intents import Intent
from ai.intents.entries import Kind, RecordEntry
from ai.intents.talk import NotUnderstood
from ai.masking import MASK
from ai.parser.amounts import Quantity
from ai.parser.bank_fields import read_day, read_digits, read_figures, read_party, read_unlabelled_party
from ai.parser.categories import categorise
from ai.parser.lexicon import Span
from ai.parser.sentence import Sentence
from locales.folding import fold
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES

# One sign can be a person's own turn of phrase. Two are a bank's.
_SIGNS_NEEDED = 2
_LAYOUTS = {
    "labelled lines": re.compile(r"^[^\n:\d]{1,24}:.+\n[^\n:\d]{1,24}:", re.MULTILINE),
    "timestamp": re.compile(r"\d[-/]\d.{0,24}\d:\d\d|\d:\d\d.{0,16}\d[-/]\d"),
    "printed amount": re.compile(r"(?<![A-Za-z])[A-Z]{3} ?[\d,]{1,15}\.\d\d|\d\.\d{2,3} ?[A-Z]{3}\b"),
}
# Where a message shows several, the first of these is what happened.
_SPECIAL_MOVES = ("refund", "repayment", "top_up", "deposit", "own_transfer")
_PARTY_LABELS = {"expense": ("shop", "to", "from", "in"), "income": ("from",), "refund": ("shop", "from", "in")}


def read_bank_message(sentence: Sentence, context: Context) -> Intent | None:
    """None unless a bank or a wallet wrote this."""
    signs = _signs(sentence)
    is_personal = any(sentence.find("personal_voice"))
    if _is_code(sentence, signs, is_personal):
        return NotUnderstood(reason="code")
    if not is_personal and len(signs) < _SIGNS_NEEDED and _is_advert(sentence):
        return NotUnderstood(reason="offer")
    if not signs or len(signs) < _SIGNS_NEEDED + is_personal:
        return None
    if any(span.value == "declined" for span in sentence.find("bank_status")) and "refund" not in _moves(sentence):
        return NotUnderstood(reason="declined")
    amount, balance = read_figures(sentence, context.book.currency)
    if amount is None or _is_notice(sentence, amount, balance):
        is_to_customer = signs & {"address", "notice"} or signs >= {"footer", "digits"}
        return NotUnderstood(reason="offer") if is_to_customer else None
    # A polite user's "kindly record an amount of 50" has two signs too, but is addressed to no customer.
    return _entry(sentence, amount, context) or (NotUnderstood(near="entry") if "address" in signs else None)


def _signs(sentence: Sentence) -> set[str]:
    """The kinds of wording and layout that banks use and people seldom do."""
    signs = {span.value for span in sentence.find("bank_sign")}
    statuses = {span.value for span in sentence.find("bank_status")}
    if signs and "notice" in statuses:
        signs.add("notice")
    if statuses & {"done", "declined"}:
        signs.add("formula")
    if read_digits(sentence):
        signs.add("digits")
    layouts = {name for name, layout in _LAYOUTS.items() if layout.search(sentence.raw)}
    # People write lists and times too, so layout alone counts only when all of it is there.
    return signs | layouts if signs or len(layouts) == len(_LAYOUTS) else signs


def _is_code(sentence: Sentence, signs: set[str], is_personal: bool) -> bool:
    names = [name for name in sentence.find("secret") if name.value != "harmless"]
    if not names or is_personal:
        return False
    is_masked = re.search(rf"{MASK}{{3}}(?![{MASK} .-]{{0,20}}\d{{4}})", sentence.raw) is not None
    is_warned = any(sentence.find("secret_warning"))
    is_one_time = any(name.value == "one_time" for name in names)
    if is_masked:
        return is_one_time or is_warned or bool(signs)
    # A payment's message may close by warning against sharing codes.
    is_footer = any(sentence.at(at, "bank_move") for at in range(names[0].start))
    return not is_footer and is_one_time + is_warned + bool(signs) >= _SIGNS_NEEDED


def _is_advert(sentence: Sentence) -> bool:
    """A shop or a phone company speaks to its customer of a sum, and does not say that it was paid."""
    is_paid = any(span.value == "done" for span in sentence.find("bank_status"))
    return any(sentence.find("advert")) and not is_paid and any(token.kind == "digits" for token in sentence.tokens)


def _is_notice(sentence: Sentence, amount: Span[Quantity], balance: int | None) -> bool:
    """An offer, a request or a reminder, unless it only trails the report of a payment."""
    status = next((span for span in sentence.find("bank_status") if span.value != "neutral"), None)
    if status is None or status.value != "notice":
        return False
    return balance is None or not amount.start < balance < status.start


def _entry(sentence: Sentence, amount: Span[Quantity], context: Context) -> RecordEntry | None:
    accounts = {span.value for span in sentence.find("bank_account")}
    own = next((kind for kind in ("card", "wallet") if kind in accounts), "bank")
    move = _move(sentence, own)
    if move is None:
        return None
    routes = {
        "withdrawal": (own, "cash"),
        "deposit": ("cash", own),
        "repayment": ("bank", "card"),
        "top_up": ("bank", "wallet"),
        "own_transfer": (own, None),
    }
    source, target = routes.get(move, (own, None))
    kinds: dict[str, Kind] = {"expense": "expense", "income": "income", "refund": "refund"}
    kind = kinds.get(move, "transfer")
    party = None if kind == "transfer" else read_party(sentence, _PARTY_LABELS[kind]) or read_unlabelled_party(sentence)
    return RecordEntry(
        kind=kind,
        amount=amount.value.value,
        currency=amount.value.currency,
        category=_category(sentence, party, kind),
        date=read_day(sentence, context.calendar),
        account=source,
        to_account=target,
        note=party.value if party else "",
        digits=read_digits(sentence),
        fingerprint=hashlib.sha256(" ".join(fold(sentence.raw).split()).encode()).hexdigest()[:32],
    )


def _moves(sentence: Sentence) -> list[str]:
    return [span.value for span in sentence.find("bank_move") if span.value != "neutral"]


def _move(sentence: Sentence, own: str) -> str | None:
    moves = _moves(sentence)
    at_a_shop = "purchase" in moves or "shop" in _parties(sentence)
    special = next((move for move in _SPECIAL_MOVES if move in moves), None)
    if special == "refund" or (special and "purchase" not in moves and not (special == "repayment" and at_a_shop)):
        return special
    if _is_incoming(sentence, moves):
        if own == "card" and "reward" not in moves:
            return "repayment" if "payment" in moves or not at_a_shop else "refund"
        return "deposit" if "cash" in moves and "reward" not in moves else "income"
    if "purchase" not in moves and ("cash" in moves or ("withdrawal" in moves and not at_a_shop)):
        return "withdrawal"
    return "expense" if moves or at_a_shop or any(sentence.find("bank_side")) else None


def _is_incoming(sentence: Sentence, moves: list[str]) -> bool:
    """By the first word that has a direction, else by which side of the move the user's account is on."""
    for move in moves:
        if move in ("in", "reward", "out", "purchase", "withdrawal"):
            return move in ("in", "reward")
    if side := next(sentence.find("bank_side"), None):
        return side.value == "to"
    return "transfer" in moves and _parties(sentence) == {"from"}


def _parties(sentence: Sentence) -> set[str]:
    """The kinds of label that have a name after them."""
    return {label for label in ("shop", "from", "to") if read_party(sentence, (label,))}


def _category(sentence: Sentence, party: Span[str] | None, kind: Kind) -> str | None:
    """By the shop, else by what the bank calls the move. The rest of its wording ("dear customer") says nothing."""
    if kind == "transfer":
        return None
    if party and (found := categorise(sentence, party.start, party.end, income=kind == "income")):
        return found.value
    allowed = INCOME_CATEGORIES if kind == "income" else EXPENSE_CATEGORIES
    return next((span.value for span in sentence.find("bank_purpose") if span.value in allowed), "other")
