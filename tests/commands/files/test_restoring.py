import pytest

from ai.intents.accounts import RenameAccount
from ai.intents.debts import SplitBill
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, RenameCategory
from ai.intents.memory import PinNote
from commands.files import exporting
from locales import LANGUAGES
from locales.catalog import template
from storage.export import LISTS, own_columns
from storage.restore.format import ExportFile
from tests.chat import Chat, on_both_databases
from tests.commands.files.books import as_json, books_of, keep_books_of_every_kind, open_account, spend

PROMISED = {
    "accounts": ("name", "type", "currency", "balance"),
    "transactions": ("kind", "amount", "currency", "date", "category", "account", "to_account", "note"),
    "debts": ("person", "currency", "balance"),
    "budgets": ("category", "amount"),
    "facts": ("text",),
    "messages": ("role", "text", "at"),
}
LUNCH = {"kind": "expense", "amount": "60", "currency": "EGP", "date": "2026-01-05", "account": "Drawer"}
DRAWER = {"name": "Drawer", "type": "cash", "currency": "EGP", "balance": "440.00"}


@pytest.fixture
def newcomer(assistant, chat):
    other = Chat(assistant)
    other.wait(days=1)
    return other


def promised(data, *keys):
    return {key: [{name: item[name] for name in PROMISED[key]} for item in data[key]] for key in keys or PROMISED}


@pytest.mark.parametrize("table", LISTS, ids=lambda table: table.name)
def test_every_column_of_every_undoable_table_can_be_restored(table):
    (item,) = ExportFile.model_fields[table.name].annotation.__args__
    assert set(item.model_fields) == set(own_columns(table))
    assert all(template(language, f"restore.list.{table.name}") for language in LANGUAGES)


@on_both_databases
async def test_an_export_restores_everything_once_and_is_undone_as_one(chat, newcomer):
    await keep_books_of_every_kind(chat)
    data, empty = await chat.export(), await books_of(newcomer)
    assert [key for key, value in data.items() if not value] == ["holdings", "instalments", "invoices"]

    await newcomer.upload("daftar.json", as_json(**data))
    assert "nothing new" in await newcomer.upload("daftar.json", as_json(**data))
    assert await books_of(newcomer) == await books_of(chat)
    restored = await newcomer.export()
    assert promised(restored, "messages")["messages"][: len(data["messages"])] == promised(data)["messages"]
    assert restored["schedules"][0]["account_id"] == restored["accounts"][1]["id"]
    assert "قهوة مع سارة" in await newcomer.say("/search سارة")

    await newcomer.say("/undo")
    assert await books_of(newcomer) == empty
    assert data["messages"][0]["at"] not in [message["at"] for message in (await newcomer.export())["messages"]]


async def test_only_the_promised_keys_restore_the_balances_as_stated(chat, newcomer):
    await keep_books_of_every_kind(chat)
    data = promised(await chat.export())
    await newcomer.upload("daftar.json", as_json(**data))
    after = promised(await newcomer.export(), "accounts", "debts", "budgets", "facts")
    assert all(item in after[key] for key in after for item in data[key])
    assert "nothing new" in await newcomer.upload("daftar.json", as_json(**data))


@pytest.mark.parametrize(
    ("lists", "balance"),
    [
        ({"accounts": [DRAWER]}, "440.00"),
        ({"accounts": [DRAWER], "transactions": [LUNCH, LUNCH]}, "440.00"),
        ({"transactions": [LUNCH, LUNCH]}, "-120.00"),
    ],
)
async def test_some_of_the_lists_are_enough_and_later_entries_are_kept(chat, lists, balance):
    await chat.upload("a.json", b"\xef\xbb\xbf" + as_json(**lists))
    assert await chat.balances() == {"Drawer": balance}
    await spend(chat, 5, "tea")
    assert "nothing new" in await chat.upload("a.json", as_json(**lists))


async def test_a_category_that_a_file_uses_without_listing_it_is_added_once(chat):
    bought = [LUNCH | {"category": name} for name in ("Pets", "Pets", "Food")]
    await chat.upload("a.json", as_json(transactions=bought, budgets=[{"category": "Garden", "amount": "90"}]))
    assert [category["name"] for category in (await chat.export())["categories"]] == ["Garden", "Pets"]
    assert "Pets" in await chat.say("/categories")
    assert "expense 60.00 EGP food" in await chat.entries()

    await chat.do(RenameCategory(category="Pets", name="Cats"))
    assert "nothing new" in await chat.upload("a.json", as_json(transactions=bought))


async def test_a_stated_balance_with_no_history_replaces_the_accounts_own(chat):
    await open_account(chat, "Drawer", "cash", 100)
    await chat.upload("a.json", as_json(accounts=[DRAWER]))
    assert await chat.balances() == {"Drawer": "440.00"}


