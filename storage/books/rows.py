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
    return Entry(
        kind=row.kind,
        amount=Money(row.amount, row.currency),
        date=row.date,
        source_id=row.source_id,
        target_id=row.target_id,
        received=Money(row.received, row.received_currency) if row.received else None,
        category=row.category,
        note=row.note,
        payee=row.payee,
        tags=tuple(row.tags.split()),
        origin=row.origin,
        fingerprint=row.fingerprint,
        user_id=row.user_id,
        foreign=Money(row.foreign_amount, row.foreign_currency) if row.foreign_amount else None,
        estimated=row.estimated,
        part_of=row.part_of,
        role=row.role,
        bill=Money(row.bill, row.currency) if row.bill else None,
        id=row.id,
    )
