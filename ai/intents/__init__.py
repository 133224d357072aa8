"""Everything that a user can want, by subject. The own parser and the model both produce these."""

from ai.intents import (
    accounts,
    debts,
    entries,
    files,
    instalments,
    invoices,
    memory,
    page,
    plans,
    questions,
    receipts,
    settings,
    talk,
    wealth,
)
from ai.intents.base import INTENTS, AnyIntent, Intent

__all__ = [
    "INTENTS",
    "AnyIntent",
    "Intent",
    "accounts",
    "debts",
    "entries",
    "files",
    "instalments",
    "invoices",
    "memory",
    "page",
    "plans",
    "questions",
    "receipts",
    "settings",
    "talk",
    "wealth",
]
