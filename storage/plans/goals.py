"""Savings goals. Money is put aside for them on paper: it stays in its account."""

from dataclasses import dataclass, replace
from datetime import date

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.books.actions import Action, live_rows
from storage.books.terms import remove_term, set_term
from storage.money import Money
from storage.records import Term
from storage.schema.books import actions
from storage.schema.plans import goals, savings


@dataclass(frozen=True, slots=True)
class Goal:
    name: str
    amount: Money
    saved: Money
    deadline: date | None = None
    id: int = 0

    @property
    def missing(self) -> Money:
        return self.amount - self.saved

    @property
    def percent(self) -> int:
        return max(100 * self.saved.minor // self.amount.minor, 0)


async def read_goals(connection: AsyncConnection, book_id: int) -> list[Goal]:
    saved = select(func.sum(savings.c.amount)).where(savings.c.goal_id == goals.c.id, savings.c.live)
    query = live_rows(goals, book_id).add_columns(saved.label("saved"))
    return [
        Goal(row.name, Money(row.amount, row.currency), Money(int(row.saved or 0), row.currency), row.deadline, row.id)
        for row in await connection.execute(query)
    ]


async def save_goal(action: Action, goal: Goal) -> Goal:
    row = {"amount": goal.amount.minor, "currency": goal.amount.currency, "deadline": goal.deadline}
    if goal.id:
        await action.update(goals, goal.id, **row)
        return goal
    goal = replace(goal, id=await action.insert(goals, name=goal.name, **row))
    await set_term(action, Term("goal", goal.name))
    return replace(goal, saved=await _inherit_payments(action, goal))


async def _inherit_payments(action: Action, goal: Goal) -> Money:
    """From a goal that an edited message had set: the one that this action replaces, or an earlier namesake."""
    taken_back = (
        select(goals.c.id).join(actions).where(goals.c.book_id == action.book_id, ~goals.c.live, actions.c.undone)
    )
    same = taken_back.where(goals.c.action_id.in_(action.replaced) | (goals.c.name == goal.name))
    paid = savings.c.goal_id.in_(same) & savings.c.live & (savings.c.currency == goal.amount.currency)
    saved = await action.connection.scalar(select(func.sum(savings.c.amount)).where(paid))
    await action.update_all(savings, paid, taking_back=True, goal_id=goal.id)
    return Money(int(saved or 0), goal.amount.currency)


async def put_aside(action: Action, goal: Goal, amount: Money, day: date) -> None:
    await action.insert(savings, goal_id=goal.id, amount=amount.minor, currency=amount.currency, date=day)


async def drop_goal(action: Action, goal: Goal) -> None:
    await action.remove(goals, goal.id)
    await remove_term(action, Term("goal", goal.name))
