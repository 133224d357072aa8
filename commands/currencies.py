"""Exchanges, rates and net worth. No rate is ever invented."""

from collections.abc import Sequence
from decimal import Decimal

from ai.dearness import dearness
from ai.intents.entries import Exchange
from ai.intents.questions import Convert, SetRate, ShowNetWorth
from commands.confirmations import confirmation
from commands.lookup import account_for, exact, find_account, past_day, rounded
from commands.registry import Outcome, command, tool
from commands.reply import Ask, RefusalError, Reply
from commands.turn import Turn
from storage.money import LARGEST, Money, totals
from storage.rates import Rate, add_rate, latest_rates, rate_paid, route
from storage.records import Entry

_RATE_SHOWN = Decimal("0.0001")


@command
async def exchange(intent: Exchange, turn: Turn) -> Outcome:
    home, day = turn.context.book.currency, past_day(intent.date, turn)
    source, target = (
        find_account(intent.account, turn, intent.currency),
        find_account(intent.to_account, turn, intent.received_currency),
    )
    given = intent.currency or (source.currency if source else home)
    got = intent.received_currency or (target.currency if target else home)
    if given == got:
        return Ask(intent, "received_currency" if intent.currency else "currency", turn.say("exchange.ask_currency"))
    paid = exact(intent.amount, given) if intent.amount else None
    received = exact(intent.received, got) if intent.received else None
    if intent.rate:
        unit, other = _as_quoted(given, got, intent.rate, home)
        rate = Rate(unit, intent.rate, other, day)
        paid = paid or (received and rounded(rate.convert(received.amount, got), given))
        received = received or (paid and rounded(rate.convert(paid.amount, given), got))
    if not paid:
        return Ask(intent, "amount", turn.say("exchange.ask_paid", code=given))
    if not received:
        return Ask(intent, "received", turn.say("exchange.ask_received", code=got))
    source, target = await account_for(given, source, turn), await account_for(got, target, turn)
    entry = await turn.ledger.add(Entry("exchange", paid, day, source.id, target.id, received))
    return confirmation("entry.saved", entry, turn, [_quoted(rate_paid(entry), turn)])


@command
async def set_rate(intent: SetRate, turn: Turn) -> Outcome:
    in_currency = intent.in_currency or turn.context.book.currency
    if in_currency == intent.currency:
        return Ask(intent, "in_currency", turn.say("exchange.ask_currency"))
    if intent.rate is None:
        if known := (await latest_rates(turn.connection, turn.book_id)).get(frozenset((intent.currency, in_currency))):
            return Reply(text=turn.say("rate.latest", rate=_quoted(known, turn)))
        return Ask(intent, "rate", turn.say("rate.ask", code=intent.currency, other=in_currency))
    if not 1 / LARGEST <= intent.rate <= LARGEST:
        raise RefusalError("amount.too_large", most=LARGEST)
    rate = Rate(intent.currency, intent.rate, in_currency, turn.today)
    await add_rate(turn.action, rate)
    return Reply(text=turn.say("rate.set", rate=_quoted(rate, turn)))


@tool
@command
async def convert(intent: Convert, turn: Turn) -> Outcome:
    home = turn.context.book.currency
    in_currency = intent.in_currency or home
    if in_currency == intent.currency:
        return Ask(intent, "in_currency", turn.say("convert.ask_currency"))
    rates = route(intent.currency, in_currency, await latest_rates(turn.connection, turn.book_id))
    if not rates:
        code, other = (in_currency, home) if intent.currency == home else (intent.currency, in_currency)
        raise RefusalError("convert.no_rate", code=code, other=other)
    quotes = [_quoted(rate, turn) for rate in rates]
    if intent.amount is None:
        return Reply(text=turn.say("rate.latest", rate=quotes))
    money = exact(intent.amount, intent.currency)
    return Reply(text=turn.say("convert.done", amount=money, worth=_converted(money, rates, in_currency), rates=quotes))


@tool
@command
async def show_net_worth(intent: ShowNetWorth, turn: Turn) -> Outcome:
    currency = intent.currency or turn.context.book.currency
    debts = [debt for debt in turn.ledger.debts if debt.balance]
    held = [money for money in totals(account.balance for account in (*turn.ledger.open_accounts, *debts)) if money]
    if not turn.ledger.accounts:
        raise RefusalError("accounts.none")
    turn.dialogue.query = intent
    known = await latest_rates(turn.connection, turn.book_id)
    worth, lines = Money(0, currency), []
    for money in held:
        rates = route(money.currency, currency, known)
        if rates is None:
            lines.append(turn.say("worth.no_rate", amount=money, code=money.currency))
            continue
        worth += (converted := _converted(money, rates, currency))
        if rates:
            lines.append(turn.say("worth.part", amount=money, worth=converted, rates=[_quoted(r, turn) for r in rates]))
        elif len(held) > 1:
            lines.append(f"• {turn.say.write(money)}")
    return Reply(text="\n".join([turn.say("worth.with_debts" if debts else "worth.total", amount=worth), *lines]))


def _as_quoted(given: str, got: str, price: Decimal, home: str) -> tuple[str, str]:
    """A price above one is the dearer currency's. Otherwise it is the foreign one's."""
    is_of_given = dearness(given) > dearness(got) if price > 1 and dearness(given) != dearness(got) else given != home
    return (given, got) if is_of_given else (got, given)


def _converted(money: Money, rates: Sequence[Rate], target: str) -> Money:
    amount, currency = money.amount, money.currency
    for rate in rates:
        amount = rate.convert(amount, currency)
        currency = rate.in_currency if currency == rate.currency else rate.currency
    return rounded(amount, target)


def _quoted(rate: Rate, turn: Turn) -> str:
    price = (rate.price.quantize(_RATE_SHOWN) if rate.price > 1 else rate.price).normalize()
    return turn.say("rate.quote", code=rate.currency, price=price, other=rate.in_currency, day=rate.date)
