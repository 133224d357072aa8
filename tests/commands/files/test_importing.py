import asyncio
from datetime import UTC, datetime, timedelta
from typing import get_args

import pytest
from sqlalchemy import func, select

from ai.intents.entries import CorrectEntry, RecordEntry, TeachWord
from ai.statements.outcomes import Fault, Question, Refusal
from bot.turn.incoming import Upload
from commands.files import importing
from locales import LANGUAGES
from locales.catalog import template
from storage import staging
from storage.schema.books import entries
from tests.chat import Chat, on_both_databases
from tests.commands.files.books import open_account, spend, statement, zipped

FARE = "2026-02-16,METRO TICKET,-10"


async def stored_rows(database):
    async with database.read() as connection:
        return await connection.scalar(select(func.count()).select_from(entries))


async def test_editing_the_caption_of_a_statement_does_not_take_it_in_twice(chat):
    await open_account(chat, "Drawer", "cash")
    await open_account(chat, "CIB")
    await chat.upload("feb.csv", statement(FARE))
    assert "send it again" in await chat.say("CIB", edit=-1, upload=chat.sent[-1].upload)
    assert await chat.entries() == ["expense 10.00 EGP transport"]


@on_both_databases
async def test_a_statement_is_categorised_summed_and_undone_as_one(chat):
    await open_account(chat, "CIB", balance=1000)
    await chat.do(TeachWord(word="zamzam", category="gifts"))
    rows = ["2026-02-14,CAREEM8841207,-62.5", "2026-02-15,ZAMZAM 17,-20", "2026-02-25,PAYROLL FEB,9000"]
    reply = await chat.upload("feb.csv", statement(*rows, "2026-02-26,REFUND IKEA,15"))

    assert "4 entries into CIB" in reply
    assert "Spending (2): 82.50 EGP" in reply
    assert await chat.entries() == [
        "expense 62.50 EGP transport",
        "expense 20.00 EGP gifts",
        "income 9000.00 EGP salary",
        "refund 15.00 EGP shopping",
    ]
    assert await chat.balances() == {"CIB": "9932.50"}

    await chat.press("Undo", under=-3)
    assert await chat.entries() == []
    assert await chat.balances() == {"CIB": "1000.00"}
    assert "3 entries" in await chat.upload("feb.csv", statement(*rows))


async def test_an_overlap_adds_only_what_is_new_and_equal_fares_stay_apart(chat):
    await chat.upload("a.csv", statement(FARE, FARE))
    assert "Already imported: 2" in await chat.upload("b.csv", statement(FARE, FARE, FARE, "2026-02-16,KIOSK,-10"))
    assert "nothing new" in await chat.upload("c.csv", statement(FARE))
    assert chat.answers[-1].buttons == []
    assert len(await chat.entries()) == 4


async def test_a_row_is_known_after_a_correction_and_in_the_banks_other_wording(chat):
    await chat.upload("a.csv", statement(FARE, "2026-02-17,SEOUDI,-90"))
    await chat.do(CorrectEntry(amount=95))
    assert "nothing new" in await chat.upload("b.csv", statement("2026-02-17,SEOUDI,-90"))
    assert "nothing new" in await chat.upload("c.csv", statement("2026-02-16,POS METRO TICKET 5521,-10"))


@on_both_databases
async def test_a_typed_entry_stands_for_one_row_in_every_later_import(chat):
    await open_account(chat, "CIB")
    await spend(chat, 85, "taxi home", "transport", "2026-02-14")
    assert "already had: 1" in await chat.upload("a.csv", statement("2026-02-16,UBER TRIP,-85"))
    assert "1 entry" in await chat.upload("b.csv", statement("2026-02-15,UBER TRIP,-85"))
    assert "nothing new" in await chat.upload("a.csv", statement("2026-02-16,UBER TRIP,-85"))
    assert [entry["note"] for entry in (await chat.export())["transactions"]] == ["taxi home", "UBER TRIP"]


