"""Money is a whole number of minor units of a currency, or of another commodity such as gold."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

# ISO 4217's exponents, where they are not 2. Stored amounts depend on them, so they are not read from a library
# whose data changes between releases.
_DECIMALS = dict.fromkeys(("BHD", "IQD", "JOD", "KWD", "LYD", "OMR", "TND"), 3) | dict.fromkeys(
    ("BIF", "CLP", "DJF", "GNF", "ISK", "JPY", "KMF", "KRW", "PYG", "RWF", "UGX", "VND", "VUV", "XAF", "XOF", "XPF"), 0
)
KARATS = range(1, 25)
_GOLD = {f"GOLD{karat}": karat for karat in KARATS}
_DECIMALS |= dict.fromkeys(_GOLD, 3)
# Thousands of such amounts still add up within a 64-bit column.
LARGEST = Decimal(10**12)


class AmountError(ValueError):
    """An amount that the books cannot hold exactly."""


class TooLargeError(AmountError):
    pass


class TooPreciseError(AmountError):
    pass


def decimals(currency: str) -> int:
    return _DECIMALS.get(currency, 2)


def gold(karat: int) -> str:
    """The commodity that stands where a currency would. Its unit is the gram."""
    return f"GOLD{karat}"


def karat_of(commodity: str) -> int | None:
    return _GOLD.get(commodity)


@dataclass(frozen=True, slots=True)
class Money:
    minor: int
    currency: str

    @classmethod
    def of(cls, amount: Decimal | int | str, currency: str) -> Self:
        """Exactly this amount; never rounded."""
        amount = Decimal(amount)
        if amount.copy_abs() > LARGEST:
            raise TooLargeError(amount)
        money = cls(int(amount.scaleb(decimals(currency))), currency)
        if money.amount != amount:
            raise TooPreciseError(amount)
        return money

    @property
    def amount(self) -> Decimal:
        return Decimal(self.minor).scaleb(-decimals(self.currency))

    def __add__(self, other: "Money") -> "Money":
        if other.currency != self.currency:
            raise ValueError(f"cannot add {other.currency} to {self.currency}")
        return Money(self.minor + other.minor, self.currency)

    def __sub__(self, other: "Money") -> "Money":
        return self + -other

    def __neg__(self) -> "Money":
        return Money(-self.minor, self.currency)

    def __abs__(self) -> "Money":
        return Money(abs(self.minor), self.currency)

    def __bool__(self) -> bool:
        return self.minor != 0


def totals(amounts: Iterable[Money]) -> list[Money]:
    """One sum for each currency, in the order that they first appear."""
    sums: Counter[str] = Counter()
    for money in amounts:
        sums[money.currency] += money.minor
    return [Money(minor, currency) for currency, minor in sums.items()]
