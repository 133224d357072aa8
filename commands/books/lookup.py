"""From what an intent says to what the book holds: amounts, days, accounts and categories."""

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from itertools import chain, count

from commands.turn import Turn
from commands.turn.reply import RefusalError
from locales import LANGUAGES
from locales.catalog import template
from locales.folding import fold
from locales.names import is_spelt_as
from locales.stemming import stems
from storage.books.categories import kinds_filed_under
from storage.books.groups import same_person
from storage.money import LARGEST, Money, TooLargeError, TooPreciseError, decimals
from storage.records import ACCOUNT_TYPES, EXPENSE_CATEGORIES, INCOME_CATEGORIES, Account, AccountType, EntryKind

LONGEST_NAME = 60


def exact(amount: Decimal | int, currency: str) -> Money:
    try:
        return Money.of(amount, currency)
    except TooLargeError:
        raise RefusalError("amount.too_large", most=LARGEST) from None
    except TooPreciseError:
        raise RefusalError(
            "amount.too_precise", amount=f"{amount:.12g}", currency=currency, count=decimals(currency)
        ) from None


def rounded(amount: Decimal, currency: str) -> Money:
    """For what Daftar works out itself, never for what the user said."""
    return exact(round(min(amount, 2 * LARGEST), decimals(currency)), currency)


def past_day(day: date | None, turn: Turn) -> date:
    if day and day > turn.today:
        raise RefusalError("date.future", day=day)
    return day or turn.today


def short_text(text: str, most: int) -> str:
    """On one line."""
    if len(text) > most:
        raise RefusalError("text.too_long", most=most)
    return " ".join(text.split())


def short_name(name: str) -> str:
    return short_text(name, LONGEST_NAME)


def preferred(accounts: Iterable[Account]) -> Account | None:
    """The one chosen last, or else opened first."""
    return max(accounts, key=lambda account: (account.preference, -account.id), default=None)


def own_accounts(currency: str, turn: Turn) -> list[Account]:
    """The open ones of that currency, but for lenders."""
    return [account for account in turn.ledger.open_accounts if account.currency == currency and not account.lender]


def default_account(currency: str, turn: Turn) -> Account | None:
    return preferred(own_accounts(currency, turn))


def named(name: str, accounts: Sequence[Account]) -> list[Account]:
    """Those with that name, or else with its words in their name."""
    words = set(stems(name))
    return [account for account in accounts if fold(account.name) == fold(name)] or [
        account for account in accounts if words and words <= set(stems(account.name))
    ]


def referred_to(ref: str, accounts: Sequence[Account], turn: Turn) -> list[Account]:
    """By type, by name, or by the name that is shown in this language."""
    return (
        [account for account in accounts if account.type == ref and not account.lender]
        or named(ref, accounts)
        or [account for account in accounts if fold(turn.say.name(account)) == fold(ref)]
    )


def find_account(ref: str | None, turn: Turn, currency: str | None = None) -> Account | None:
    """By name or type. Of several, one in that currency or the book's, and then the preferred one."""
    if ref is None:
        return None
    found = referred_to(ref, turn.ledger.open_accounts, turn)
    wanted = currency or turn.context.book.currency
    return preferred(account for account in found if account.currency == wanted) or preferred(found)


def paying_account(ref: str | None, turn: Turn, currency: str | None) -> Account | None:
    """With no credit card, "by card" is the bank's debit card."""
    return find_account(ref, turn, currency) or (find_account("bank", turn, currency) if ref == "card" else None)


def ending_in(digits: str | None, accounts: Sequence[Account]) -> list[Account]:
    return [account for account in accounts if digits and (account.digits or account.name).endswith(digits[-4:])]


def account_ending(digits: str | None, turn: Turn) -> Account | None:
    return next(iter(ending_in(digits, turn.ledger.open_accounts)), None)


def account_type(ref: str | None) -> AccountType | None:
    return next((kind for kind in ACCOUNT_TYPES if kind == ref), None)


