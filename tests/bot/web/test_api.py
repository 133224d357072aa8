"""The API reads and changes the same books as the chat, once, and only the caller's own."""

import asyncio
import csv
import io
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode

import pytest
from sqlalchemy import insert

from ai.intents.accounts import CloseAccount, OpenAccount
from ai.intents.debts import RecordDebt
from ai.intents.entries import CorrectEntry, RecordEntry
from ai.intents.instalments import BuyOnInstalments
from ai.intents.plans import SetBudget
from ai.intents.questions import Query, Selection, SetRate
from ai.intents.wealth import OwnGold, SetGoldPrice
from storage.schema.people import members
from tests.bot.serving import Client, code_from, script_of, serving
from tests.chat import Chat, on_both_databases

COFFEE = {"amount": "45", "category": "food", "note": "coffee"}


@pytest.fixture
def chat(assistant):
    return Chat(assistant, at=datetime.now(UTC) - timedelta(seconds=1))


@pytest.fixture
async def api(chat, site):
    chat.wait = lambda **time: None  # the API's today is the clock's
    return await script_of(chat, site)


async def saved(api, **fields):
    return (await api("POST", "entries", COFFEE | fields))["saved"][0]


@on_both_databases
async def test_a_repeated_request_books_once_and_gets_the_same_answer(api, chat):
    once = {"Idempotency-Key": "first"}
    answers = await asyncio.gather(*(api("POST", "entries", COFFEE, **once) for _ in range(4)))
    assert answers == 4 * [await api("POST", "entries", COFFEE, **once)]
    assert await chat.entries() == ["expense 45.00 EGP food"]
    assert (await api("POST", "entries", COFFEE | {"amount": "9"}, **once))["status"] == 409

    path, once = f"entries/{answers[0]['saved'][0]}", {"Idempotency-Key": "second"}
    assert [(await api("DELETE", path, **once))["status"] for _ in range(2)] == [200, 200]
    assert (await api("DELETE", path))["status"] == 404


@on_both_databases
async def test_no_id_of_another_book_is_read_or_changed(api, chat, site):
    theirs = await api("POST", "entries", COFFEE)
    (entry,), before = await api.entries(), await chat.export()
    stranger = await script_of(Chat(chat.assistant), site)
    own, their_account = await saved(stranger, note="tea"), {"account_id": entry["source_id"]}
    for request in [
        ("GET", f"entries/{entry['id']}"),
        ("PATCH", f"entries/{entry['id']}", {"amount": "1"}),
        ("DELETE", f"entries/{entry['id']}"),
        ("POST", f"entries/{entry['id']}/split", {"people": ["Ali"]}),
        ("PATCH", "entries", {"ids": [own, entry["id"]], "note": "mine"}),
        ("POST", "entries/delete", {"ids": [own, entry["id"]]}),
        ("POST", "entries", COFFEE | their_account),
        ("POST", "entries", {"kind": "transfer", "amount": "5", "to_account_id": entry["source_id"]}),
        ("PATCH", f"entries/{own}", their_account),
        ("PATCH", "entries", {"ids": [own, await saved(stranger, note="tea")], **their_account}),
    ]:
        assert (await stranger(*request))["status"] == 404, request
    assert (await stranger("POST", "undo", {"action": theirs["action"]}))["status"] == 422
    assert await stranger.entries(urlencode(their_account)) == []
    assert (await stranger("GET", f"report?by=account&{urlencode(their_account)}"))["rows"] == []
    assert await stranger.notes() == ["tea", "tea"]
    after = await chat.export()
    assert (after["transactions"], after["accounts"]) == (before["transactions"], before["accounts"])


async def test_two_users_may_pick_the_same_request_key(api, chat, site):
    other = await script_of(Chat(chat.assistant), site)
    for client, note in ((api, "coffee"), (other, "tea")):
        await client("POST", "entries", COFFEE | {"note": note}, **{"Idempotency-Key": "1"})
        assert await client.notes() == [note]


async def test_a_key_is_shown_once_kept_nowhere_and_can_be_ended(api, chat, site):
    key = api.headers["Authorization"].removeprefix("Bearer ")
    assert key not in await chat.say("/token")
    await chat.say(f"my key is {key}")
    assert key not in str(await chat.export())
    assert (await api("GET", "book"))["status"] == 200
    newer = await script_of(chat, site)
    assert [(await client("GET", "book"))["status"] for client in (api, newer)] == [401, 200]
    await chat.say("/token off")
    assert (await newer("GET", "book"))["status"] == 401
    assert "daftar_key" not in await (await site.visitor()).say("/token")
    assert "private" in await Chat(chat.assistant, group="family").say("/token")


async def test_a_key_works_only_while_its_owner_may_use_the_bot(settings, database, chat):
    async with database.write() as connection:
        await connection.execute(insert(members), {"sender": "telegram:7", "owner": False})
    async with serving(settings, database, allowed_users="42") as site:
        member, unlisted = [await script_of(Chat(chat.assistant, sender=f"telegram:{n}"), site) for n in (7, 8)]
        assert [(await client("GET", "home"))["status"] for client in (member, unlisted)] == [200, 403]
        await chat.say("/members remove 7")
        assert (await member("GET", "home"))["status"] == 401


