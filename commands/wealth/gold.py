"""Gold is held in grams by karat. Buying or selling it is an exchange, and neither spending nor income."""

from decimal import Decimal

from ai.intents.questions import ShowNetWorth
from ai.intents.wealth import OwnGold, SetGoldPrice, ShowGold, ShowZakat, TradeGold
from commands.books.lookup import account_for, exact, past_day, paying_account, rounded
from commands.turn import Turn
from commands.turn.dispatch import resumed
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, RefusalError, Reply
from storage.books.gold import GramPrice, gain, gram_price
from storage.books.rates import Rate, add_rate
from storage.money import Money, gold, karat_of
from storage.records import Account, Entry

USUAL_KARAT = 21


@command
async def trade_gold(intent: TradeGold, turn: Turn) -> Outcome:
    day, is_sold = past_day(intent.date, turn), intent.side == "sold"
    if intent.grams is None:
        return Ask(intent, "grams", turn.say("gold.ask_grams"))
    weight = _weighed(intent.grams, intent.karat or (_own_karat(turn) if is_sold else USUAL_KARAT))
    held = _held(weight.currency, turn)
    if is_sold and weight.minor > held.minor:
        raise RefusalError("gold.not_that_much", held=held)
    wanted = paying_account(intent.account, turn, intent.currency)
    currency = intent.currency or (wanted or turn.context.book).currency
    by_weight = rounded((intent.gram_price or 0) * weight.amount, currency)
    if not (money := exact(intent.amount, currency) if intent.amount else by_weight):
        return Ask(intent, "amount", turn.say("gold.ask_got" if is_sold else "gold.ask_paid", gold=weight))
    purse, holding = await account_for(currency, wanted, turn), await _holding(weight.currency, turn)
    sold = Entry("exchange", weight, day, holding.id, purse.id, money)
    entry = await turn.ledger.add(sold if is_sold else Entry("exchange", money, day, purse.id, holding.id, weight))
    if intent.gram_price:  # what was paid may include the making
        await add_rate(turn.action, Rate(weight.currency, exact(intent.gram_price, currency).amount, currency, day))
    turn.confirmed.append(entry)
    done = turn.say(f"gold.{intent.side}", gold=weight, amount=money)
    return Reply(text=turn.say.detailed(done, entry))


@command
async def own_gold(intent: OwnGold, turn: Turn) -> Outcome:
    if intent.grams is None:
        return Ask(intent, "grams", turn.say("gold.ask_grams"))
    weight = _weighed(intent.grams, intent.karat or USUAL_KARAT)
    held = _held(weight.currency, turn)
    if held and intent.besides is None:
        choices = {turn.say("gold.besides"): True, turn.say("gold.in_all"): False}
        return Ask(intent, "besides", turn.say("gold.ask_besides", held=held, gold=weight), choices)
    holding = await _holding(weight.currency, turn)
    if held and not intent.besides:
        await turn.ledger.state_balance(holding.id, weight, turn.today)
    else:
        await turn.ledger.add(Entry("opening", weight, turn.today, target_id=holding.id))
    return Reply(text=turn.say("gold.noted", held=_held(weight.currency, turn)))


@command
async def set_gold_price(intent: SetGoldPrice, turn: Turn) -> Outcome:
    karat, currency = intent.karat or USUAL_KARAT, intent.currency or turn.context.book.currency
    if intent.amount is None:
        known = await gram_price(turn.connection, turn.book_id)
        return Reply(text=price_line(known, turn)) if known else ask_price(turn)
    price = exact(intent.amount, currency)
    await add_rate(turn.action, Rate(gold(karat), price.amount, currency, turn.today))
    done, asked = turn.say("gold.price_set", karat=karat, amount=price), turn.dialogue.query
    if not (intent.answers and isinstance(asked, ShowGold | ShowZakat | ShowNetWorth)):
        return Reply(text=done)
    return await resumed(asked, done, turn)


@command
async def show_gold(intent: ShowGold, turn: Turn) -> Outcome:
    if not (holdings := [holding for holding in turn.ledger.holdings if holding.balance]):
        raise RefusalError("gold.none")
    turn.dialogue.query = intent
    if (price := await gram_price(turn.connection, turn.book_id)) is None:
        return ask_price(turn, turn.say("gold.held", held=[holding.balance for holding in holdings]))
    lines = [turn.say("gold.worth", amount=gold_worth(price, turn))]
    for holding in holdings:
        worth = rounded(price.worth(holding.balance), price.currency)
        lines.append(turn.say("gold.part", gold=holding.balance, amount=worth))
    gains = [await gain(turn.connection, turn.book_id, holding, price) for holding in holdings]
    if change := rounded(sum(filter(None, gains), Decimal(0)), price.currency):
        lines.append(turn.say("gold.gain" if change.minor > 0 else "gold.loss", amount=abs(change)))
    return Reply(text="\n".join([*lines, price_line(price, turn)]))


def gold_worth(price: GramPrice, turn: Turn) -> Money:
    return value_of([one.balance for one in turn.ledger.holdings], price)


def value_of(gold: list[Money], price: GramPrice) -> Money:
    return rounded(sum(map(price.worth, gold), Decimal(0)), price.currency)


def price_line(price: GramPrice, turn: Turn) -> str:
    return turn.say("gold.price", karat=price.karat, amount=rounded(price.price, price.currency), day=price.date)


def ask_price(turn: Turn, *lines: str) -> Ask:
    karat = _own_karat(turn)
    question = "\n".join([*lines, turn.say("gold.ask_price", karat=karat)])
    return Ask(SetGoldPrice(karat=karat), "amount", question, passing=True)


def _weighed(grams: Decimal, karat: int) -> Money:
    if grams.normalize().as_tuple().exponent < -3:  # type: ignore[operator]
        raise RefusalError("gold.too_precise")
    return exact(grams, gold(karat))


def _own_karat(turn: Turn) -> int:
    """That of all the user's gold, if it has one."""
    karats = [karat_of(holding.currency) for holding in turn.ledger.holdings if holding.balance]
    return (karats[0] if len(karats) == 1 else None) or USUAL_KARAT


def _held(commodity: str, turn: Turn) -> Money:
    return next((one.balance for one in turn.ledger.holdings if one.currency == commodity), Money(0, commodity))


async def _holding(commodity: str, turn: Turn) -> Account:
    known = next((holding for holding in turn.ledger.holdings if holding.currency == commodity), None)
    return known or await turn.ledger.open_account(turn.say("gold.name", karat=karat_of(commodity)), "gold", commodity)
