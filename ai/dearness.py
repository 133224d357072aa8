"""Which of two currencies is worth more, roughly. It tells which way a rate is quoted, and never converts a sum."""

_NEAR_A_DOLLAR = {"USD", "EUR", "GBP", "CHF", "CAD", "AUD", "KWD", "BHD", "OMR", "JOD"}
_A_FEW_TO_THE_DOLLAR = {"SAR", "AED", "QAR", "TND", "LYD", "ILS"}


def dearness(currency: str) -> int:
    """A higher one is worth more. Of two that are equal, nothing is known."""
    return 2 if currency in _NEAR_A_DOLLAR else 1 if currency in _A_FEW_TO_THE_DOLLAR else 0
