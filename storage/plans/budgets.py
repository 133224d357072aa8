"""Monthly budgets, and how spending stands against them."""

from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action
from storage.books.categories import category_id, live_rows_with_category
from storage.books.filters import SPENDING, Filter
from storage.books.queries import Query, tabulate
from storage.calendar import Period
from storage.money import Money
from storage.schema.plans import budgets

_NEARLY_SPENT = 80  # per cent
_BUDGETS = live_rows_with_category(budgets, bindparam("book"))


@dataclass(frozen=True, slots=True)
class Budget:
    category: str | None  # None for all spending
    amount: Money
    id: int = 0

    def covers(self, category: str | None, currency: str) -> bool:
        return self.category in (None, category) and self.amount.currency == currency


@dataclass(frozen=True, slots=True)
class Standing:
    budget: Budget
    spent: Money

    @property
    def left(self) -> Money:
        return self.budget.amount - self.spent

    @property
    def percent(self) -> int:
        return max(100 * self.spent.minor // self.budget.amount.minor, 0)

    @property
    def is_tight(self) -> bool:
        return self.percent >= _NEARLY_SPENT

    @property
    def stage(self) -> tuple[int, bool]:
        return self.percent // 10, self.left.minor < 0


async def read_budgets(connection: AsyncConnection, book_id: int) -> list[Budget]:
    """The overall one first."""
    rows = await connection.execute(_BUDGETS, {"book": book_id})
    found = (Budget(row.category, Money(row.amount, row.currency), row.id) for row in rows)
    return sorted(found, key=lambda budget: budget.category is not None)


async def standings(connection: AsyncConnection, book_id: int, which: list[Budget], month: Period) -> list[Standing]:
    sums = await tabulate(connection, Query(Filter(book_id, SPENDING, month), by="category")) if which else []

    def spent(budget: Budget) -> Money:
        covered = (part.amount for part in sums if budget.covers(part.group, part.amount.currency))
        return sum(covered, Money(0, budget.amount.currency))

    return [Standing(budget, spent(budget)) for budget in which]


async def save_budget(action: Action, budget: Budget) -> None:
    money = {"amount": budget.amount.minor, "currency": budget.amount.currency}
    if budget.id:
        await action.update(budgets, budget.id, **money)
    else:
        await action.insert(budgets, category_id=await category_id(action, budget.category), **money)


async def drop_budget(action: Action, budget: Budget) -> None:
    await action.remove(budgets, budget.id)