async def test_the_chat_beside_the_page_knows_what_was_changed_there(site, chat):
    visitor = await site.visitor()
    await visitor.say(await code_from(chat))
    page = Client(site.http, f"Bearer {visitor.session_id}")
    await visitor.say("spent 45 on coffee")
    await visitor.say("spent 20 on taxi")
    coffee = (await page.entries())[-1]["id"]
    assert (await page("GET", f"entries/{coffee}"))["message"] == "spent 45 on coffee"
    await page("PATCH", f"entries/{coffee}", {"category": "groceries"})
    await visitor.say("make it 50")
    assert await chat.entries() == ["expense 50.00 EGP groceries", "expense 20.00 EGP transport"]
    await visitor.say("/undo")
    await visitor.say("/undo")
    assert await chat.entries() == ["expense 45.00 EGP food", "expense 20.00 EGP transport"]


async def test_a_script_does_not_change_what_the_chat_means_by_it(api, chat):
    await chat.do(RecordEntry(amount=20, category="transport"))
    await saved(api)
    await chat.do(CorrectEntry(amount=25))
    assert await chat.entries() == ["expense 25.00 EGP transport", "expense 45.00 EGP food"]


@on_both_databases
async def test_many_entries_are_changed_or_deleted_as_one_action(api, chat):
    await chat.do(OpenAccount(type="cash", balance=0))
    await chat.do(OpenAccount(type="bank", balance=1000))
    ids, bank = [await saved(api) for _ in range(7)], (await api("GET", "book"))["accounts"][1]["id"]
    done = await api("PATCH", "entries", {"ids": ids, "category": "gifts", "add_tags": ["Eid"], "account_id": bank})
    assert {(e["category"], *e["tags"], e["source_id"]) for e in await api.entries()} == {("gifts", "eid", bank)}
    deleted = await api("POST", "entries/delete", {"ids": ids})
    assert await api.entries() == []
    for action in (deleted, done):
        await api("POST", "undo", {"action": action["action"]})
    assert await chat.entries() == 7 * ["expense 45.00 EGP food"]
    assert await chat.balances() == {"Cash": "-315.00", "Bank": "1000.00"}


async def test_a_transfer_a_loan_and_a_shared_bill_are_changed_by_the_chats_rules(api, chat):
    for name in ("First", "bank", "Third"):
        await chat.do(OpenAccount(type="bank", name=name, balance=1000))
    first, second, third = (account["id"] for account in (await api("GET", "book"))["accounts"])
    moved = await saved(api, kind="transfer", amount="100", category=None, account_id=second, to_account_id=first)
    await api("PATCH", f"entries/{moved}", {"amount": "200", "to_account_id": third, "note": ""})
    assert (await api("PATCH", f"entries/{moved}", {"to_account_id": second}))["status"] == 422
    await chat.do(RecordDebt(direction="lent", person="Ali", amount=50))
    await api("PATCH", f"entries/{(await api.entries('kinds=loan'))[0]['id']}", {"account_id": third})
    await api("POST", f"entries/{(dinner := await saved(api))}/split", {"people": ["Ali"]})
    await api("PATCH", f"entries/{dinner}", {"amount": "80"})
    balances = [account["balance"]["amount"] for account in (await api("GET", "book"))["accounts"]]
    assert balances == ["920.00", "800.00", "1150.00", "90.00"]


async def test_a_split_keeps_what_was_paid(api, chat):
    basket, dinner = await saved(api, amount="1000"), await saved(api, amount="100")
    too_much = await api("POST", f"entries/{basket}/split", {"parts": [{"amount": "1000", "category": "shopping"}]})
    assert too_much["status"] == 422
    await api("POST", f"entries/{basket}/split", {"parts": [{"amount": "400", "category": "shopping"}]})
    await api("POST", f"entries/{dinner}/split", {"people": ["Ali", "Mona"]})
    parts = [(await api("GET", f"entries/{one}"))["parts"] for one in (basket, dinner)]
    amounts = [[part["amount"]["amount"] for part in one] for one in parts]
    assert amounts == [
        ["600.00", "400.00"],
        ["33.34", "33.33", "33.33"],
    ]
    assert await chat.balances() == {"Cash": "-1100.00"}


@on_both_databases
async def test_pages_leave_nothing_out_and_a_reports_row_leads_to_its_entries(api):
    for number in range(7):
        shop = {"payee": "Cilantro"} if number % 2 else {"note": "the bakery" if number else ""}
        await saved(api, amount=str(number + 1), date=f"2026-0{1 + number % 3}-05", tags=["a", "b"][:number], **shop)
    paged, after = [], ""
    while after is not None:
        page = await api("GET", f"entries?limit=2{after}")
        paged, after = paged + page["entries"], page["next"] and f"&after={page['next']}"
    assert paged == await api.entries()
    assert len(paged) == 7
    for by in ("category", "payee", "tag", "month", "day", "account"):
        report = await api("GET", f"report?by={by}")
        assert report["totals"][0]["amount"] == "28.00"
        for row in report["rows"]:
            found = await api.entries(urlencode(row["filter"]))
            assert sum(float(one["amount"]["amount"]) for one in found) == float(row["amount"]["amount"]), row