@pytest.mark.parametrize("row", ["2026-02-14,PHARMACY,-85", "2026-02-20,UBER,-85", "2026-02-14,UBER,+85"])
async def test_a_row_of_another_thing_day_or_direction_is_not_the_typed_entry(chat, row):
    await spend(chat, 85, "taxi", "transport", "2026-02-14")
    await chat.upload("a.csv", statement(row))
    assert len(await chat.entries()) == 2


async def test_a_repayment_on_the_banks_and_the_cards_statements_is_one_transfer(chat):
    await open_account(chat, "CIB", balance=5000)
    await open_account(chat, "Gold", "card", -900)
    rows = ["2026-02-14,CREDIT CARD PAYMENT,-900", "2026-02-15,سحب نقدي,-300", "2026-02-15,ATM WITHDRAWAL FEE,-5"]
    await chat.upload("bank.csv", statement(*rows))
    await chat.upload("card.csv", statement("2026-02-15,PAYMENT - THANK YOU,900", "2026-02-18,ZARA,-40"), "Gold")
    assert await chat.balances() == {"CIB": "3795.00", "Gold": "-40.00", "Cash": "300.00"}
    assert [entry.split()[0] for entry in await chat.entries()] == ["transfer", "transfer", "expense", "expense"]


@pytest.mark.parametrize(
    ("caption", "title", "account"),
    [
        ("this is my QNB bank statement", "", "QNB Savings"),
        ("كشف حساب الأهلي", "", "البنك الأهلي"),
        ("my wallet", "", "Wallet"),
        ("", "Account number: XXXX7730\n", "QNB Savings"),
    ],
)
async def test_the_account_is_the_captions_else_the_numbers(chat, caption, title, account):
    await open_account(chat, None)
    await open_account(chat, "QNB Savings", digits="7730")
    await open_account(chat, "البنك الأهلي")
    await chat.upload("a.csv", title.encode() + statement(FARE), caption)
    assert [entry["account"] for entry in (await chat.export())["transactions"]] == [account]


async def test_a_file_that_names_no_currency_is_in_that_of_the_named_account(chat):
    await open_account(chat, "Wise", currency="EUR")
    await chat.upload("a.csv", statement(FARE), "Wise")
    assert await chat.entries() == ["expense 10.00 EUR transport"]


@pytest.mark.parametrize("answer", ["2", "month first", "the second one", None])
async def test_an_unclear_file_gets_a_question_and_nothing_is_saved_before(chat, database, answer):
    await chat.say("/currency USD")
    assert "2. Month first" in await chat.upload("a.csv", statement("01/02/2026,DELI,-4"))
    assert await stored_rows(database) == 0
    assert "?" not in await (chat.say(answer) if answer else chat.press("Month first"))
    assert [entry["date"] for entry in (await chat.export())["transactions"]] == ["2026-01-02"]


async def test_each_skipped_row_is_named_in_the_reply_or_in_a_file(chat):
    reply = await chat.upload("a.csv", statement(FARE, FARE, "2026-02-31,TEA,-3", "2026-02-17,TEA,-3x3"), "كشف")
    assert "السطر 4، تاريخ غير صحيح: 2026-02-31" in reply
    assert "السطر 5، مبلغ غير صحيح" in reply

    await chat.upload("b.csv", statement(*[FARE] * 90, *["2026-02-17,TEA,"] * 30))
    assert len(chat.answers[-1].file.content.splitlines()) == 30


async def test_a_note_keeps_no_control_characters(chat):
    await chat.upload("a.csv", statement("2026-02-14,\x1b[32mMETRO\x1b[0m\x07,-10"))
    assert [entry["note"] for entry in (await chat.export())["transactions"]] == ["METRO"]


async def test_a_running_balance_that_is_off_warns_and_still_imports(chat):
    rows = "2026-02-14,A,-10,90\n2026-02-15,B,-10,80\n2026-02-16,C,-10,55"
    assert "Line 4: the balance says 55 EGP" in await chat.upload(
        "a.csv", f"Date,Details,Amount,Balance\n{rows}".encode()
    )
    assert len(await chat.entries()) == 3


