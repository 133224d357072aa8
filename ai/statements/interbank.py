"""The statements that banks send one another, MT940 and CAMT, as a table of what is exact already."""

import re
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from ai.statements.cells import Cell, Line, joined
from ai.statements.files import MAX_ROWS
from ai.statements.headers import Table
from ai.statements.outcomes import StatementError

_MT940 = re.compile(r"^:25:.*?^:6[01]", re.DOTALL | re.MULTILINE)
_HEADERS = ["date", "description", "debit", "credit", "currency", "reference", "status", "balance"]
_OPENING, _CLOSING = "opening balance", "closing balance"
_MT940_WORDS = ("applicant_name", "purpose", "transaction_details", "extra_details")

Rows = list[list[Cell]]


def is_mt940(text: str) -> bool:
    return bool(_MT940.search(text[:3000].replace("\r", "\n")))


def is_camt(text: str) -> bool:
    return text[:100].lstrip().startswith("<") and "camt.05" in text[:3000]


def mt940_tables(text: str) -> dict[str, Table]:
    import mt940

    if text.count(":61:") > MAX_ROWS:
        raise StatementError("too_many_rows", MAX_ROWS)
    try:
        statements = mt940.parse_statements("\n".join(text.splitlines()).encode(), encoding="utf-8")
    except (RuntimeError, ValueError, ArithmeticError) as error:
        raise StatementError("unreadable") from error
    accounts: dict[str, Rows] = {}
    for statement in statements:
        accounts.setdefault(statement.data.get("account_identification") or "", []).extend(_mt940_rows(statement))
    return _tables(accounts)


def _mt940_rows(statement: Any) -> Iterator[list[Cell]]:
    opening, closing = (
        statement.data.get(f"final_{end}_balance") or statement.data.get(f"intermediate_{end}_balance")
        for end in ("opening", "closing")
    )
    if opening and not closing:
        raise StatementError("cut_short")
    yield from [_balance(_OPENING, opening.amount.amount)] if opening else []
    for fields in (transaction.data for transaction in statement):
        # A reversed credit is money out.
        amount = abs(fields["amount"].amount) * (-1 if fields["status"].upper() in ("D", "RC") else 1)
        words = joined((fields.get(name) or "").replace("\n", " ") for name in _MT940_WORDS)
        day = fields.get("entry_date") or fields["date"]
        yield _row(date(day.year, day.month, day.day), words, amount, fields["amount"].currency or "", "")
    yield from [_balance(_CLOSING, closing.amount.amount)] if closing else []


def camt_tables(text: str) -> dict[str, Table]:
    if text.count("Ntry>") > 2 * MAX_ROWS:
        raise StatementError("too_many_rows", MAX_ROWS)
    accounts: dict[str, Rows] = {}
    try:
        for statement in fromstring(text.lstrip()).iterfind(".//{*}Acct/.."):
            number = _text(statement, "Acct/Id/IBAN") or _text(statement, "Acct/Id/Othr/Id")
            accounts.setdefault(number, []).extend(_camt_rows(statement))
    except (ParseError, ArithmeticError) as error:
        raise StatementError("unreadable") from error
    return _tables(accounts)


def _camt_rows(statement: Element) -> Iterator[list[Cell]]:
    balances = {_text(one, "Tp/CdOrPrtry/Cd"): _signed(one) for one in statement.iterfind("{*}Bal")}
    yield from [_balance(_OPENING, balances[code]) for code in ("OPBD", "PRCD") if code in balances][:1]
    for entry in statement.iterfind("{*}Ntry"):
        amount = _signed(entry)
        party = _text(entry, f"NtryDtls/TxDtls/RltdPties/{'Cdtr' if amount < 0 else 'Dbtr'}//Nm")
        words = joined([party, _text(entry, "NtryDtls/TxDtls/RmtInf/Ustrd")]) or _text(entry, "AddtlNtryInf")
        day = (_text(entry, "BookgDt") or _text(entry, "ValDt"))[:10]
        currency = next(entry.iterfind("{*}Amt")).get("Ccy", "")
        is_pending = _text(entry, "Sts") in ("PDNG", "INFO", "FUTR")
        yield _row(day, words, amount, currency, _text(entry, "AcctSvcrRef"), "pending" if is_pending else "")
    yield from [_balance(_CLOSING, balances["CLBD"])] if "CLBD" in balances else []


def _text(element: Element, path: str) -> str:
    found = element.iterfind(re.sub(r"\w+", r"{*}\g<0>", path))
    return joined(text for one in found for text in one.itertext())


def _signed(element: Element) -> Decimal:
    return Decimal(_text(element, "Amt")) * (-1 if _text(element, "CdtDbtInd") == "DBIT" else 1)


def _row(day: Cell, words: str, amount: Decimal, currency: str, reference: str, status: str = "") -> list[Cell]:
    sides: list[Cell] = [-amount, ""] if amount < 0 else ["", amount]
    return [day, words, *sides, currency, reference, status, ""]


def _balance(label: str, amount: Decimal) -> list[Cell]:
    return ["", label, "", "", "", "", "", amount]


def _tables(accounts: dict[str, Rows]) -> dict[str, Table]:
    """By the last digits of each account that has rows."""
    numbered = {re.sub(r"\D", "", name) or name: rows for name, rows in accounts.items()}
    return {
        number[-4:] if len({other[-4:] for other in numbered}) == len(numbered) else number: Table(
            [Line(0, [f"account {number}"])], _HEADERS, [Line(*row) for row in enumerate(rows, 1)], kinds={"": "bank"}
        )
        for number, rows in numbered.items()
        if any(row[0] for row in rows)
    }
