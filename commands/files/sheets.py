"""An export's transactions as a table for spreadsheets."""

import csv
import io
import re
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, get_args

from xlsxwriter import Workbook

from commands.turn.voice import Voice
from storage.export import Item
from storage.money import decimals
from storage.records import ACCOUNT_TYPES, EXPENSE_CATEGORIES, INCOME_CATEGORIES, EntryKind

# With their widths.
COLUMNS = {
    "date": 12, "kind": 14, "amount": 14, "currency": 9, "category": 16, "account": 18, "to_account": 18, "note": 40,
    "direction": 10, "received": 14, "received_currency": 16, "account_type": 14, "to_account_type": 16, "payee": 18,
    "tags": 18,
}  # fmt: skip
_TYPES = {kind: f"account.type.{kind}" for kind in ACCOUNT_TYPES} | {"debt": "sheet.debt", "gold": "sheet.gold"}
# A workbook is for people, so it shows these codes by the catalog's words.
WORDED = {
    "kind": {kind: f"sheet.kind.{kind}" for kind in get_args(EntryKind)},
    "category": {category: f"category.{category}" for category in (*EXPENSE_CATEGORIES, *INCOME_CATEGORIES)},
    "direction": {way: f"sheet.{way}" for way in ("in", "out")},
    "account_type": _TYPES,
    "to_account_type": _TYPES,
    "header": {column: f"sheet.column.{column}" for column in COLUMNS},
}
_CURRENCY_OF = {"amount": "currency", "received": "received_currency"}
_SIDES = {"account": "to_account", "account_type": "to_account_type"}
_OTHER_SIDE = _SIDES | {second: first for first, second in _SIDES.items()}
_FIRST_EXCEL_DAY = "1900-03-01"
FORMULA = re.compile(r"'*(\s*[-=+@＝＋－＠]|[\t\r])")


def write_csv(data: Item) -> bytes:
    """With the byte order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for transaction in map(_flat, data["transactions"]):
        cells = (transaction.get(column) or "" for column in COLUMNS)
        writer.writerow(f"'{cell}" if FORMULA.match(cell) else cell for cell in cells)
    return text.getvalue().encode("utf-8-sig")


def write_xlsx(data: Item, say: Voice) -> bytes:
    content = io.BytesIO()
    with Workbook(content, {"constant_memory": True}) as book:
        sheet = book.add_worksheet(say("restore.list.transactions"))
        style = cache(lambda pattern: book.add_format({"num_format": pattern}))
        _lay_out(sheet, len(data["transactions"]), say, book.add_format({"bold": True}))
        words = {column: {code: say(key) for code, key in keys.items()} for column, keys in WORDED.items()}
        for row, transaction in enumerate(map(_from_the_users_side, map(_flat, data["transactions"])), 1):
            for place, column in enumerate(COLUMNS):
                value = transaction.get(column, "")
                if column == "date" and value >= _FIRST_EXCEL_DAY:
                    sheet.write_datetime(row, place, date.fromisoformat(value), style("yyyy-mm-dd"))
                elif value and column in _CURRENCY_OF:
                    sheet.write_number(row, place, Decimal(value), style(_pattern(transaction[_CURRENCY_OF[column]])))
                elif value:
                    sheet.write_string(row, place, words.get(column, {}).get(value, value))
    return content.getvalue()


def _flat(transaction: Item) -> Item:
    return transaction | {"tags": " ".join(transaction["tags"])}


def _from_the_users_side(transaction: Item) -> Item:
    """What a person lent or repaid came into the user's account, which is named first."""
    has_come_in = transaction["account_type"] == "debt" and transaction["to_account"]
    return turned_round(transaction) if has_come_in else transaction


def turned_round(transaction: Item) -> Item:
    """The same movement, as its other account sees it."""
    turned = {_OTHER_SIDE.get(column, column): value for column, value in transaction.items()}
    return turned | {"direction": "out" if transaction["direction"] == "in" else "in"}


def _pattern(currency: str) -> str:
    return f"#,##0.{'0' * decimals(currency)}".rstrip(".")


def _lay_out(sheet: Any, rows: int, say: Voice, heading: Any) -> None:
    if say.language == "ar":
        sheet.right_to_left()
    for place, (column, width) in enumerate(COLUMNS.items()):
        sheet.set_column(place, place, width)
        sheet.write_string(0, place, say(WORDED["header"][column]), heading)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, rows, len(COLUMNS) - 1)
