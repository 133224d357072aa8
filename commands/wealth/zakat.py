"""An estimate of zakat with its working, and a reminder each Hijri year."""

from collections.abc import Iterable
from decimal import Decimal

from ai.intents.wealth import RemindOfZakat, ShowZakat
from commands.books.currencies import ask_rate
from commands.books.lookup import rounded
from commands.plans.recurring import recurrence
from commands.turn import Turn
from commands.turn.registry import Outcome, command
from commands.turn.reply import Ask, RefusalError, Reply
from commands.wealth.gold import ask_price, gold_worth, price_line
from storage.books.gold import gram_price
from storage.books.queries import Conversion
from storage.books.rates import latest_rates
from storage.money import Money, gold, totals
from storage.plans.schedules import Schedule, add_schedule, drop_schedule, read_schedules
from storage.plans.templates import Template

_NISAB = Money.of(85, gold(24))
_RATE = Decimal("0.025")


@command
async def show_zakat(intent: ShowZakat, turn: Turn) -> Outcome:
    say, currency = turn.say, turn.context.book.currency
    turn.dialogue.query = intent
    if (price := await gram_price(turn.connection, turn.book_id)) is None:
        return ask_price(turn, say("zakat.needs_price"))
    conversion = Conversion(currency, await latest_rates(turn.connection, turn.book_id))
    own, debts = ([one.balance for one in held] for held in (turn.ledger.open_accounts, turn.ledger.debts))
    parts = {
        "accounts": [balance for balance in own if balance.minor > 0],
        "gold": [gold_worth(price, turn)],
        "owed_to_you": [balance for balance in debts if balance.minor > 0],
        "you_owe": [balance for balance in (*own, *debts) if balance.minor < 0],
    }
    threshold = rounded(price.worth(_NISAB), price.currency)
    held = totals(money for part in parts.values() for money in part if money)
    if missing := [money for money in (*held, threshold) if conversion.of(money).currency != currency]:
        return ask_rate(held, missing[0].currency, currency, turn)

    def total(amounts: Iterable[Money]) -> Money:
        return sum(map(conversion.of, totals(filter(None, amounts))), Money(0, currency))

    sums, nisab = {name: total(part) for name, part in parts.items()}, conversion.of(threshold)
    wealth = total(sums.values())
    due = rounded(wealth.amount * _RATE, currency)
    verdict = say("zakat.due", amount=due, wealth=wealth) if wealth.minor >= nisab.minor else say("zakat.below")
    working = [say(f"zakat.{name}", amount=abs(money)) for name, money in sums.items() if money]
    working += [say("zakat.wealth", amount=wealth), say("zakat.nisab", amount=nisab), price_line(price, turn)]
    return Reply(text="\n".join([verdict, *working, say("zakat.caveat")]))


@command
async def remind_of_zakat(intent: RemindOfZakat, turn: Turn) -> Outcome:
    if intent.date is None:
        return Ask(intent, "date", turn.say("zakat.ask_day"))
    days = recurrence("hijri_year", None, intent.date, None, turn)
    if (first := days.after(turn.today)) is None:
        raise RefusalError("hijri.out_of_range")
    for old in await read_schedules(turn.connection, turn.book_id):
        if old.is_reminder and old.days.every == "hijri_year":
            await drop_schedule(turn.action, old)
    template = Template(turn.say("zakat.reminder"), "reminder", Money(0, turn.context.book.currency))
    await add_schedule(turn.action, Schedule(template, days, first), turn.thread.id)
    return Reply(text=turn.say("zakat.will_remind", hijri=turn.say.hijri(first), day=first))
