from typing import Literal

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from ai.intents.base import AccountRef, Amount, Currency, DayOfMonth, Intent, SignedAmount, Text
from storage.records import AccountType


class OpenAccount(Intent):
    """Open a new account."""

    type: AccountType | None = None
    balance: SignedAmount | None = Field(default=None, description="Below zero when owed, as on a credit card")
    currency: Currency | None = None
    name: Text | None = None
    digits: Text | None = Field(default=None, description="The last digits of its number or card")
    credit_limit: Amount | None = None
    statement_day: DayOfMonth | None = None
    due_day: DayOfMonth | None = None


class ListAccounts(Intent):
    """Show all accounts, their balances and how much the user has in all."""

    only: tuple[AccountRef, ...] = ()


class ShowAccount(Intent):
    """Show one account's balance."""

    account: AccountRef | None = None
    details: bool = Field(default=False, description="Also its latest entries")


class RenameAccount(Intent):
    """Give an account, or a person with a debt, another name."""

    account: AccountRef | None = None
    name: Text | None = None


class SetBalance(Intent):
    """Correct what an account holds."""

    account: AccountRef | None = None
    balance: SignedAmount | None = Field(default=None, description="Below zero when owed")
    currency: Currency | None = None
    opening: bool = Field(default=False, description="True if it is the opening balance that was wrong")


class SetAccountCurrency(Intent):
    """An account was opened in the wrong currency. Its figure stays, unless a balance is given."""

    account: AccountRef | None = None
    currency: Currency
    balance: SignedAmount | None = None
    others: SkipJsonSchema[tuple[AccountRef, ...]] = ()  # that were too


class SetAccountDigits(Intent):
    """Note the last digits by which bank messages name an account."""

    account: AccountRef | None = None
    digits: Text
    entry_id: SkipJsonSchema[int | None] = None  # that a message with those digits made, and that belongs there


class SetCardTerms(Intent):
    """Note a credit card's limit, statement day or due day."""

    account: AccountRef | None = None
    credit_limit: Amount | None = None
    statement_day: DayOfMonth | None = None
    due_day: DayOfMonth | None = None


class ShowCard(Intent):
    """Show a credit card's available credit, or its statement and when that is due."""

    account: AccountRef | None = None
    what: Literal["available", "due"] = "available"


class SetDefaultAccount(Intent):
    """Choose the account that entries go to when they name none."""

    account: AccountRef | None = None


class CloseAccount(Intent):
    """Close an account."""

    account: AccountRef | None = None


class ReopenAccount(Intent):
    """Bring back a closed account."""

    account: AccountRef | None = None
