"""Monthly budgets, and how spending stands against them."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import bindparam
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action
from storage.books.categories import category_id, live_rows_with_category, read_categories
from storage.books.filters import SPENDING, Filter
from storage.books.queries import Query, tabulate
from storage.calendar import Period
from storage.money import Money, totals
from storage.schema.plans import budgets

_NEARLY_SPENT = 80  # per cent
_BUDGETS = live_rows_with_category(budgets, bindparam("book"))


@dataclass(frozen=True, slots=True)
class Budget:
    category: str | None  # None for all spending
    amount: Money
    id: int = 0
    tag: str | None = None  # in place of a category
    children: tuple[str, ...] = ()  # its category's sub-categories

    @property
    def is_overall(self) -> bool:
        return not (self.category or self.tag)

    def is_for(self, category: str | None, tags: Collection[str]) -> bool:
        return self.tag in tags if self.tag else self.category in (None, category) or category in self.children

    def covers(self, category: str | None, currency: str, tags: Collection[str]) -> bool:
        return self.is_for(category, tags) and self.amount.currency == currency


@dataclass(frozen=True, slots=True)
class Standing:
    budget: Budget
    spent: Money
    uncounted: tuple[Money, ...] = ()  # spent in other currencies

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
    rows = (await connection.execute(_BUDGETS, {"book": book_id})).all()
    known = await read_categories(connection, book_id) if any(row.category_id for row in rows) else []
    found = []
    for row in rows:
        children = tuple(one.name for one in known if one.parent_id and one.parent_id == row.category_id)
        found.append(Budget(row.category, Money(row.amount, row.currency), row.id, row.tag, children))
    return sorted(found, key=lambda budget: not budget.is_overall)


async def standings(connection: AsyncConnection, book_id: int, which: list[Budget], month: Period) -> list[Standing]:
    spending = Filter(book_id, SPENDING, month)
    sums = await tabulate(connection, Query(spending, by="category")) if which else []
    tagged = await tabulate(connection, Query(spending, by="tag")) if any(budget.tag for budget in which) else []

    def standing(budget: Budget) -> Standing:
        own = (part.amount for part in (tagged if budget.tag else sums) if budget.is_for(part.group, [part.group]))
        spent, code = {total.currency: total for total in totals(own)}, budget.amount.currency
        return Standing(budget, spent.pop(code, Money(0, code)), tuple(filter(None, spent.values())))

    return list(map(standing, which))


async def save_budget(action: Action, budget: Budget) -> None:
    money = {"amount": budget.amount.minor, "currency": budget.amount.currency}
    if budget.id:
        await action.update(budgets, budget.id, **money)
    else:
        await action.insert(budgets, category_id=await category_id(action, budget.category), tag=budget.tag, **money)


async def drop_budget(action: Action, budget: Budget) -> None:
    await action.remove(budgets, budget.id)