async def account_for(currency: str, wanted: Account | None, turn: Turn) -> Account:
    """Where money of that currency goes: the wanted account if it holds it, else the default, else new cash."""
    if wanted and wanted.currency == currency:
        return wanted
    return default_account(currency, turn) or await open_unnamed("cash", currency, turn)


async def open_unnamed(kind: AccountType, currency: str, turn: Turn) -> Account:
    account = await turn.ledger.open_account(distinct_name(None, kind, currency, turn), kind, currency)
    turn.started.add(account.id)
    return account


def distinct_name(name: str | None, kind: AccountType, currency: str, turn: Turn) -> str:
    """A name that is taken gets what sets this account apart: its currency, its type, or else a number."""
    label = turn.say(f"account.type.{kind}")
    is_foreign = currency != turn.context.book.currency
    name = name or (f"{label} {currency}" if is_foreign else label)
    if (namesake := account_called(name, turn)) is None:
        return name
    marks = [currency] * (namesake.currency != currency) + [label] * (namesake.type != kind and name != label)
    return next(one for mark in chain(marks, count(2)) if not account_called(one := f"{name} {mark}", turn))


def account_called(name: str, turn: Turn) -> Account | None:
    """Closed ones and debts too, by the name that is stored or the one that is shown."""
    accounts = turn.ledger.accounts.values()
    return next((one for one in accounts if fold(name) in (fold(one.name), fold(turn.say.name(one)))), None)


def account_choices(turn: Turn, but: Account | None = None) -> dict[str, str]:
    return {turn.say.name(account): account.name for account in turn.ledger.open_accounts if account != but}


def debts_with(person: str, turn: Turn) -> list[Account]:
    """One for each currency. A part of a name will do, if only one person has it."""
    exactly = [debt for debt in turn.ledger.debts if fold(debt.name) == fold(person)]
    partly = [debt for debt in turn.ledger.debts if same_person(person, debt.name)]
    return exactly or (partly if len({debt.name for debt in partly}) == 1 else [])


def as_debts_have_it(person: str, turn: Turn) -> str:
    """For a repayment, whose debt must be there already, the name may be in the other script."""
    alike = {debt.name for debt in turn.ledger.debts if debt.balance and is_spelt_as(person, debt.name)}
    is_known = any(debt.balance for debt in debts_with(person, turn))
    return alike.pop() if len(alike) == 1 and not is_known else person


async def debt_with(person: str, currency: str, turn: Turn) -> Account:
    debts = debts_with(person, turn)
    known = next((debt for debt in debts if debt.currency == currency), None)
    return known or await turn.ledger.open_account(debts[0].name if debts else short_name(person), "debt", currency)


def own_categories(turn: Turn) -> list[str]:
    return [term.phrase for term in turn.context.terms if term.kind == "category"]


def find_category(name: str | None, turn: Turn) -> str | None:
    """By its key, its name in either language, or the name that the user gave it."""
    built_in = (*EXPENSE_CATEGORIES, *INCOME_CATEGORIES)
    if name is None or name in built_in:
        return name
    labels = {template(language, f"category.{key}"): key for language in LANGUAGES for key in built_in}
    labels |= {own: own for own in own_categories(turn)}
    return next((key for label, key in labels.items() if (stems(label) or label) == (stems(name) or name)), None)


def known_category(name: str | None, turn: Turn) -> str | None:
    if (category := find_category(name, turn)) is None and name is not None:
        raise RefusalError("category.unknown", name=name)
    return category


def fitting(category: str | None, kind: EntryKind) -> str | None:
    """None if it is only for the other side of the books."""
    return category if category and kind in kinds_filed_under(category) else None


def filed_under(name: str | None, kind: EntryKind, turn: Turn) -> str:
    """The category of a new entry of that kind."""
    return fitting(find_category(name, turn), kind) or "other"
