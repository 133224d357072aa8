"""OFX and QFX, in SGML or XML. Both write a value straight after its tag, so one pass over the tags reads either."""

import html
import re
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal

from ai.statements.amounts import figure
from ai.statements.cells import joined
from ai.statements.currencies import currencies
from ai.statements.dates import readings
from ai.statements.files import MAX_ROWS
from ai.statements.outcomes import Choices, Option, Row, RowError, Skipped, Statement, StatementError, choose
from ai.statements.values import believable, exact_money, rounded_money

_START = re.compile(r"<OFX[\s>]", re.IGNORECASE)
_END = re.compile(r"</(?:OFX|BANKTRANLIST)>", re.IGNORECASE)
_TAG = re.compile(r"<(/?[\w.]+)[^<>]*>\s*(?:<!\[CDATA\[(.{0,1000}?)\]\]>|([^<]*))", re.DOTALL)
# Only with its semicolon: banks leave the "&" of "B&notes" as it is.
_ENTITY = re.compile(r"&#?\w+;")
_STATEMENTS = ("STMTRS", "CCSTMTRS", "INVSTMTRS")


@dataclass(slots=True)
class _Account:
    is_card: bool = False
    fields: dict[str, str] = field(default_factory=dict)
    transactions: list[tuple[int, dict[str, str]]] = field(default_factory=list)

    @property
    def last_digits(self) -> str:
        return re.sub(r"\D", "", self.fields.get("ACCTID", ""))[-4:]


def is_ofx(text: str) -> bool:
    return text[:5000].lstrip().upper().startswith(("<", "OFXHEADER")) and bool(_START.search(text, 0, 5000))


def read_ofx(text: str, currency: str, today: date, choices: Choices) -> Statement:
    if text.count("<STMTTRN>") > MAX_ROWS:
        raise StatementError("too_many_rows", MAX_ROWS)
    if not _END.search(text):
        raise StatementError("cut_short")
    accounts = [account for account in _accounts(text) if account.transactions]
    if not accounts:
        raise StatementError("empty")
    options = [Option(str(number), account.last_digits) for number, account in enumerate(accounts, 1)]
    account = accounts[int(choose("part", options, choices)) - 1]
    rows, skipped, withdrawn = [], [], []
    currency = (account.fields.get("CURDEF") or currency).upper()
    corrected = {fields["CORRECTFITID"] for _, fields in account.transactions if fields.get("CORRECTFITID")}
    for line, fields in account.transactions:
        is_corrected = fields.get("FITID") in corrected and fields.get("FITID") != fields.get("CORRECTFITID")
        try:
            row = _row(line, fields, currency, today)
            withdrawn += [replace(row, bank_id=fields["CORRECTFITID"])] if fields.get("CORRECTFITID") else []
            rows += [] if is_corrected or fields.get("CORRECTACTION", "").upper() == "DELETE" else [row]
        except RowError as error:
            skipped.append(Skipped(line, error.reason, error.value))
    is_card = account.is_card or account.fields.get("ACCTTYPE") == "CREDITLINE"
    closing = _number(account.fields.get("BALAMT", ""))  # the first is the ledger's, before what is available
    return Statement(
        rows,
        skipped,
        closing=rounded_money(closing, currency)
        if closing is not None and currencies(currency) == [currency]
        else None,
        last_digits=account.last_digits or None,
        account_type="card" if is_card else "bank",
        withdrawn=withdrawn,
    )


def _accounts(text: str) -> list[_Account]:
    accounts = [_Account()]
    fields, line, counted = accounts[0].fields, 1, 0
    for match in _TAG.finditer(text):
        tag = match[1].upper()
        if tag in _STATEMENTS:
            accounts.append(_Account(is_card=tag == "CCSTMTRS"))
        if tag in _STATEMENTS or tag == "/STMTTRN":
            fields = accounts[-1].fields
        elif tag == "STMTTRN":
            line, counted, fields = line + text.count("\n", counted, match.start()), match.start(), {}
            accounts[-1].transactions.append((line, fields))
        elif not tag.startswith("/"):
            fields.setdefault(
                tag, (match[2] or _ENTITY.sub(lambda entity: html.unescape(entity[0]), match[3] or "")).strip()
            )
    return accounts


def _row(line: int, fields: dict[str, str], currency: str, today: date) -> Row:
    posted, written = fields.get("DTPOSTED", ""), fields.get("TRNAMT", "")
    # The day is the bank's own, whatever time zone follows it.
    day = believable(readings(posted[:10] if posted[4:5] == "-" else posted[:8], today).day_first, posted, today)
    if (amount := _number(written)) is None:
        raise RowError("bad_amount", written)
    if "CURRENCY" in fields:
        currency = fields.get("CURSYM") or currency
    if currencies(currency) != [currency.upper()]:
        raise RowError("bad_currency", currency)
    money = exact_money(amount, currency.upper())
    name, memo = joined([fields.get("NAME", "")]), joined([fields.get("MEMO", "")])
    # The name is often the memo, cut short.
    description = memo if name in memo else joined([name, memo])
    return Row(line, day, money, description, fields.get("FITID") or None, fields.get("TRNTYPE", ""))


def _number(written: str) -> Decimal | None:
    """OFX has no thousands marks, so a lone comma is the decimal one."""
    return found.value("," if "," in written else ".") if (found := figure(written)) else None
