import datetime

from pydantic import Field

from ai.intents.base import Amount, Currency, Intent, Text


class SendInvoice(Intent):
    """The user billed a client, who has not paid yet."""

    person: Text | None = None
    amount: Amount | None = None
    currency: Currency | None = None
    date: datetime.date | None = None
    due: datetime.date | None = None
    note: str = ""


class ShowInvoices(Intent):
    """Show unpaid invoices by client."""

    person: Text | None = None
    late: bool = Field(default=False, description="Only those past their day")