async def test_ones_own_older_export_doubles_nothing_that_was_changed_since(chat):
    await spend(chat, 20, "tea")
    older = await chat.export()
    await chat.do(CorrectEntry(amount=25))
    await chat.do(RenameAccount(name="Pocket"))
    assert "nothing new" in await chat.upload("a.json", as_json(**older))


async def test_ids_in_a_file_never_reach_another_users_rows(chat, newcomer):
    await keep_books_of_every_kind(chat)
    data, before = await chat.export(), await books_of(chat)
    await newcomer.upload("a.json", as_json(**{key: data[key] for key in ("matches", "savings", "schedules")}))
    taken = await newcomer.export()
    assert (taken["matches"], taken["savings"]) == ([], [])
    assert {schedule["account_id"] for schedule in taken["schedules"]} == {None}
    assert await books_of(chat) == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{\n"accounts": [', "damaged or cut short at line 2"),
        ('{"facts": [{"text": "قهوة"}]}'.encode("cp1256"), "UTF-8"),
        (b'{"name": "left-pad"}', "isn't one of my exports"),
        (b"[1, 2]", "isn't one of my exports"),
        (as_json(version=3, accounts=[{"title": "x"}]), "newer"),
        (as_json(transactions=[LUNCH, LUNCH | {"amount": "-4"}]), "“-4” is not valid at transactions › 2 › amount"),
        (as_json(transactions=[LUNCH | {"amount": "1.005"}]), "“1.005” is not valid"),
        (as_json(transactions=[LUNCH | {"amount": "NaN"}]), "amount"),
        (as_json(transactions=[LUNCH | {"currency": "ZZZ"}]), "ZZZ"),
        (as_json(transactions=[LUNCH | {"note": "a\0b"}]), "note"),
        (as_json(accounts=[{"name": "x"}]), "accounts › 1 › currency is missing"),
        (as_json(accounts=[DRAWER], settings={"timezone": "../x"}), "timezone"),
        (as_json(accounts=[DRAWER], budgets=[{"amount": "1.005"}]), "budgets"),
        (as_json(accounts=[DRAWER] * 1001), "too many"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_faulty_file_is_refused_whole_with_its_cause(chat, content, cause):
    assert cause in await chat.upload("a.json", content)
    assert await chat.balances() == {}


async def test_an_export_too_large_to_send_comes_zipped_and_restores_so(chat, newcomer, monkeypatch):
    await spend(chat, 20, "tea")
    with monkeypatch.context() as patch:
        patch.setattr(exporting, "_LARGEST_SENT", 100)
        await chat.say("/export json")
    file = chat.answers[-1].file
    assert file.name.endswith(".json.zip")
    await newcomer.upload(file.name, file.content)
    assert await newcomer.entries() == await chat.entries()


async def test_an_export_that_an_editor_saved_as_utf_16_restores(chat):
    await chat.upload("a.json", as_json(accounts=[DRAWER]).decode().encode("utf-16"))
    assert await chat.balances() == {"Drawer": "440.00"}


async def test_a_conversations_note_and_a_balance_past_one_amounts_limit_are_restored(chat, newcomer):
    for _ in range(2):
        await spend(chat, 10**12, "yacht")
    await chat.do(PinNote(text="about the boat"))
    await newcomer.upload("a.json", as_json(**await chat.export()))
    restored = await newcomer.export()
    assert restored["accounts"][0]["balance"] == "-2000000000000.00"
    assert restored["messages"][0]["session_note"] == "about the boat"


async def test_a_currency_typed_into_a_sheet_may_be_in_small_letters(chat, assistant):
    await chat.tell("taxi 20", "/export csv")
    other = Chat(assistant)
    await other.upload("daftar.csv", chat.answers[-1].file.content.replace(b"EGP", b"egp"))
    assert await other.entries() == ["expense 20.00 EGP transport"]


@pytest.mark.parametrize("form", ["json", "csv"])
async def test_an_export_from_before_a_split_and_some_renames_doubles_nothing(chat, form):
    await chat.tell("add a category Pets", "pets budget 300", "50 pets", "dinner 900", f"/export {form}")
    older = chat.answers[-1].file
    await chat.do(DeleteEntry())
    await chat.do(SplitBill(amount=900, people=("Ali",), note="dinner"))
    await chat.do(RenameCategory(category="Pets", name="Cats"))
    await chat.do(RenameAccount(name="Pocket"))
    assert "nothing new" in await chat.upload(older.name, older.content)


async def test_an_export_brings_back_what_was_deleted_but_not_what_was_replaced(chat):
    await chat.tell("tea 5", "lunch 100")
    older = await chat.export()
    await chat.say("lent Omar 100", edit=1)
    await chat.do(DeleteEntry(target=EntryRef(id=1)))
    await chat.upload("a.json", as_json(**older))
    assert await chat.entries() == ["loan 100.00 EGP", "expense 5.00 EGP food"]
