""" "Why?" Every figure can show what it was made of."""

from dataclasses import replace
from datetime import timedelta

from dateutil.relativedelta import relativedelta

from ai.intents import Intent
from ai.intents.accounts import ListAccounts, ShowAccount
from ai.intents.debts import RecordDebt, ShowDebts
from ai.intents.plans import ShowBudgets
from ai.intents.questions import Explain, Forecast, Query, Selection, ShowChart, ShowNetWorth
from commands.books.lookup import debts_with, find_account
from commands.reports.figures import less
from commands.reports.scopes import Scope, scope_of
from commands.reports.statements import statement, why_below_zero
from commands.turn import Turn
from commands.turn.dispatch import carry_out
from commands.turn.registry import Outcome, command, reader
from commands.turn.reply import Button, RefusalError, Reply
from storage.books import queries
from storage.books.filters import Subject
from storage.books.queries import Row, entries_by_id, find_entries, tabulate
from storage.calendar import Period
from storage.money import totals
from storage.records import Account

_NAMED = 3  # categories, and entries
_QUESTIONS = Query | ShowAccount | ListAccounts | ShowDebts | ShowBudgets | ShowNetWorth | Forecast


@reader
@command
async def explain(intent: Explain, turn: Turn) -> Outcome:
    last = turn.dialogue.last or turn.dialogue.query
    account = _named_account(intent, turn)
    if intent.what == "plainer":
        return await _more_plainly(last, turn)
    if intent.what == "negative":
        return await _negative(account, turn)
    if account:
        turn.dialogue.last = turn.dialogue.query = (
            ShowDebts(person=account.name) if account.type == "debt" else ShowAccount(account=account.name)
        )
        return await statement(account, intent.shown, turn)
    is_of_periods = isinstance(last, Query) and last.against and last.against.period and not intent.where
    if intent.what == "rise" or is_of_periods:
        return await _rise(
            last if isinstance(last, Query) and is_of_periods else Query(where=intent.where or Selection()), turn
        )
    return await _behind(Query(where=intent.where) if intent.where else last, turn)


def _named_account(intent: Explain, turn: Turn) -> Account | None:
    if intent.account_id:
        if intent.account_id not in turn.ledger.accounts:
            raise RefusalError("query.no_account")
        return turn.ledger.accounts[intent.account_id]
    if intent.account is None:
        return None
    owed = sorted(debts_with(intent.account, turn), key=lambda debt: not debt.balance)
    if account := find_account(intent.account, turn) or next(iter(owed), None):
        return account
    raise RefusalError("query.no_account")


async def _behind(last: Intent | None, turn: Turn) -> Outcome:
    match last:
        case Query():
            scope = await scope_of(last.where, last, turn)
            counted = {"kinds": tuple(side for side in scope.sides if side != "all"), "period": scope.base.period}
            return Query(where=last.where.model_copy(update=counted), measure="list", in_currency=last.in_currency)
        case ShowBudgets() | ShowChart():
            return Query(where=_counted_by(last, turn), measure="list")
        case ShowDebts() | RecordDebt() if not turn.context.book.shared:
            debts = debts_with(last.person, turn) if last.person else turn.ledger.debts
            return _one_of([debt for debt in debts if debt.balance] or debts, "figure", turn)
        case ShowAccount() if account := find_account(last.account or turn.dialogue.account, turn):
            return Explain(account_id=account.id)
        case ListAccounts() | ShowNetWorth() | Forecast():
            return _one_of(turn.ledger.open_accounts, "figure", turn)
    # A confirmation ends with a balance.
    sides = [turn.ledger.accounts.get(entry.account_id or 0) for entry in turn.dialogue.focus[-1:]]
    return _one_of([account for account in sides if account], "figure", turn)


def _counted_by(shown: ShowBudgets | ShowChart, turn: Turn) -> Selection:
    """A tag's chart is of all its days."""
    period, tag = (shown.period, shown.tag) if isinstance(shown, ShowChart) else (None, None)
    return Selection(
        period=period or (None if tag else turn.context.calendar.month()),
        kinds=("expense",),
        categories=(shown.category,) if shown.category else (),
        tags=(tag,) if tag else (),
    )


def _one_of(accounts: list[Account], what: str, turn: Turn) -> Outcome:
    each = {turn.say.balance(one): Explain.model_validate({"what": what, "account_id": one.id}) for one in accounts}
    if not each:
        raise RefusalError("why.nothing")
    if len(each) == 1:
        return next(iter(each.values()))
    return Reply(text=turn.say("why.which"), buttons=[Button(label=label, intent=one) for label, one in each.items()])


