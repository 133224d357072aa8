"""How a transaction's entries are made, and what a change to one means for the others. Nothing here is stored."""

from collections.abc import Sequence
from dataclasses import replace

from storage.books.errors import BooksError
from storage.money import LARGEST, Money, TooLargeError, TooPreciseError, decimals
from storage.records import Entry, Transaction

MOST_SHARING = 20  # people, besides the user


def fee_for(main: Entry, fee: Money, note: str) -> Entry:
    """An expense from the account that paid, or else from the one that was paid into."""
    return Entry("expense", fee, main.date, main.account_id, category="other", note=note, role="fee")


def share_of(bill: Money, others: int, told: Money | None = None, *, is_payer: bool = True) -> Money:
    """What each owes the payer, who bears the part that does not divide."""
    share = told or Money(bill.minor // (others + 1), bill.currency)
    if share.minor * (others if is_payer else 1) >= bill.minor:
        raise BooksError("split.share_too_large")
    if others > MOST_SHARING or not share:
        raise BooksError("split.too_many", most=MOST_SHARING)
    return share


def split(bill: Entry, share: Money, debt_ids: Sequence[int]) -> list[Entry]:
    """The user paid `bill`: their own share is the expense, and each of the others' is a loan."""
    own = replace(bill, amount=Money(bill.amount.minor - share.minor * len(debt_ids), share.currency))
    lent = replace(bill, kind="loan", amount=share, category=None, fingerprint=None, role="share")
    return [own, *(replace(lent, target_id=debt_id) for debt_id in debt_ids)]


def itemised(main: Entry, items: Sequence[tuple[Money, str | None]]) -> list[Entry]:
    """Each item's amount goes to its own category, and the main entry keeps the rest."""
    rest = main.amount - sum((amount for amount, _ in items), Money(0, main.amount.currency))
    if rest.minor <= 0:
        raise BooksError("split.parts_too_large", amount=main.amount)
    part = replace(main, role="item", fingerprint=None, foreign=None)
    return [replace(main, amount=rest), *(replace(part, amount=amount, category=name) for amount, name in items)]


def rebilled(old: Transaction, bill: Money) -> list[Entry]:
    """Equal shares stay equal. Shares that were told as amounts stay as told, and the payer's takes the difference."""
    main, shares = old.main, [part for part in old.parts if part.role == "share"]
    if main.bill:
        people = max(main.bill.minor // main.amount.minor, 2)
        is_equal = main.bill.minor // people == main.amount.minor
        share = share_of(bill, people - 1, None if is_equal else main.amount, is_payer=False)
        new = [replace(main, amount=share, bill=bill), *(replace(part, amount=share) for part in shares)]
    else:
        if all(part.amount.minor == old.total.minor // (len(shares) + 1) for part in shares):
            shares = [replace(part, amount=share_of(bill, len(shares))) for part in shares]
        own = bill.minor - sum(part.amount.minor for part in old.parts if part.role == "item")
        if (own := own - sum(part.amount.minor for part in shares)) <= 0:
            raise BooksError("split.share_too_large")
        new = [replace(main, amount=Money(own, bill.currency)), *shares]
    by_id = {entry.id: entry for entry in new}
    return [by_id.get(entry.id, entry) for entry in old.entries]


def carried(part: Entry, old: Entry, new: Entry) -> Entry:
    """`part` once another entry of its transaction has gone from `old` to `new`."""
    part = replace(part, date=new.date, payee=new.payee, tags=new.tags)
    if part.note == old.note and "fee" not in (part.role, old.role):
        part = replace(part, note=new.note)
    if part.account_id == old.account_id:
        part = replace(part, **{"source_id" if part.source_id else "target_id": new.account_id})  # type: ignore[arg-type]
    currency = new.amount.currency
    if part.role == "settlement" and part.amount.currency == currency:
        is_whole = part.amount == old.amount or new.amount.minor < part.amount.minor
        part = replace(part, amount=new.amount) if is_whole else part
    if part.amount.currency == old.amount.currency != currency:
        part = replace(part, amount=restated(part.amount, currency), bill=part.bill and restated(part.bill, currency))
    return part


def restated(money: Money, currency: str) -> Money:
    """The same figure, which was meant in another currency."""
    try:
        return Money.of(money.amount, currency)
    except TooPreciseError:
        figure = f"{money.amount:.12g}"
        raise BooksError("amount.too_precise", amount=figure, currency=currency, count=decimals(currency)) from None
    except TooLargeError:
        raise BooksError("amount.too_large", most=LARGEST) from None