WITH_BALANCE = b"Date,Details,Amount,Balance\n2026-02-14,A,-10,990\n2026-02-15,B,-40,950"


async def test_a_closing_balance_that_differs_is_offered_and_counts_later_entries(chat):
    await open_account(chat, "CIB", balance=900)
    await spend(chat, 30, "tea")
    assert "closes at 950 EGP" in await chat.upload("a.csv", WITH_BALANCE)
    assert await chat.balances() == {"CIB": "820.00"}
    await chat.press("Set it to 920 EGP", under=-2)
    assert await chat.balances() == {"CIB": "920.00"}


async def test_a_closing_balance_that_agrees_needs_no_remark(chat):
    await open_account(chat, "CIB", balance=1000)
    assert "closes" not in await chat.upload("a.csv", WITH_BALANCE)


async def test_a_zipped_statement_is_read(chat):
    assert "1 entry" in await chat.upload("a.zip", zipped({"feb.csv": statement(FARE)}))


async def test_a_file_past_the_limit_is_refused_before_it_is_fetched(chat):
    assert "20 MB" in await chat.say("", upload=Upload(kind="document", id="unfetchable", size=21 * 2**20))


async def test_what_cannot_be_read_is_refused_with_its_cause(chat):
    two_files = zipped({"jan.csv": "x", "feb.csv": "x"})
    causes = {b"%PDF-1.7": "PDF", b"": "no transactions", two_files: "archive", b"PK\x03\x04x": "damaged"}
    for content, cause in causes.items():
        assert cause in await chat.upload("a", content)


async def test_amounts_that_no_sum_could_hold_are_refused(chat, database):
    await chat.say("/currency KWD")
    assert "add up to more" in await chat.upload("a.csv", statement(*["2026-02-14,X,-999999999999"] * 1200))
    assert await stored_rows(database) == 0


def test_every_code_of_the_reader_has_words():
    keys = [f"import.fault.{code}" for code in get_args(Fault)] + [f"import.ask.{code}" for code in get_args(Question)]
    keys += [f"file.{code}" for code in get_args(Refusal) if code != "unsupported"]
    assert all(template(language, key) for language in LANGUAGES for key in keys)


async def test_files_are_for_private_chats(assistant):
    member = Chat(assistant, group="family")
    await member.upload("a.csv", statement(FARE))
    await member.say("/export json")
    assert member.answers[0].text == member.answers[1].text
    assert await stored_rows(assistant.database) == 0


class TestAnImportThatIsKilled:
    @pytest.fixture
    async def killed(self, chat, monkeypatch):
        """After its first chunk of rows."""
        monkeypatch.setattr(staging, "CHUNK", 2)
        monkeypatch.setattr(importing, "_PROGRESS_EVERY", 0)
        halfway = asyncio.Event()

        async def hang(address, turn_id, text):
            if "2 of 5" in text:
                halfway.set()
                await asyncio.Event().wait()

        with monkeypatch.context() as patch:
            patch.setattr(chat, "draft", hang)
            await chat.do(RecordEntry(amount=1))
            upload = asyncio.create_task(chat.upload("a.csv", statement(*[FARE] * 5)))
            await halfway.wait()
            await chat.worker.stop(0)
            await upload

    @on_both_databases
    async def test_is_done_once_after_a_restart(self, chat, killed, assistant, database):
        again = Chat(assistant, sender=chat.sender)
        again.files = chat.files
        await again.worker.resume()
        await again.worker.idle()
        assert await again.balances() == {"Cash": "-1.00", "Bank": "-50.00"}
        assert await stored_rows(database) == 6

    async def test_leaves_no_rows_for_long(self, killed, database):
        for hours, rows in ((0, 3), (2, 1)):
            async with database.write() as connection:
                await staging.discard_stale(connection, datetime.now(UTC) + timedelta(hours=hours))
            assert await stored_rows(database) == rows
