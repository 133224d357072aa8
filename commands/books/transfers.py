"""Money moved between the user's own accounts."""

from ai.intents.entries import RecordEntry
from commands.books.confirmations import described, recorded
from commands.books.lookup import (
    account_choices,
    account_ending,
    account_type,
    default_account,
    exact,
    find_account,
    open_unnamed,
    own_accounts,
    past_day,
)
from commands.turn import Turn
from commands.turn.reply import Ask, RefusalError, Reply
from storage.records import Account, Entry


async def record_transfer(intent: RecordEntry, turn: Turn) -> Reply | Ask:
    day = past_day(intent.date, turn)
    source, target, currency = _sides(intent, turn)
    if question := _question(intent, source, target, turn):
        return question
    amount = exact(intent.amount or 0, currency)
    exact(intent.fee or 0, currency)  # refused before any account is opened
    sides = (source, intent.account), (target, intent.to_account)
    for side, ref in sides:
        if side and side.currency != currency and ref != "cash":
            raise RefusalError("transfer.other_currency", account=side, code=side.currency)
    source_id, target_id = [(await _opened(side, ref, currency, turn)).id for side, ref in sides]
    return await recorded(described(Entry("transfer", amount, day, source_id, target_id), intent), intent.fee, turn)


def _sides(intent: RecordEntry, turn: Turn) -> tuple[Account | None, Account | None, str]:
    """From where, to where, and in what currency. A side that is not named is the default account, if it can be."""
    source = _named(intent.account, intent.currency, intent, turn)
    target = _named(intent.to_account, source.currency if source else intent.currency, intent, turn)
    currency = intent.currency or (source or target or turn.context.book).currency
    default = default_account(currency, turn)
    if intent.account is None:
        source = default if default != target else _only_other(target, currency, turn)
    elif intent.to_account is None and default == _only_other(source, currency, turn):
        target = default
    return source, target, currency


def _named(ref: str | None, currency: str | None, intent: RecordEntry, turn: Turn) -> Account | None:
    """A bank message's digits may be those of either side."""
    numbered = account_ending(intent.digits, turn)
    return numbered if numbered and numbered.type == ref else find_account(ref, turn, currency)


def _only_other(but: Account | None, currency: str, turn: Turn) -> Account | None:
    others = [account for account in own_accounts(currency, turn) if account != but]
    return others[0] if len(others) == 1 else None


def _question(intent: RecordEntry, source: Account | None, target: Account | None, turn: Turn) -> Ask | None:
    if source is None and not account_type(intent.account):
        return Ask(intent, "account", turn.say("transfer.ask_from"), _choices(target, turn))
    if (target is None and not account_type(intent.to_account)) or (target and target == source):
        return Ask(intent, "to_account", turn.say("transfer.ask_to"), _choices(source, turn))
    if intent.amount is not None:
        return None
    if target and target.type == "card" and target.balance.minor < 0:
        owed = -target.balance
        question = turn.say("transfer.ask_repaid", account=target, amount=owed)
        return Ask(intent, "amount", question, {turn.say.write(owed): owed.amount})
    if intent.to_account == "cash":
        return Ask(intent, "amount", turn.say("transfer.ask_withdrawn"))
    name = target or turn.say(f"account.type.{intent.to_account}")
    return Ask(intent, "amount", turn.say("transfer.ask_amount", account=name))


def _choices(but: Account | None, turn: Turn) -> dict[str, str]:
    return account_choices(turn, but) or {turn.say(f"account.type.{kind}"): kind for kind in ("bank", "cash")}


async def _opened(account: Account | None, ref: str | None, currency: str, turn: Turn) -> Account:
    """A withdrawal needs a bank and cash, whether or not the user has opened them."""
    if account and account.currency == currency:
        return account
    return await open_unnamed(account_type(ref) or "cash", currency, turn)
