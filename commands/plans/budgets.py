"""Monthly budgets, and the day on which the month starts."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from ai.intents.plans import RemoveBudget, SetBudget, SetPayday, ShowBudgets, WeighPurchase
from ai.intents.questions import Query, Selection
from commands.books.categories import named_category
from commands.books.lookup import exact, find_category, known_category, short_name
from commands.plans.planning import day_of_month
from commands.reports.questions import query
from commands.turn import Turn
from commands.turn.registry import Outcome, command, tool
from commands.turn.reply import Ask, RefusalError, Reply
from commands.turn.voice import Voice
from storage.books.settings import change_settings
from storage.books.tags import as_tags
from storage.calendar import Period
from storage.money import Money, decimals, totals
from storage.plans.budgets import Budget, Standing, drop_budget, read_budgets, save_budget, standings
from storage.plans.schedules import still_due
from storage.plans.templates import Template
from storage.records import EXPENSE_CATEGORIES, INCOME_CATEGORIES, Entry

_ROUND_FROM = 10  # units a day


@command
async def set_budget(intent: SetBudget, turn: Turn) -> Outcome:
    hashed = intent.category if (intent.category or "").startswith("#") else None
    tag = next(iter(as_tags([short_name(intent.tag or hashed or "")])), None)
    category = None if tag else find_category(intent.category, turn) or intent.category
    if category in INCOME_CATEGORIES and category not in EXPENSE_CATEGORIES:
        raise RefusalError("budget.income", category=turn.say.category(category))
    budgets = await read_budgets(turn.connection, turn.book_id)
    old = next((budget for budget in budgets if (budget.category, budget.tag) == (category, tag)), None)
    if intent.change and budgets and not (category or tag or old):  # "Raise my budget", with no overall one.
        return _of_which(intent, budgets, turn)
    figure = intent.amount or _changed(old, intent, turn)
    if figure <= 0:
        question = turn.say("budget.ask_amount", budget=_title(Budget(category, Money(0, ""), tag=tag), turn.say))
        return Ask(intent.model_copy(update={"change": None}), "amount", question)
    amount = exact(figure, intent.currency or (old.amount if old else turn.context.book).currency)
    budget = Budget(category and await named_category(category, turn), amount, old.id if old else 0, tag)
    await save_budget(turn.action, budget)
    stored = await read_budgets(turn.connection, turn.book_id)
    budget = next(one for one in stored if (one.category, one.tag) == (budget.category, tag))
    turn.dialogue.query = ShowBudgets(category=_key(budget))
    (standing,) = await _this_month([budget], turn)
    done = turn.say("budget.set", budget=_title(budget, turn.say), amount=amount)
    return Reply(text="\n".join([done, *await _outlook(standing, turn)]))


@command
async def remove_budget(intent: RemoveBudget, turn: Turn) -> Outcome:
    budgets = await read_budgets(turn.connection, turn.book_id)
    category = _asked_for(intent.category, budgets, turn)
    if not budgets:
        raise RefusalError("budget.none")
    found = [budget for budget in budgets if _key(budget) == category] or ([] if category else budgets)
    if not found:
        raise RefusalError("budget.none_for", category=turn.say.category(category or ""))
    if len(found) > 1:
        return _of_which(intent, found, turn)
    await drop_budget(turn.action, found[0])
    return Reply(text=turn.say("budget.removed", budget=_title(found[0], turn.say), amount=found[0].amount))


@tool
@command
async def show_budgets(intent: ShowBudgets, turn: Turn) -> Outcome:
    budgets = await read_budgets(turn.connection, turn.book_id)
    category = _asked_for(intent.category, budgets, turn)
    if not budgets:
        return await _without_a_budget(category, turn)
    turn.dialogue.query = intent
    asked_for = [budget for budget in budgets if category and _key(budget) == category]
    lines = [turn.say("budget.none_for", category=turn.say.category(category))] if category and not asked_for else []
    shown = await _this_month(asked_for or budgets, turn)
    first = shown[0]
    if len(shown) == 1:
        title = turn.say("budget.one", budget=_title(first.budget, turn.say), amount=first.budget.amount)
        return Reply(text="\n".join([*lines, title, *await _outlook(first, turn)]))
    lines += [turn.say("budget.list", period=turn.context.calendar.month()), *budget_lines(shown, turn.say)]
    return Reply(text="\n".join([*lines, *await safe_to_spend(shown, turn)]))


@command
async def weigh_purchase(intent: WeighPurchase, turn: Turn) -> Outcome:
    """Against the accounts of its currency, and the budgets that it would count in."""
    price = exact(intent.amount, intent.currency or turn.context.book.currency)
    balances = [account.balance for account in turn.ledger.open_accounts if account.currency == price.currency]
    held = Money(sum(balance.minor for balance in balances), price.currency)
    verdict = "unknown" if held.minor <= 0 else "enough" if held.minor >= price.minor else "short"
    line = turn.say(f"afford.{verdict}", price=price, held=held, gap=abs(held - price))
    budgets = await read_budgets(turn.connection, turn.book_id)
    shown = await _this_month([budget for budget in budgets if _key(budget) in (None, intent.category)], turn)
    return Reply(text="\n".join([line, *budget_lines(shown, turn.say)]))


@command
async def set_payday(intent: SetPayday, turn: Turn) -> Outcome:
    if intent.day is None:
        return Ask(
            intent, "day", turn.say("payday.ask", day=day_of_month(turn.context.book.payday, turn.say)), passing=True
        )
    await change_settings(turn.action, payday=intent.day)
    month = replace(turn.context.calendar, payday=intent.day).month()
    return Reply(text=turn.say("payday.set", day=day_of_month(intent.day, turn.say), start=month.start, end=month.end))


async def budget_remarks(saved: Sequence[Entry], turn: Turn) -> list[str]:
    """A word on each budget that these leave nearly or wholly spent: once for each tenth, not to nag."""
    expenses = [entry for entry in saved if entry.kind == "expense" and entry.date in turn.context.calendar.month()]
    budgets = await read_budgets(turn.connection, turn.book_id) if expenses else []
    added = {budget: amount for budget in budgets if (amount := _covered(budget, expenses))}
    return [
        _say_standing("budget.remark", now, _title(now.budget, turn.say), turn.say)
        for now in await _this_month(list(added), turn)
        if now.is_tight and now.stage != replace(now, spent=now.spent - added[now.budget]).stage
    ]


def budget_lines(shown: list[Standing], say: Voice) -> list[str]:
    return [_say_standing("budget.line", standing, budget_name(standing.budget, say), say) for standing in shown]


def budget_name(budget: Budget, say: Voice) -> str:
    return say.category(key) if (key := _key(budget)) else say("budget.everything")


def _of_which(intent: SetBudget | RemoveBudget, budgets: list[Budget], turn: Turn) -> Outcome:
    if len(budgets) == 1:
        return intent.model_copy(update={"category": _key(budgets[0])})
    choices = {budget_name(budget, turn.say): _key(budget) for budget in budgets}
    return Ask(intent, "category", turn.say("budget.ask_which"), choices)


async def _without_a_budget(category: str | None, turn: Turn) -> Reply:
    """The month's own figures still say how the user is doing."""
    month = await query(Query(where=Selection(categories=(category,))) if category else Query(measure="net"), turn)
    figures = [month.text] if isinstance(month, Reply) else []
    return Reply(text="\n".join([*figures, turn.say("budget.none")]))


