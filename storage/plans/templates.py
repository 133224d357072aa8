"""Named entries that wait for a date: shortcuts, and what recurring entries repeat."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action
from storage.books.categories import category_id, live_rows_with_category
from storage.books.terms import remove_term, set_term
from storage.money import Money
from storage.records import Term
from storage.schema.plans import shortcuts


@dataclass(frozen=True, slots=True)
class Template:
    name: str
    kind: Literal["expense", "income", "gamiya", "reminder"]
    amount: Money
    category: str | None = None
    note: str = ""
    account_id: int | None = None  # None for the default account
    id: int = 0


async def read_shortcuts(connection: AsyncConnection, book_id: int) -> list[Template]:
    return [as_template(row) for row in await connection.execute(live_rows_with_category(shortcuts, book_id))]


async def add_shortcut(action: Action, shortcut: Template) -> None:
    await action.insert(shortcuts, **await template_row(action, shortcut))
    await set_term(action, Term("shortcut", shortcut.name))


async def drop_shortcut(action: Action, shortcut: Template) -> None:
    await action.remove(shortcuts, shortcut.id)
    await remove_term(action, Term("shortcut", shortcut.name))


async def template_row(action: Action, template: Template) -> dict[str, Any]:
    plain = {name: getattr(template, name) for name in ("name", "kind", "note", "account_id")}
    plain["category_id"] = await category_id(action, template.category)
    return {**plain, "amount": template.amount.minor, "currency": template.amount.currency}


def as_template(row: Row[Any]) -> Template:
    return Template(row.name, row.kind, Money(row.amount, row.currency), row.category, row.note, row.account_id, row.id)
