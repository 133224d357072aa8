import datetime

from pydantic import Field

from ai.intents.base import Amount, Currency, Intent, Text

LONGEST_DELAY = 3660  # days


class SendInvoice(Intent):
    """The user billed a client, who has not paid yet."""

    person: Text | None = None
    amount: Amount | None = None
    currency: Currency | None = None
    date: datetime.date | None = None
    due: datetime.date | None = None
    note: str = ""


class MoveInvoice(Intent):
    """Change when a client's unpaid invoice is due."""

    person: Text | None = None
    due: datetime.date | None = None
    later_by: int = Field(default=0, ge=0, le=LONGEST_DELAY, description="Days, if no date is given")


class ShowInvoices(Intent):
    """Show unpaid invoices by client."""

    person: Text | None = None
    late: bool = Field(default=False, description="Only those past their day")
