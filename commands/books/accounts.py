"""Opening, showing, renaming, correcting and closing accounts."""

from decimal import Decimal

from ai.account_names import is_made_up
from ai.dialogue import Listing
from ai.intents.accounts import (
    CloseAccount,
    ListAccounts,
    OpenAccount,
    RenameAccount,
    ReopenAccount,
    SetAccountCurrency,
    SetAccountDigits,
    SetBalance,
    SetCardTerms,
    SetDefaultAccount,
    ShowAccount,
)
from ai.intents.entries import CorrectEntry, EntryRef
from ai.intents.settings import SetCurrency
from commands.books.cards import take_terms
from commands.books.debts import rename_person
from commands.books.lookup import (
    account_called,
    account_choices,
    account_type,
    debts_with,
    default_account,
    distinct_name,
    exact,
    find_account,
    own_accounts,
    referred_to,
    short_name,
)
from commands.books.subjects import accounts_meant
from commands.turn import Turn
from commands.turn.dispatch import carry_out, resumed
from commands.turn.registry import Outcome, command, tool
from commands.turn.reply import Ask, Button, RefusalError, Reply
from commands.turn.settings import settle_in
from commands.turn.voice import numbered
from locales.folding import fold
from storage.books.filters import Filter, Subject
from storage.books.queries import find_entries
from storage.money import totals
from storage.plans.schedules import drop_reminders
from storage.records import ACCOUNT_TYPES, Account

AboutAccount = (
    ShowAccount | RenameAccount | SetBalance | SetAccountCurrency | SetAccountDigits | SetDefaultAccount | CloseAccount
)
_ENTRIES_IN_DETAILS = 3


@command
async def open_account(intent: OpenAccount, turn: Turn) -> Outcome:
    if intent.name and intent.balance is None and (known := account_called(intent.name, turn)) and known.closed:
        return ReopenAccount(account=known.name)
    if intent.type is None:
        choices = {turn.say(f"account.type.{kind}"): kind for kind in ACCOUNT_TYPES}
        return Ask(intent, "type", turn.say("account.ask_type"), choices)
    if intent.balance is None:
        return _ask_balance(intent, intent.type, intent.name or turn.say(f"account.type.{intent.type}"), turn)
    balance = exact(intent.balance, intent.currency or turn.context.book.currency)
    settled = await settle_in(balance.currency, turn)
    if intent.name and (old := account_called(intent.name, turn)) and old.closed:  # The one in use gets the name.
        former = distinct_name(turn.say("account.former", name=old.name), intent.type, old.currency, turn)
        await turn.ledger.change_account(old.id, name=former)
    name = distinct_name(intent.name and short_name(intent.name), intent.type, balance.currency, turn)
    account = await turn.ledger.open_account(name, intent.type, balance.currency, intent.digits)
    await turn.ledger.set_opening(account.id, balance, turn.today)
    turn.dialogue.account = name
    terms = await take_terms(account, intent, turn) if intent.type == "card" else []
    opened = turn.say(f"account.opened.{intent.type}", balance=_balance(account, turn))
    hint, buttons = _offer(account, turn)
    return Reply(text="\n".join([opened, *terms, *settled, *hint]), buttons=buttons)


@tool
@command
async def list_accounts(intent: ListAccounts, turn: Turn) -> Outcome:
    named = {account.id for ref in intent.only for account in accounts_meant(ref, turn)}
    accounts = [account for account in _any_accounts(turn) if account.id in named or not named]
    turn.dialogue.query = intent
    turn.dialogue.listing = Listing(of="accounts", items=[account.name for account in accounts])
    lines = [turn.say("accounts.title"), *numbered([_listed(account, turn) for account in accounts])]
    if len(accounts) > 1:
        lines.append(turn.say("accounts.total", amounts=totals(account.balance for account in accounts)))
    return Reply(text="\n".join(lines))


@command
async def show_account(intent: ShowAccount, turn: Turn) -> Outcome:
    account = _meant(intent, turn)
    if isinstance(account, Ask):
        return account if intent.account else ListAccounts()
    turn.dialogue.query = intent
    lines = [_listed(account, turn)]
    if intent.details:
        lines.append(turn.say("account.about", type=turn.say(f"account.type.{account.type}"), code=account.currency))
        latest = await find_entries(
            turn.connection, Filter(turn.book_id, about=[Subject(accounts=[account.id])]), limit=_ENTRIES_IN_DETAILS
        )
        lines += [f"• {turn.say.entry(entry, turn.ledger.accounts, dated=True)}" for entry in latest]
    return Reply(text="\n".join(lines))