async def _negative(account: Account | None, turn: Turn) -> Outcome:
    if account:
        return await (statement(account, (), turn) if account.type == "debt" else why_below_zero(account, turn))
    short = [one for one in turn.ledger.open_accounts if one.balance.minor < 0]
    if not short:
        raise RefusalError("why.none_negative")
    return _one_of([one for one in short if one.type != "card"] or short, "negative", turn)


async def _more_plainly(last: Intent | None, turn: Turn) -> Outcome:
    say, dialogue = turn.say, turn.dialogue
    if dialogue.question:
        dialogue.question = dialogue.question.model_copy(update={"reminded": True})
        return Reply(text=say("plain.question", question=dialogue.question.text))
    if isinstance(last, _QUESTIONS):
        again = await carry_out(last, turn)
        key = f"plain.{last.key}" + (".net" if isinstance(last, Query) and last.measure == "net" else "")
        entries = [Button(label=say("button.entries"), intent=Explain())]
        return Reply(text=f"{say(key)}\n\n{again.text}", buttons=entries)
    if not (last and dialogue.focus):
        raise RefusalError("why.nothing")
    entry = dialogue.focus[-1]
    if not await entries_by_id(turn.connection, turn.book_id, [entry.id]):
        return Reply(text=say("plain.gone", entry=say.entry(entry, turn.ledger.accounts)))
    account = turn.ledger.accounts[entry.account_id or 0]
    key = f"plain.{entry.kind}" if entry.kind in ("expense", "income") and account.holds_money else "plain.entry"
    told = say(
        key, amount=entry.amount, what=say.gist(entry), account=account, entry=say.entry(entry, turn.ledger.accounts)
    )
    return Reply(text=f"{told}\n{say('plain.if_wrong')}")


async def _rise(asked: Query, turn: Turn) -> Reply:
    """The categories that made the difference between two periods, and the largest entries in them."""
    side = ("income",) if asked.where.kinds == ("income",) else ("expense",)
    say, scope = turn.say, await scope_of(asked.where.model_copy(update={"kinds": side}), Query(), turn)
    period = scope.base.period or turn.context.calendar.month()
    other = (asked.against.period if asked.against else None) or _before(period, turn)
    later, earlier = (scope.during(one) for one in sorted((period, other), key=lambda one: one.start, reverse=True))
    home = turn.context.book.currency
    now, then = await _by_category(later), await _by_category(earlier)
    if not asked.against and turn.today in period and _sum(now, home) <= _sum(then, home):
        # The period is not over, so it is set against as many days of the one before.
        earlier = scope.during(Period(other.start, min(other.end, other.start + (turn.today - period.start))))
        then = await _by_category(earlier)
    lines = [_total(later, now), _total(earlier, then)]
    sign = 1 if _sum(now, home) >= _sum(then, home) else -1
    changes = [
        (name, change)
        for name in dict.fromkeys(row.group for row in (*now, *then))
        for change in less(*([row.amount for row in rows if row.group == name] for rows in (now, then)))
        if name and sign * change.minor > 0
    ]
    if not (top := sorted(changes, key=lambda pair: -sign * pair[1].minor)[:_NAMED]):
        return Reply(text="\n".join([*lines, say("query.same")]))
    way = "up" if sign > 0 else "down"
    lines += [
        "",
        say(f"why.{way}"),
        *(say(f"why.{way}_by", name=say.category(name), amount=abs(by)) for name, by in top),
    ]
    behind = (later if sign > 0 else earlier).filter
    behind = replace(behind, about=[*behind.about, Subject(categories=[name for name, _ in top])])
    largest = [one for one in await find_entries(turn.connection, behind, "largest", _NAMED) if one.kind != "refund"]
    rows = [f"• {say.row(entry, turn.ledger.accounts, dated=True)}" for entry in largest]
    return Reply(text="\n".join([*lines, "", say("why.largest"), *rows] if rows else lines))


def _before(period: Period, turn: Turn) -> Period:
    eve = period.start - timedelta(1)
    if period == replace(turn.context.calendar, today=period.start).month():
        return replace(turn.context.calendar, today=eve).month()
    is_a_year = period.start + relativedelta(years=1, days=-1) == period.end
    return Period(period.start - (relativedelta(years=1) if is_a_year else timedelta(period.days)), eve)


async def _by_category(scope: Scope) -> list[Row]:
    return await tabulate(scope.turn.connection, queries.Query(scope.filter, by="category"))


def _sum(rows: list[Row], currency: str) -> int:
    return sum(row.amount.minor for row in rows if row.amount.currency == currency)


def _total(scope: Scope, rows: list[Row]) -> str:
    return scope.say(f"query.total.{scope.side}", amounts=totals(row.amount for row in rows)) if rows else scope.nothing
