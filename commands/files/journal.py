"""An export as a Beancount journal."""

import re
from collections.abc import Iterator, Mapping
from datetime import date, timedelta

from storage.export import Item

_ROOTS = {"cash": "Assets", "bank": "Assets", "wallet": "Assets", "card": "Liabilities", "debt": "Assets"}
_OUTSIDE = {"opening": "Equity:Opening-Balances", "adjustment": "Equity:Corrections", "exchange": "Equity:Exchange"}
_CATEGORY_ROOTS = {"expense": "Expenses", "refund": "Expenses", "income": "Income"}


def write_beancount(data: Item) -> str:
    """It ends by asserting each stored balance, so that `bean-check` audits the books too."""
    transactions = data["transactions"]
    held = [*data["accounts"], *data["closed_accounts"], *({"type": "debt", **debt} for debt in data["debts"])]
    names = _account_names(held)
    lines = [f'option "operating_currency" "{data["settings"]["currency"]}"', ""]
    if transactions:
        first, after = transactions[0]["date"], date.fromisoformat(transactions[-1]["date"]) + timedelta(1)
        outside = sorted({_outside(transaction) for transaction in transactions if _leaves_the_book(transaction)})
        lines += [f"{first} open {names[account['id']]} {account['currency']}" for account in held]
        lines += [f"{first} open {name}" for name in outside]
        lines += [line for transaction in transactions for line in _transaction(transaction, names)]
        lines += ["", *(f"{after} balance {names[a['id']]} {a['balance']} ~ 0 {a['currency']}" for a in held)]
    return "\n".join(lines) + "\n"


def _account_names(held: list[Item]) -> dict[int, str]:
    names: dict[str, int] = {}
    for account in held:
        name = f"{_ROOTS[account['type']]}:{account['type'].title()}:{_part(account.get('name') or account['person'])}"
        while name in names:
            name += f"-{account['currency']}"
        names[name] = account["id"]
    return {account_id: name for name, account_id in names.items()}


def _part(name: str) -> str:
    """Each part of a name must begin with a capital or a digit, and Arabic has no capitals."""
    part = "-".join(re.findall(r"[^\W_]+", name))
    return part[0].upper() + part[1:] if re.match("[A-Za-z0-9]", part) else f"X-{part}".rstrip("-")


def _leaves_the_book(transaction: Item) -> bool:
    return any(posting["account_id"] is None for posting in transaction["postings"])


def _outside(transaction: Item) -> str:
    if root := _CATEGORY_ROOTS.get(transaction["kind"]):
        return f"{root}:{_part(transaction['category'] or 'other')}"
    return _OUTSIDE.get(transaction["kind"], "Equity:Outside")


def _transaction(transaction: Item, names: Mapping[int, str]) -> Iterator[str]:
    note = " ".join(transaction["note"].split()).replace("\\", "\\\\").replace('"', '\\"')
    yield f'\n{transaction["date"]} * "{note}"'
    for posting in transaction["postings"]:
        name = names.get(posting["account_id"]) or _outside(transaction)
        yield f"  {name}  {posting['amount']} {posting['currency']}"
