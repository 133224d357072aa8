"""A name that Daftar made up, such as "Cash", "Cash USD" or "Bank 2", has a form in each language."""

import re
from functools import cache

from locales import LANGUAGES, Language
from locales.catalog import template
from storage.records import ACCOUNT_TYPES, Account

_NUMBER = re.compile(r" \d\d?$")


def shown_name(account: Account, language: Language) -> str:
    """A name that the user gave stays as it is."""
    if not is_made_up(account):
        return account.name
    return account.name.replace(_label(account), template(language, f"account.type.{account.type}"))


def is_made_up(account: Account) -> bool:
    return _types_by_label().get(_label(account)) == account.type


def _label(account: Account) -> str:
    return _NUMBER.sub("", account.name).removesuffix(f" {account.currency}")


@cache
def _types_by_label() -> dict[str, str]:
    return {template(language, f"account.type.{kind}"): kind for language in LANGUAGES for kind in ACCOUNT_TYPES}
