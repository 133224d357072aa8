"""All of a user's data, as plain values."""

from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.entries import Selection, find_entries
from storage.ledger import read_accounts
from storage.schema.talk import messages
from storage.threads import Thread


async def export_json(connection: AsyncConnection, thread: Thread) -> dict[str, Any]:
    accounts = await read_accounts(connection, thread.book.id)
    names = {account.id: account.name for account in accounts}
    said = select(messages).where(messages.c.user_id == thread.user.id).order_by(messages.c.at, messages.c.id)
    return {
        "accounts": [
            {"name": a.name, "type": a.type, "currency": a.currency, "balance": str(a.balance.amount)}
            for a in accounts
            if a.type != "debt" and not a.closed
        ],
        "transactions": [
            {
                "kind": entry.kind,
                "amount": str(entry.amount.amount),
                "currency": entry.amount.currency,
                "date": entry.date.isoformat(),
                "category": entry.category,
                "account": names.get(entry.account_id or 0),
                "to_account": names.get(entry.target_id or 0) if entry.source_id else None,
                "note": entry.note,
            }
            for entry in await find_entries(connection, Selection(thread.book.id), "oldest")
        ],
        "debts": [
            {"person": a.name, "currency": a.currency, "balance": str(a.balance.amount)}
            for a in accounts
            if a.type == "debt"
        ],
        "messages": [{"role": m.role, "text": m.text, "at": m.at.isoformat()} for m in await connection.execute(said)],
    }
