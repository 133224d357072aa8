"""A category is stored by its name, so renaming or removing one rewrites all that is filed under it."""

from sqlalchemy import Table, insert, update

from storage.books.actions import Action
from storage.books.terms import read_terms, remove_term, set_term
from storage.plans.budgets import drop_budget, read_budgets
from storage.records import Term
from storage.schema.books import changes, entries
from storage.schema.plans import budgets, schedules, shortcuts


async def rename_category(action: Action, old: str, new: str) -> None:
    for term in await _drop_terms(action, old):
        await set_term(action, Term(term.kind, new if term.kind == "category" else term.phrase, new))
    for table in (entries, budgets, schedules, shortcuts):
        await _refile(action, table, old, new)


async def remove_category(action: Action, name: str) -> None:
    """Its budget and its taught words go with it. The rest is filed under "other"."""
    await _drop_terms(action, name)
    for budget in await read_budgets(action.connection, action.book_id):
        if budget.category == name:
            await drop_budget(action, budget)
    for table in (entries, schedules, shortcuts):
        await _refile(action, table, name, "other")


async def _drop_terms(action: Action, category: str) -> list[Term]:
    """Its name, and the words that lead to it."""
    dropped = [term for term in await read_terms(action.connection, action.book_id) if term.value == category]
    for term in dropped:
        await remove_term(action, term)
    return dropped


async def _refile(action: Action, table: Table, old: str, new: str) -> None:
    """As `Action.update` does, but in two statements for any number of rows."""
    filed = update(table).where(table.c.book_id == action.book_id, table.c.live, table.c.category == old)
    rows = await action.connection.scalars(filed.values(category=new).returning(table.c.id))
    change = {"action_id": await action.begin(), "table_name": table.name, "before": {"category": old}}
    if made := [change | {"row_id": row_id} for row_id in rows]:
        await action.connection.execute(insert(changes), made)