async def test_search_and_export_follow_the_filter(api, site):
    await saved(api, note="=taxi home", category="transport", tags=["work"])
    await saved(api, amount="12.5")
    for search, note in [("تاكسي", "=taxi home"), ("#Work", "=taxi home"), ("١٢٫٥", "coffee"), ("Coffee", "coffee")]:
        assert await api.notes(urlencode({"search": search})) == [note], search
    assert await api.notes("search=pizza") == await api.notes("search=taxi&categories=food") == []
    async with site.http.get("/api/export?tags=work", headers=api.headers) as sheet:
        assert [row["note"] for row in csv.DictReader(io.StringIO(await sheet.text("utf-8-sig")))] == ["'=taxi home"]


async def test_a_list_or_a_report_in_the_chat_leads_to_the_same_on_the_page(api, chat):
    await saved(api)
    await saved(api, note="taxi", category="transport")
    await chat.do(Query(where=Selection(words=("taxi",)), measure="list"))
    assert await api.notes(chat.answers[-1].screen.removeprefix("entries?")) == ["taxi"]
    await chat.do(Query(where=Selection(not_categories=("food",)), by="category"))
    report = await api("GET", chat.answers[-1].screen.replace("reports", "report"))
    assert [row["label"] for row in report["rows"]] == ["Transport"]


async def test_home_and_net_worth_have_the_chats_figures(api, chat):
    await chat.do(OpenAccount(type="bank", balance=1000))
    await chat.do(OpenAccount(type="cash", balance=10, currency="USD"))
    await chat.do(SetBudget(amount=500))
    last_month = (await api("GET", "book"))["periods"]["last_month"]
    await saved(api)
    await saved(api, amount="100", date=last_month["from"])
    home = await api("GET", "home")
    assert [one["text"] for one in home["left"] + home["net_worth"]] == ["455 EGP", "855 EGP", "10 USD"]
    assert (home["this_month"]["running"][-1], home["last_month"]["so_far"][0]["amount"]) == ("45.00", "100.00")
    await chat.do(SetRate(currency="USD", rate=50))
    months = (await api("GET", "net-worth?months=3"))["months"]
    assert [month["worth"][0]["text"] for month in months] == ["1,500 EGP", "1,400 EGP", "1,355 EGP"]
    assert "1,355 EGP" in await chat.say("/networth")


async def test_what_a_closed_account_holds_is_no_part_of_net_worth(api, chat):
    for kind, balance in (("bank", 1000), ("wallet", 300), ("cash", 50)):
        await chat.do(OpenAccount(type=kind, balance=balance))
    await chat.do(RecordEntry(amount=50, account="cash"))
    await chat.do(CloseAccount(account="wallet"))
    await chat.do(CloseAccount(account="cash"))
    assert "1,000 EGP" in await chat.say("/networth")
    assert [one["text"] for one in (await api("GET", "home"))["net_worth"]] == ["1,000 EGP"]
    months = (await api("GET", "net-worth?months=2"))["months"]
    assert [month["worth"][0]["text"] for month in months] == ["1,050 EGP", "1,000 EGP"]


async def test_home_has_cards_instalments_and_gold(api, chat):
    await chat.do(OpenAccount(type="card", name="Visa", balance=-900, due_day=20))
    await chat.do(BuyOnInstalments(amount=1200, months=4, lender="Tabby", note="phone"))
    await chat.do(OwnGold(grams=10))
    home = await api("GET", "home")
    assert {(one["name"], one["amount"]["text"]) for one in home["due"]} == {("Visa", "900 EGP"), ("phone", "300 EGP")}
    assert [one["amount"] for one in home["net_worth"]] == ["-2100.00", "10.000"]
    await chat.do(SetGoldPrice(amount=4000))
    assert [one["text"] for one in (await api("GET", "home"))["net_worth"]] == ["37,900 EGP"]
    assert "37,900 EGP" in await chat.say("/networth")


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("entries", COFFEE | {"amount": "-1"}, 400, "amount"),
        ("entries", COFFEE | {"ammount": "1"}, 400, "ammount"),
        ("entries", COFFEE | {"note": "x" * 2000}, 400, "note"),
        ("entries", COFFEE | {"amount": "1.234"}, 422, "1.234"),
        ("entries", COFFEE | {"date": "2199-01-01"}, 422, "2199"),
        ("entries", COFFEE | {"category": "zorbo"}, 422, "zorbo"),
        ("entries", {"kind": "transfer", "amount": "5"}, 422, ""),
        (f"entries/{2**70}/split", {"people": ["Ali"]}, 400, "less than"),
    ],
)
async def test_a_bad_request_names_its_cause_and_saves_nothing(api, chat, path, body, status, cause):
    answer = await api("POST", path, body)
    assert answer["status"] == status
    assert cause in answer["text"]
    assert await chat.entries() == []
