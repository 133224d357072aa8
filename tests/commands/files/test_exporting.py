import csv
import io
import zipfile
from collections import Counter
from datetime import date
from decimal import Decimal

import pytest
from beancount import loader
from python_calamine import CalamineWorkbook
from sqlalchemy import update

from storage import export
from storage.schema.books import entries
from tests.chat import Chat, on_both_databases
from tests.commands.files.books import books_of, keep_books_of_every_kind, open_account, spend


def first_sheet(content):
    return (
        CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )


async def exported(chat, form):
    await chat.say(f"/export {form}")
    return chat.answers[-1].file.content


async def test_with_no_format_it_offers_them(chat):
    await chat.say("/export")
    assert "?" not in await chat.press("Excel")
    assert chat.answers[-1].file.name == "daftar-2026-03-11.xlsx"


@on_both_databases
async def test_an_export_is_of_one_moment(chat, database, monkeypatch):
    await spend(chat, 20, "tea")
    read_accounts = export.read_accounts

    async def writing_meanwhile(*arguments):
        found = await read_accounts(*arguments)
        async with database.write() as connection:
            await connection.execute(update(entries).values(amount=2500))
        return found

    monkeypatch.setattr(export, "read_accounts", writing_meanwhile)
    data = await chat.export()
    assert (data["accounts"][0]["balance"], data["transactions"][0]["amount"]) == ("-20.00", "20.00")


async def test_every_format_holds_books_of_every_kind_and_comes_back_without_doubling(chat, assistant):
    await keep_books_of_every_kind(chat)
    data, books = await chat.export(), await books_of(chat)
    sums = Counter()
    for posting in (posting for entry in data["transactions"] for posting in entry["postings"]):
        sums[posting["account_id"]] += Decimal(posting["amount"])
    assert all(sums[one["id"]] == Decimal(one["balance"]) for one in data["accounts"] + data["debts"])

    await chat.say("/language ar")
    for form in ("csv", "xlsx"):
        content, newcomer = await exported(chat, form), Chat(assistant)
        assert "لا جديد" in await chat.upload(form, content)
        await newcomer.upload(form, content)
        assert await newcomer.entries() == await chat.entries()
        assert (await newcomer.balances()).items() >= (await chat.balances()).items()
        assert (await books_of(newcomer))["debts"][0] == books["debts"][0]

    for name in ("💰", "💵", "élan", "Visa!", "٢٠٢٦"):
        await open_account(chat, name, "card", 1)
    journal, errors, _ = loader.load_string((await exported(chat, "beancount")).decode())
    assert errors == []
    assert '=HYPERLINK("x\\")' in [getattr(entry, "narration", "") for entry in journal]


@pytest.mark.parametrize("note", ["=1+1", "+20", "-2", "@cmd", " =x", "\tx"])
async def test_no_note_runs_as_a_formula(chat, note):
    await spend(chat, 20, note)
    content = await exported(chat, "csv")
    assert content.startswith(b"\xef\xbb\xbf")
    assert next(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))["note"] == f"'{note}"
    assert b"<f>" not in zipfile.ZipFile(io.BytesIO(await exported(chat, "xlsx"))).read("xl/worksheets/sheet1.xml")


async def test_a_workbook_has_real_dates_and_numbers_in_the_users_language(chat):
    await spend(chat, "45.5", "قهوة", "transport")
    content = await exported(chat, "xlsx")
    header, row = first_sheet(content)
    assert header[:3] == ["التاريخ", "النوع", "المبلغ"]
    assert row[:4] == [date(2026, 3, 11), "مصروف", 45.5, "EGP"]
    assert b'rightToLeft="1"' in zipfile.ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml")


async def test_a_csv_that_a_spreadsheet_saved_again_comes_back(chat, assistant):
    await spend(chat, "45.5", "tea", day="2026-02-20")
    text = (await exported(chat, "csv")).decode().replace(",", ";").replace("45.50", "45,5")
    newcomer = Chat(assistant)
    await newcomer.upload("a.csv", text.replace("2026-02-20", "2/20/2026").encode())
    assert [(one["date"], one["amount"]) for one in (await newcomer.export())["transactions"]] == [
        ("2026-02-20", "45.50")
    ]


async def test_a_note_that_looks_like_a_workbooks_markup_stays_text(chat):
    await spend(chat, 20, "<r><t>a</r>")
    rows = first_sheet(await exported(chat, "xlsx"))
    assert "<r><t>a</r>" in rows[1]


async def test_a_workbook_shows_a_borrowing_as_coming_in_and_takes_it_back_so(chat, assistant):
    await chat.say("borrowed 200 from mum")
    content, newcomer = await exported(chat, "xlsx"), Chat(assistant)
    row = dict(zip(*first_sheet(content), strict=True))
    assert (row["Account"], row["Direction"]) == ("Cash", "In")
    await newcomer.upload("a.xlsx", content)
    assert await newcomer.balances() == {"Cash": "200.00"}
    assert [debt["balance"] for debt in (await newcomer.export())["debts"]] == ["-200.00"]
