"""The last checks on a row's date and amount, whatever the file's format."""

from datetime import date
from decimal import Decimal

from ai.statements.outcomes import RowError
from storage.money import Money, TooLargeError, TooPreciseError, decimals


def believable(day: date | None, written: object, today: date) -> date:
    """Banks date some rows a little ahead; a year ahead is a slip."""
    if day is None or (day - today).days > 365:
        raise RowError("bad_date", written)
    return day


def exact_money(amount: Decimal, currency: str) -> Money:
    if not amount:
        raise RowError("zero_amount", amount)
    try:
        return Money.of(amount, currency)
    except TooLargeError as error:
        raise RowError("too_large", amount) from error
    except TooPreciseError as error:
        raise RowError("too_precise", amount) from error


def rounded_money(amount: Decimal, currency: str) -> Money:
    """For a balance, which is only shown."""
    return Money(round(amount.scaleb(decimals(currency))), currency)
