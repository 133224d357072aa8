"""An entry as it is stored."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Row, select

from locales.folding import fold
from locales.stemming import stems
from storage.books.categories import category_name
from storage.money import Money
from storage.records import Entry
from storage.schema.books import entries

ENTRIES = select(entries, category_name(entries))
_COLUMNS = [*(str(column.name) for column in entries.c), "category"]


def as_row(entry: Entry, category_id: int | None) -> dict[str, Any]:
    return {
        "kind": entry.kind,
        "amount": entry.amount.minor,
        "currency": entry.amount.currency,
        "date": entry.date,
        "source_id": entry.source_id,
        "target_id": entry.target_id,
        "received": entry.received.minor if entry.received else None,
        "received_currency": entry.received.currency if entry.received else None,
        "category_id": category_id,
        **wording(entry.note, entry.payee),
        "tags": tags_column(entry.tags),
        "origin": entry.origin,
        "fingerprint": entry.fingerprint,
        "user_id": entry.user_id,
        "foreign_amount": entry.foreign.minor if entry.foreign else None,
        "foreign_currency": entry.foreign.currency if entry.foreign else None,
        "estimated": entry.estimated,
        "part_of": entry.part_of,
        "role": entry.role,
        "bill": entry.bill.minor if entry.bill else None,
    }


def wording(note: str, payee: str | None) -> dict[str, str | None]:
    """With the forms by which they are searched and grouped."""
    words = stems(f"{note} {payee}" if payee else note)
    return {"note": note, "payee": payee, "payee_key": payee and fold(payee), "stems": f" {' '.join(words)} "}


def tags_column(tags: Iterable[str]) -> str:
    return f" {spaced} " if (spaced := " ".join(tags)) else ""


def as_entry(row: Row[Any]) -> Entry:
    """From a row of `ENTRIES`."""
    stored = dict(zip(_COLUMNS, row, strict=True))  # several times quicker to read than the row's attributes
    return Entry(
        kind=stored["kind"],
        amount=Money(stored["amount"], stored["currency"]),
        date=stored["date"],
        source_id=stored["source_id"],
        target_id=stored["target_id"],
        received=Money(stored["received"], stored["received_currency"]) if stored["received"] else None,
        category=stored["category"],
        note=stored["note"],
        payee=stored["payee"],
        tags=tuple(stored["tags"].split()),
        origin=stored["origin"],
        fingerprint=stored["fingerprint"],
        user_id=stored["user_id"],
        foreign=Money(stored["foreign_amount"], stored["foreign_currency"]) if stored["foreign_amount"] else None,
        estimated=stored["estimated"],
        part_of=stored["part_of"],
        role=stored["role"],
        bill=Money(stored["bill"], stored["currency"]) if stored["bill"] else None,
        id=stored["id"],
    )
