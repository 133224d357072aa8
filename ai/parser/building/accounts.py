"""Opening, showing and changing accounts."""

from typing import Any

from ai.intents import Intent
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
    ShowCard,
)
from ai.intents.instalments import ShowInstalments
from ai.intents.talk import Create
from ai.parser.building.answers import answered, balance
from ai.parser.building.clause import Clause, MisfitError, UnreadableError, builds, given
from ai.parser.building.days import day_of_month
from ai.parser.building.mentions import account_meant, account_ref, account_type, is_generic, own_account, person_name
from ai.parser.building.sums import currency, figure
from ai.wording import is_called
from locales.catalog import template
from locales.stemming import stems
from storage.records import ACCOUNT_TYPES

_LONGEST_GAP = 1  # words within a name that were not taken for a part of it


@builds("open")
def open_account(clause: Clause) -> Intent:
    kind = clause.trait(*ACCOUNT_TYPES) or account_type(clause.phrase("name"))
    kind = kind or ("card" if _terms(clause) else None)
    if len(clause.phrase("name").span.places) > len(clause.phrase("name").places) + _LONGEST_GAP:
        raise MisfitError
    said = given(
        type=kind,
        balance=balance(clause, is_a_card=kind == "card"),
        currency=currency(clause),
        name=_own_name(clause.phrase("name").span.name, kind),
        digits=clause.phrase("digits").digits,
        **_terms(clause),
    )
    question = None if clause.built else clause.context.dialogue.question
    if question and isinstance(question.intent, OpenAccount) and question.intent.type in (None, kind) and said:
        return answered(clause, said)
    return OpenAccount(**said, answers=bool(question and isinstance(question.intent, Create)))


def _own_name(name: str | None, kind: str | None) -> str | None:
    """ "A bank account" gives it no name of its own."""
    usual = [stems(template(language, f"account.type.{kind}")) for language in ("ar", "en")] if kind else []
    return None if stems(name or "") in usual else name


@builds("balance")
def show_account(clause: Clause) -> Intent:
    phrase = clause.phrase("account")
    parts = max(phrase.runs, clause.items("account"), key=len)
    if len(several := dict.fromkeys(filter(None, map(account_ref, parts)))) > 1:
        return ListAccounts(only=tuple(several))
    kind = known.type if (known := own_account(phrase)) else account_type(phrase)
    if known and known.lender:
        return ShowInstalments(lender=known.name)
    if clause.has("due") or (clause.has("available") and kind in (None, "card")):
        return ShowCard(account=account_meant(clause), what="due" if clause.has("due") else "available")
    return ShowAccount(account=account_meant(clause), details=clause.has("details"))


@builds("set_balance")
def set_balance(clause: Clause) -> Intent:
    """One that the book lacks is opened: a first of its type, a new bank by its name, or cash in a new currency."""
    phrase, accounts, code = clause.phrase("account"), clause.context.accounts, currency(clause)
    kind, known = account_type(phrase), own_account(phrase)
    stated = balance(clause, is_a_card=(known.type if known else kind) == "card")
    if code and clause.marks("currency") and not (stated and known and known.currency == code):
        named = tuple(filter(None, map(account_ref, clause.items("account"))))
        return SetAccountCurrency(account=next(iter(named), None), others=named[1:], currency=code, balance=stated)
    alike = [one for one in accounts if one.type == kind]
    if kind == "wallet" and not (alike or phrase.has("brand")) and any(one.type == "cash" for one in accounts):
        return SetBalance(account="cash", balance=stated, currency=code)  # the one in their pocket
    is_another_bank = phrase.has("brand") and all(one.name.casefold() != one.type for one in alike)
    if kind and not known and (is_another_bank or not alike):
        return OpenAccount(type=kind, balance=stated, currency=code, name=phrase.name if is_another_bank else None)
    held = next((one for one in (known, *alike, *([] if kind else accounts)) if one and one.currency == code), None)
    if known and not is_generic(phrase) and not (held and is_called(known.name, held.name)):
        held = known  # Its command asks about the currency. No other account may stand in for one that is named.
    if code and held is None and (kind or code != clause.context.book.currency):
        return OpenAccount(type=kind or "cash", balance=stated, currency=code)
    account = held.name if held and (phrase or code != clause.context.book.currency) else account_meant(clause)
    return SetBalance(account=account, balance=stated, currency=code, opening=clause.has("opening"))


@builds("card")
def card(clause: Clause) -> list[Intent]:
    account, digits, terms = account_meant(clause), clause.phrase("digits").digits, _terms(clause)
    held = (None, *(one.currency for one in clause.context.accounts), clause.context.book.currency)
    if not (digits or terms) or clause.phrase("limit").currency not in held:
        raise UnreadableError
    told: list[Intent] = [SetCardTerms(account=account, **terms)] if terms else []
    return [*told, SetAccountDigits(account=account, digits=digits)] if digits else told


def _terms(clause: Clause) -> dict[str, Any]:
    days = {f"{role}_day": day_of_month(clause.phrase(role)) for role in ("statement", "due")}
    return given(credit_limit=figure(clause.phrase("limit")), **days)


@builds("rename")
def rename(clause: Clause) -> RenameAccount:
    named = person_name(clause.phrase("person")) or account_meant(clause)
    return RenameAccount(account=named, name=clause.phrase("name").span.name_after_to)


@builds("default")
def make_default(clause: Clause) -> SetDefaultAccount:
    return SetDefaultAccount(account=account_meant(clause))


@builds("close")
def close(clause: Clause) -> CloseAccount:
    return CloseAccount(account=account_meant(clause))


@builds("reopen")
def reopen(clause: Clause) -> ReopenAccount:
    """A closed account's name is not among those that the message was marked with."""
    phrase = clause.phrase("account")
    is_a_name = phrase.has("unknown", "brand", "income", "category")
    return ReopenAccount(account=phrase.name if is_a_name else account_meant(clause))
