"""Accounts, debts and gold as one figure, at the user's own rates."""

from collections.abc import Sequence

from ai.intents.questions import ShowNetWorth
from commands.books.currencies import ask_rate, converted, quoted
from commands.turn import Turn
from commands.turn.registry import Outcome, command, tool
from commands.turn.reply import RefusalError, Reply
from commands.wealth.gold import ask_price, gold_worth
from storage.books.gold import gram_price
from storage.books.rates import Rate, latest_rates, route
from storage.money import Money, totals


@tool
@command
async def show_net_worth(intent: ShowNetWorth, turn: Turn) -> Outcome:
    currency = intent.currency or turn.context.book.currency
    debts = [debt for debt in turn.ledger.debts if debt.balance]
    if not turn.ledger.accounts:
        raise RefusalError("accounts.none")
    turn.dialogue.query = intent
    grams = [holding.balance for holding in turn.ledger.holdings if holding.balance]
    price = await gram_price(turn.connection, turn.book_id) if grams else None
    if grams and price is None:
        return ask_price(turn, turn.say("gold.held", held=grams))
    gold = [gold_worth(price, turn)] if price else []
    held = list(filter(None, totals([*(one.balance for one in (*turn.ledger.open_accounts, *debts)), *gold])))
    known = await latest_rates(turn.connection, turn.book_id)
    routes = {money: rates for money in held if (rates := route(money.currency, currency, known)) is not None}
    if missing := [money.currency for money in held if money not in routes]:
        return ask_rate(held, missing[0], currency, turn)
    total = sum((converted(money, rates, currency) for money, rates in routes.items()), Money(0, currency))
    lines = [_part(money, rates, currency, turn) for money, rates in routes.items() if rates or len(held) > 1]
    lines += [turn.say("worth.gold", gold=grams, amount=amount) for amount in gold]
    return Reply(text="\n".join([turn.say("worth.with_debts" if debts else "worth.total", amount=total), *lines]))


def _part(money: Money, rates: Sequence[Rate], currency: str, turn: Turn) -> str:
    if not rates:
        return f"• {turn.say.write(money)}"
    quotes = [quoted(rate, turn) for rate in rates]
    return turn.say("worth.part", amount=money, worth=converted(money, rates, currency), rates=quotes)