def _changed(old: Budget | None, intent: SetBudget, turn: Turn) -> Decimal:
    """Zero if no change is given."""
    if not (old and intent.change):
        return intent.change or Decimal(0)
    if intent.currency not in (None, old.amount.currency):
        raise RefusalError("budget.other_currency", budget=_title(old, turn.say), code=old.amount.currency)
    return old.amount.amount + intent.change


def _title(budget: Budget, say: Voice) -> str:
    return say("budget.overall") if budget.is_overall else say("budget.of", category=budget_name(budget, say))


def _key(budget: Budget) -> str | None:
    """What an intent's `category` calls it."""
    return f"#{budget.tag}" if budget.tag else budget.category


def _asked_for(name: str | None, budgets: list[Budget], turn: Turn) -> str | None:
    tagged = (_key(budget) for budget in budgets if budget.tag and (budget.tag,) == as_tags([name or ""]))
    return next(tagged, None) or known_category(name, turn)


async def _this_month(budgets: list[Budget], turn: Turn) -> list[Standing]:
    return await standings(turn.connection, turn.book_id, budgets, turn.context.calendar.month())


def _say_standing(key: str, standing: Standing, name: str, say: Voice) -> str:
    left = standing.left
    state = "over" if left.minor < 0 else "spent" if not left else "tight" if standing.is_tight else "fine"
    figures = {"amount": standing.budget.amount, "spent": standing.spent, "left": abs(left)}
    uncounted = [say("budget.uncounted", amounts=list(standing.uncounted))] if standing.uncounted else []
    return "\n".join([say(f"{key}.{state}", budget=name, percent=standing.percent, **figures), *uncounted])


async def _outlook(standing: Standing, turn: Turn) -> list[str]:
    lines = [_say_standing("budget.so_far", standing, "", turn.say)] if standing.spent or standing.uncounted else []
    return [*lines, *await _safe_a_day([standing], turn)]


def spendable(shown: list[Standing]) -> list[Money]:
    return totals(standing.left for standing in _guiding(shown))


async def safe_to_spend(shown: list[Standing], turn: Turn) -> list[str]:
    return await _safe_a_day(_guiding(shown), turn)


def _guiding(shown: list[Standing]) -> list[Standing]:
    """The overall budget, or with none, those of categories. A tag's spending is in a category too."""
    return [one for one in shown if one.budget.is_overall] or [one for one in shown if not one.budget.tag] or shown


async def _safe_a_day(shown: list[Standing], turn: Turn) -> list[str]:
    """For each budget apart, as money left for the rent cannot be spent on food. What is due is set aside first."""
    month = turn.context.calendar.month()
    say, days = turn.say, Period(turn.today, month.end).days
    due = [one for one in await still_due(turn.connection, turn.book_id, month) if one.kind == "expense"]
    owed = {standing: _covered(standing.budget, due) for standing in shown}
    shares = {one.budget: share for one in shown if (share := _daily_share(one.left - owed[one], days))}
    lines = [say("budget.due", amounts=totals(filter(None, owed.values())))] if any(owed.values()) else []
    if len(shown) == 1 and shares:
        lines.append(say("budget.daily", amounts=list(shares.values()), count=days))
    elif shares:
        each = [say("budget.daily_for", amount=share, budget=budget_name(one, say)) for one, share in shares.items()]
        lines.append(say("budget.daily_each", amounts=each))
    return lines


def _covered(budget: Budget, payments: Sequence[Template | Entry]) -> Money:
    amounts = (
        one.amount for one in payments if budget.covers(one.category, one.amount.currency, getattr(one, "tags", ()))
    )
    return sum(amounts, Money(0, budget.amount.currency))


def _daily_share(left: Money, days: int) -> Money:
    """Rounded down, and to whole units where the small change no longer matters."""
    minor, unit = max(left.minor, 0) // days, 10 ** decimals(left.currency)
    return Money(minor // unit * unit if minor >= _ROUND_FROM * unit and days > 1 else minor, left.currency)