@command
async def rename_account(intent: RenameAccount, turn: Turn) -> Outcome:
    if intent.account and not find_account(intent.account, turn) and (debts := debts_with(intent.account, turn)):
        return await rename_person(debts, intent, turn)
    account = _meant(intent, turn)
    if isinstance(account, Ask):
        return account
    if intent.name is None:
        return Ask(
            intent.model_copy(update={"account": account.name}), "name", turn.say("account.ask_name", account=account)
        )
    name = short_name(intent.name)
    if account_called(name, turn) not in (None, account):
        raise RefusalError("account.name_taken", name=name)
    await turn.ledger.change_account(account.id, name=name)
    turn.dialogue.account = name
    if listing := turn.dialogue.listing:
        listing.items = [name if item == account.name else item for item in listing.items]
    return Reply(text=turn.say("account.renamed", old=account, new=name))


@command
async def set_balance(intent: SetBalance, turn: Turn) -> Outcome:
    if not find_account(intent.account, turn) and (account_type(intent.account) or not turn.ledger.open_accounts):
        return OpenAccount(type=account_type(intent.account), balance=intent.balance, currency=intent.currency)
    account = _meant(intent, turn)
    if isinstance(account, Ask):
        return account
    if intent.balance is None:
        return _ask_balance(
            intent.model_copy(update={"account": account.name}), account.type, turn.say.name(account), turn
        )
    if intent.currency and intent.currency != account.currency:
        return _ask_about_currency(account, intent.currency, intent.balance, turn)
    balance = exact(intent.balance, account.currency)
    if intent.opening:
        await turn.ledger.set_opening(account.id, balance, turn.today)
        return Reply(text=turn.say("account.balance_set", balance=_balance(account, turn)))
    if not (gap := await turn.ledger.state_balance(account.id, balance, turn.today)):
        return Reply(text=turn.say("account.balance_same", balance=_balance(account, turn)))
    way = "up" if gap.minor > 0 else "down"
    return Reply(text=turn.say(f"account.adjusted.{way}", balance=_balance(account, turn), gap=abs(gap)))


@command
async def set_account_currency(intent: SetAccountCurrency, turn: Turn) -> Outcome:
    """It is opened anew, since the currency of an account and of its entries never changes."""
    account = _meant(intent, turn)
    if isinstance(account, Ask):
        return account
    if intent.others:
        first = await carry_out(intent.model_copy(update={"others": ()}), turn)
        rest = SetAccountCurrency(account=intent.others[0], others=intent.others[1:], currency=intent.currency)
        return await resumed(rest, first.text, turn)
    if account.currency == intent.currency:
        return ShowAccount(account=account.name)
    await drop_reminders(turn.action, account.id)
    code = intent.currency
    await turn.ledger.discard_account(account.id)
    kind = account_type(account.type) or "cash"
    name = distinct_name(None if is_made_up(account) else account.name, kind, code, turn)
    anew = await turn.ledger.open_account(name, account.type, code, account.digits, account.preference)
    balance = exact(account.balance.amount if intent.balance is None else intent.balance, code)
    await turn.ledger.set_opening(anew.id, balance, turn.today)
    limit = account.credit_limit.amount if account.credit_limit else None
    terms = SetCardTerms(credit_limit=limit, statement_day=account.statement_day, due_day=account.due_day)
    await take_terms(anew, terms, turn)
    turn.dialogue.account = name
    return Reply(text=turn.say("account.currency_set", code=code, balance=_balance(anew, turn)))


@command
async def set_account_digits(intent: SetAccountDigits, turn: Turn) -> Outcome:
    account = _meant(intent, turn)
    if isinstance(account, Ask):
        return account
    account = await turn.ledger.change_account(account.id, digits=fold(intent.digits)[-4:])
    done = turn.say("account.digits_set", account=account, digits=account.digits)
    if intent.entry_id and (await turn.ledger.transaction(intent.entry_id)).main.account_id != account.id:
        return await resumed(CorrectEntry(target=EntryRef(id=intent.entry_id), account=account.name), done, turn)
    return Reply(text=done)


