"""An export as a Beancount journal."""

import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, timedelta
from itertools import groupby

from storage.export import Item
from storage.money import gold

_OUTSIDE = {
    "opening": "Equity:Opening-Balances",
    "adjustment": "Equity:Corrections",
    "exchange": "Equity:Exchange",
    "sent": "Equity:Sent-To-Groups",
}
_CATEGORY_ROOTS = {"expense": "Expenses", "refund": "Expenses", "income": "Income"}
_TAG = re.compile(r"[a-z0-9_-]+")  # all that Beancount's tags can hold


def write_beancount(data: Item) -> str:
    """It ends by asserting each stored balance, so that `bean-check` audits the books too."""
    held = [*data["accounts"], *data["closed_accounts"], *({"type": "debt", **debt} for debt in data["debts"])]
    held += [
        {"type": "gold", "currency": gold(one["karat"]), "balance": one["grams"], **one} for one in data["holdings"]
    ]
    names, outside, days, body = _account_names(held), set[str](), [], io.StringIO()
    for day, of_the_day in groupby(data["transactions"], lambda item: item["date"]):
        days.append(day)
        for parts in _transactions(of_the_day):
            outside.update(_outside(part) for part in parts if _leaves_the_book(part))
            body.writelines(f"{line}\n" for line in _lines(parts, names))
    head = [f'option "operating_currency" "{data["settings"]["currency"]}"', ""]
    if days:
        after = date.fromisoformat(days[-1]) + timedelta(1)
        head += [f"{days[0]} open {names[account['id']]} {account['currency']}" for account in held]
        head += [f"{days[0]} open {name}" for name in sorted(outside)]
        body.writelines(f"\n{after} balance {names[a['id']]} {a['balance']} ~ 0 {a['currency']}" for a in held)
    return "\n".join([*head, body.getvalue(), ""])


def _transactions(items: Iterable[Item]) -> Iterable[list[Item]]:
    """Each with its main entry first."""
    whole = defaultdict(list)
    for item in items:
        whole[item.get("transaction_id", item["id"])].append(item)
    return (sorted(parts, key=lambda part: "role" in part) for parts in whole.values())


def _account_names(held: list[Item]) -> dict[int, str]:
    names: dict[str, int] = {}
    for account in held:
        root = "Liabilities" if account["type"] == "card" else "Assets"
        name = f"{root}:{account['type'].title()}:{_part(account.get('name') or account['person'])}"
        while name in names:
            name += f"-{account['currency']}"
        names[name] = account["id"]
    return {account_id: name for name, account_id in names.items()}


def _part(name: str) -> str:
    """Each part of a name must begin with a capital or a digit, and Arabic has no capitals."""
    part = "-".join(re.findall(r"[^\W_]+", name))
    return part[0].upper() + part[1:] if re.match("[A-Za-z0-9]", part) else f"X-{part}".rstrip("-")


def _leaves_the_book(item: Item) -> bool:
    return any(posting["account_id"] is None for posting in item["postings"])


def _outside(item: Item) -> str:
    if root := _CATEGORY_ROOTS.get(item["kind"]):
        return f"{root}:{_part(item['category'] or 'other')}"
    return _OUTSIDE.get(item["kind"], "Equity:Outside")


def _lines(parts: list[Item], names: Mapping[int, str]) -> Iterator[str]:
    main = parts[0]
    payee = [_quoted(main["payee"])] if "payee" in main else []
    tags = [f"#{tag}" for tag in main["tags"] if _TAG.fullmatch(tag)]
    yield " ".join([f"\n{main['date']} *", *payee, _quoted(main["note"]), *tags])
    if len(tags) < len(main["tags"]):
        yield f"  labels: {_quoted(' '.join(main['tags']))}"
    if "foreign_amount" in main:
        yield f"  abroad: {main['foreign_amount']} {main['foreign_currency']}"
    for part in parts:
        for posting in part["postings"]:
            yield f"  {names.get(posting['account_id']) or _outside(part)}  {posting['amount']} {posting['currency']}"


def _quoted(text: str) -> str:
    escaped = " ".join(text.split()).replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}"'
