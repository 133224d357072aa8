"""Exchanges and rates. No rate is ever invented."""

from collections.abc import Sequence
from decimal import Decimal

from ai.dearness import dearness
from ai.intents import Intent
from ai.intents.entries import Exchange
from ai.intents.questions import Convert, SetRate, ShowNetWorth
from ai.intents.wealth import ShowZakat
from commands.books.lookup import account_for, exact, find_account, past_day, rounded
from commands.turn import Turn
from commands.turn.dispatch import resumed
from commands.turn.registry import Outcome, command, tool
from commands.turn.reply import Ask, RefusalError, Reply
from commands.turn.voice import Voice
from locales.formats import currency_label
from storage.books.rates import Rate, add_rate, latest_rates, rate_paid, route, worth
from storage.money import LARGEST, Money
from storage.records import Entry

_RATE_SHOWN = Decimal("0.0001")


@command
async def exchange(intent: Exchange, turn: Turn) -> Outcome:
    home, day = turn.context.book.currency, past_day(intent.date, turn)
    source = find_account(intent.account, turn, intent.currency)
    target = find_account(intent.to_account, turn, intent.received_currency)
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
        return Ask(intent, "amount", turn.say("exchange.ask_paid", currency=_label(given, turn.say)))
    if not received:
        return Ask(intent, "received", turn.say("exchange.ask_received", currency=_label(got, turn.say)))
    source, target = await account_for(given, source, turn), await account_for(got, target, turn)
    entry = await turn.ledger.add(Entry("exchange", paid, day, source.id, target.id, received))
    turn.confirmed.append(entry)
    done = turn.say("exchange.saved", amount=paid, received=received, rate=_priced(rate_paid(entry), turn.say))
    return Reply(text=turn.say.detailed(done, entry))


@command
async def set_rate(intent: SetRate, turn: Turn) -> Outcome:
    in_currency = intent.in_currency or turn.context.book.currency
    if in_currency == intent.currency:
        return Ask(intent, "in_currency", turn.say("exchange.ask_currency"))
    if intent.rate is None:
        if known := (await latest_rates(turn.connection, turn.book_id)).get(frozenset((intent.currency, in_currency))):
            return Reply(text=turn.say("rate.latest", rate=quoted(known, turn)))
        return Ask(
            intent,
            "rate",
            turn.say("rate.ask", unit=_label(intent.currency, turn.say), other=_label(in_currency, turn.say)),
        )
    if not 1 / LARGEST <= intent.rate <= LARGEST:
        raise RefusalError("amount.too_large", most=LARGEST)
    rate = Rate(intent.currency, intent.rate, in_currency, turn.today)
    await add_rate(turn.action, rate)
    done, asked = turn.say("rate.set", rate=_priced(rate, turn.say)), _waiting_for_a_rate(intent, turn)
    return await resumed(asked, done, turn) if asked else Reply(text=done)


@tool
@command
async def convert(intent: Convert, turn: Turn) -> Outcome:
    home = turn.context.book.currency
    in_currency = intent.in_currency or home
    if in_currency == intent.currency:
        return Ask(intent, "in_currency", turn.say("convert.ask_currency"))
    rates = route(intent.currency, in_currency, await latest_rates(turn.connection, turn.book_id))
    turn.dialogue.query = intent
    if not rates:
        unit, other = (in_currency, home) if intent.currency == home else (intent.currency, in_currency)
        question = turn.say("rate.ask", unit=_label(unit, turn.say), other=_label(other, turn.say))
        return Ask(SetRate(currency=unit, in_currency=other), "rate", question, passing=True)
    quotes = [quoted(rate, turn) for rate in rates]
    if intent.amount is None:
        return Reply(text=turn.say("rate.latest", rate=quotes))
    money = exact(intent.amount, intent.currency)
    return Reply(text=turn.say("convert.done", amount=money, worth=converted(money, rates, in_currency), rates=quotes))


def _waiting_for_a_rate(intent: SetRate, turn: Turn) -> Intent | None:
    asked, question = turn.dialogue.query, turn.dialogue.question
    if question and question.field == "billed" and getattr(question.intent, "currency", None) == intent.currency:
        return question.intent.model_copy(update={"answers": True})
    is_waiting = isinstance(asked, ShowNetWorth | ShowZakat) or (isinstance(asked, Convert) and asked.amount)
    return asked if intent.answers and is_waiting else None


def ask_rate(held: Sequence[Money], missing: str, currency: str, turn: Turn) -> Ask:
    """A total that left something out would be false, so each currency is shown apart."""
    unit, other = (currency, missing) if dearness(currency) > dearness(missing) else (missing, currency)
    lines = [turn.say("worth.apart"), *(f"• {turn.say.write(money)}" for money in held)]
    question = turn.say("worth.ask_rate", unit=_label(unit, turn.say), other=_label(other, turn.say))
    return Ask(SetRate(currency=unit, in_currency=other), "rate", "\n".join([*lines, question]), passing=True)


def _as_quoted(given: str, got: str, price: Decimal, home: str) -> tuple[str, str]:
    """A price above one is the dearer currency's. Otherwise it is the foreign one's."""
    is_of_given = dearness(given) > dearness(got) if price > 1 and dearness(given) != dearness(got) else given != home
    return (given, got) if is_of_given else (got, given)


def converted(money: Money, rates: Sequence[Rate], target: str) -> Money:
    return rounded(worth(money, rates), target)


def quoted(rate: Rate, turn: Turn) -> str:
    return turn.say("rate.dated", rate=_priced(rate, turn.say), day=rate.date)


def _priced(rate: Rate, say: Voice) -> str:
    price = (rate.price.quantize(_RATE_SHOWN) if rate.price > 1 else rate.price).normalize()
    return say("rate.quote", unit=_label(rate.currency, say), price=price, other=_label(rate.in_currency, say))


def _label(currency: str, say: Voice) -> str:
    return currency_label(currency, say.language)
