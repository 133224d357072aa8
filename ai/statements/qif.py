"""QIF, as a table. It spells dates and amounts as loosely as a CSV file does, so the same judgement reads them."""

import re
from collections.abc import Iterator

from ai.statements.cells import Line
from ai.statements.files import filled
from ai.statements.headers import Table
from storage.records import AccountType

_START = re.compile(r"\s*!(?:Type:|Account|Option:)", re.IGNORECASE)
_TYPES: dict[str, AccountType] = {"bank": "bank", "ccard": "card", "cash": "cash", "oth a": "bank", "oth l": "card"}
_HEADERS = ["date", "amount", "payee", "memo", "category", "account"]


def is_qif(text: str) -> bool:
    return bool(_START.match(text, 0, 1000))


def qif_table(text: str) -> Table:
    kinds: dict[str, AccountType] = {}
    body = filled(_transactions(text, kinds))
    return Table([], _HEADERS, body, kinds=kinds)


def _transactions(text: str, kinds: dict[str, AccountType]) -> Iterator[Line]:
    section, account, start = "", "", 0
    fields: dict[str, str] = {}
    for number, line in enumerate([*text.splitlines(), "^"], 1):
        code, value = line.strip()[:1], line.strip()[1:].strip()
        if code == "!":
            section = value.lower().removeprefix("type:").strip()
        elif code and code != "^":
            start = start if fields else number
            fields.setdefault(code, value)
        elif code and fields:
            if section == "account":
                account = fields.get("N", "")
            elif section in _TYPES:
                kinds[account] = _TYPES[section]
                day = fields.get("D", "").replace("' ", "/0").replace("'", "/")  # 2/14' 6
                amount = fields.get("T") or fields.get("U", "")
                signed = f"+{amount}" if amount[:1].isdigit() else amount
                yield Line(start, [day, signed, *(fields.get(code, "") for code in "PML"), account])
            fields = {}
