from decimal import Decimal

import pytest

from storage.money import Money, TooLargeError, TooPreciseError, totals


@pytest.mark.parametrize(
    ("amount", "currency", "minor"), [("19.99", "EGP", 1999), ("2.375", "KWD", 2375), ("500", "JPY", 500)]
)
def test_an_amount_is_kept_exactly(amount, currency, minor):
    assert Money.of(amount, currency).minor == minor
    assert Money(minor, currency).amount == Decimal(amount)


@pytest.mark.parametrize(
    ("amount", "error"),
    [
        ("0.001", TooPreciseError),
        ("1." + "0" * 40 + "1", TooPreciseError),
        ("1e-999999999", TooPreciseError),
        ("9" * 60, TooLargeError),
    ],
)
def test_what_cannot_be_kept_exactly_is_refused(amount, error):
    with pytest.raises(error):
        Money.of(amount, "EGP")


def test_currencies_are_never_added_together():
    with pytest.raises(ValueError, match="cannot add"):
        Money(1, "EGP") + Money(1, "USD")
    assert totals([Money(1, "EGP"), Money(2, "USD"), Money(3, "EGP")]) == [Money(4, "EGP"), Money(2, "USD")]