@command
async def set_default_account(intent: SetDefaultAccount, turn: Turn) -> Outcome:
    account = _meant(intent, turn)
    if isinstance(account, Ask):
        return account
    highest = max(other.preference for other in turn.ledger.open_accounts)
    await turn.ledger.change_account(account.id, preference=highest + 1)
    return Reply(text=turn.say("account.default_set", account=account))


@command
async def close_account(intent: CloseAccount, turn: Turn) -> Outcome:
    account = _meant(intent, turn)
    if isinstance(account, Ask):
        return account
    await turn.ledger.change_account(account.id, closed=True)
    turn.dialogue.account = None
    key = "account.closed_with_balance" if account.balance else "account.closed"
    return Reply(text=turn.say(key, account=account, amount=account.balance))


@command
async def reopen_account(intent: ReopenAccount, turn: Turn) -> Outcome:
    closed = [account for account in turn.ledger.accounts.values() if account.closed]
    if not closed:
        raise RefusalError("accounts.none_closed")
    found = closed if intent.account is None else referred_to(intent.account, closed, turn)
    if len(found) != 1:
        choices = {turn.say.name(account): account.name for account in found or closed}
        return Ask(intent, "account", turn.say("account.ask_which_closed"), choices)
    account = await turn.ledger.change_account(found[0].id, closed=False)
    turn.dialogue.account = account.name
    return Reply(text=turn.say("account.reopened", balance=_balance(account, turn)))


def _ask_balance(intent: OpenAccount | SetBalance, kind: str, name: str, turn: Turn) -> Ask:
    key = "account.ask_owed" if kind == "card" else "account.ask_balance"
    return Ask(intent, "balance", turn.say(key, account=short_name(name)))


def _ask_about_currency(account: Account, code: str, balance: Decimal, turn: Turn) -> Reply:
    mend = SetAccountCurrency(account=account.name, currency=code, balance=balance)
    another = OpenAccount(type=account_type(account.type), name=account.name, currency=code, balance=balance)
    ways = {"button.was_in": mend, "button.open_another": another}
    buttons = [Button(label=turn.say(key, code=code), intent=intent) for key, intent in ways.items()]
    text = turn.say("account.other_currency", account=account, code=account.currency)
    return Reply(text=text, buttons=buttons, refusal="account.other_currency")


def _offer(opened: Account, turn: Turn) -> tuple[list[str], list[Button]]:
    """A first account may show the book's currency to be wrong. With a currency's second, the default first matters."""
    say, code, home = turn.say, opened.currency, turn.context.book.currency
    if code != home and len(turn.ledger.open_accounts) == 1:
        button = Button(label=say("button.make_my_currency", code=code), intent=SetCurrency(currency=code))
        return [say("account.currency_hint", code=home)], [button]
    if len(own_accounts(code, turn)) == 2:
        button = Button(label=say("button.make_default", account=opened), intent=SetDefaultAccount(account=opened.name))
        return [say("account.default_hint", account=default_account(code, turn))], [button]
    return [], []


def _meant(intent: AboutAccount, turn: Turn) -> Account | Ask:
    """The account named, or in focus, or the only one. It comes into focus."""
    accounts = _any_accounts(turn)
    currency = intent.currency if isinstance(intent, SetBalance) else None
    account = find_account(intent.account or turn.dialogue.account, turn, currency)
    if account is None and intent.account is None and len(accounts) == 1:
        account = accounts[0]
    if account is None:
        key = "account.ask_which_instead" if intent.account else "account.ask_which"
        return Ask(intent, "account", turn.say(key), account_choices(turn))
    turn.dialogue.account = account.name
    return account


def _any_accounts(turn: Turn) -> list[Account]:
    if not turn.ledger.open_accounts:
        raise RefusalError("accounts.none")
    return turn.ledger.open_accounts


def _balance(account: Account, turn: Turn) -> str:
    return turn.say.balance(turn.ledger.accounts[account.id])


def _listed(account: Account, turn: Turn) -> str:
    is_default = len(own_accounts(account.currency, turn)) > 1 and account == default_account(account.currency, turn)
    return turn.say("account.default", balance=_balance(account, turn)) if is_default else _balance(account, turn)
