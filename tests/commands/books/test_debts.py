import pytest

from ai.intents.accounts import RenameAccount
from ai.intents.debts import RecordDebt, ShowDebts, SplitBill
from ai.intents.entries import CorrectEntry, DeleteEntry, RecordEntry, Undo
from ai.intents.questions import Query
from tests.chat import Chat, on_both_databases


async def test_a_loan_moves_the_balance_and_is_no_spending(chat):
    await chat.do(RecordDebt(direction="lent", person="Omar", amount=500))
    assert "Omar owes you 300 EGP" in await chat.do(RecordDebt(direction="repaid_by_them", person="omar", amount=200))
    assert await chat.balances() == {"Cash": "-300.00"}
    assert "spent nothing" in await chat.do(Query())


async def test_an_old_debt_moves_no_money(chat):
    await chat.do(RecordDebt(direction="user_owes", person="Lina", amount=180))
    assert (await chat.debts(), await chat.balances()) == ({"Lina": "-180.00"}, {})


async def test_a_repayment_is_in_the_currency_of_the_debt(chat):
    await chat.do(RecordDebt(direction="borrowed", person="Rami", amount=200, currency="USD"))
    await chat.do(RecordDebt(direction="repaid_by_user"))
    assert "even" in await chat.press("All of it")


async def test_a_repayment_of_no_known_debt_saves_nothing(chat):
    assert "no such debt" in await chat.do(RecordDebt(direction="repaid_by_them", person="Omar", amount=200))
    assert await chat.debts() == {}


async def test_names_that_differ_by_an_ending_are_two_people(chat):
    for person in ("أمير", "أميرة", "اميره"):
        await chat.do(RecordDebt(direction="lent", person=person, amount=100))
    assert await chat.debts() == {"أمير": "100.00", "أميرة": "200.00"}


async def test_whoever_paid_a_split_bill_bears_the_odd_piastre(chat):
    await chat.do(SplitBill(amount=100, people=("Ali", "Sara"), category="food"))
    assert await chat.debts() == {"Ali": "33.33", "Sara": "33.33"}
    assert "33.34" in await chat.do(Query())
    assert await chat.balances() == {"Cash": "-100.00"}


async def test_a_share_of_a_friends_bill_is_spending_that_is_owed(chat):
    await chat.do(SplitBill(amount=900, people=("Ali", "Sara"), payer="Sara", category="food"))
    assert (await chat.debts(), await chat.entries()) == ({"Sara": "-300.00"}, ["expense 300.00 EGP food"])


async def test_correcting_a_split_changes_every_share_and_is_undone_as_one(chat):
    await chat.do(SplitBill(amount=900, people=("Ali", "Sara")))
    await chat.do(CorrectEntry(amount=960))
    assert await chat.debts() == {"Ali": "320.00", "Sara": "320.00"}
    await chat.do(Undo())
    assert await chat.debts() == {"Ali": "300.00", "Sara": "300.00"}


@on_both_databases
async def test_a_group_is_told_who_spent_and_who_owes_whom(assistant):
    mona, adel, nour = (Chat(assistant, group="family", user_name=name) for name in ("Mona", "Adel", "Nour"))
    assert "Mona" in await mona.do(RecordEntry(amount=900, category="groceries"))
    await adel.do(RecordEntry(amount=300, category="food"))
    owed = await nour.do(ShowDebts())
    assert "Nour owes Mona 400 EGP" in owed
    assert "Adel owes Mona 100 EGP" in owed
    assert "• Mona: 900 EGP" in await nour.do(Query())

    await nour.do(RecordDebt(direction="repaid_by_user", person="mona", amount=400))
    assert "Everyone is even" in await mona.do(RecordDebt(direction="repaid_by_them", person="Adel", amount=100))


async def test_a_group_sees_nothing_private_and_keeps_questions_apart(assistant):
    alone = Chat(assistant, user_name="Mona")
    await alone.do(RecordEntry(amount=777, note="perfume"))
    mona = Chat(assistant, sender=alone.sender, group="family", user_name="Mona")
    adel = Chat(assistant, group="family", user_name="Adel")
    assert "777" not in await mona.do(Query(measure="list"))
    assert "private" in await mona.say("/export json")

    await mona.do(RecordEntry(note="gas"))
    assert "Nothing is waiting" in await adel.say("/cancel")
    assert "Cancelled" in await mona.say("/cancel")


async def test_a_loan_is_confirmed_as_what_it_was(chat):
    for direction, headline in (
        ("lent", "You lent Nour 80 EGP"),
        ("repaid_by_them", "Nour repaid you 80 EGP"),
        ("borrowed", "You borrowed 80 EGP from Nour"),
        ("repaid_by_user", "You repaid Nour 80 EGP"),
    ):
        assert headline in await chat.do(RecordDebt(direction=direction, person="Nour", amount=80))


@pytest.mark.parametrize(
    ("talk", "left"),
    [
        (["lent Omar 500", "I forgave Omar 200"], "Omar owes you 300 EGP"),
        (["lent Omar 500", "write off Omar's debt"], "You and Omar are even"),
        (["borrowed 500 from Omar", "Omar forgave my debt"], "You and Omar are even"),
        (["lent Omar 500", "I forgave Omar 900"], "Omar owes you 500 EGP"),
    ],
)
async def test_forgiving_lessens_a_debt_and_moves_no_money(chat, talk, left):
    assert left in await chat.tell(*talk)
    assert (await chat.balances())["Cash"].lstrip("-") == "500.00"


async def test_a_new_day_or_currency_right_after_a_split_is_every_shares(chat):
    await chat.tell("split 900 with Ali and Mona", "that was yesterday", "no, dollars")
    parts = [(part["amount"], part["currency"], part["date"]) for part in (await chat.export())["transactions"]]
    assert parts == [("300.00", "USD", "2026-03-10")] * 3


async def test_deleting_a_split_leaves_nobody_owing(chat):
    await chat.tell("split 900 with Ali and Mona", "delete it")
    assert (await chat.debts(), await chat.balances()) == ({}, {"Cash": "0.00"})


async def test_a_split_outlasts_a_correction_that_is_refused(chat):
    await chat.do(SplitBill(amount=900, people=("Ali", "Sara")))
    assert "can't split" in await chat.do(CorrectEntry(amount="0.01"))
    assert await chat.debts() == {"Ali": "300.00", "Sara": "300.00"}


async def test_a_split_is_in_the_currency_of_the_account_that_it_names(chat):
    await chat.tell("open a bank account with $1000", "split 90 for dinner with Ali from the bank")
    assert await chat.balances() == {"Bank USD": "910.00"}


async def test_a_share_that_a_friend_paid_is_still_owed_in_another_currency(chat):
    await chat.do(SplitBill(amount=900, people=("Ali", "Sara"), payer="Sara"))
    await chat.do(ShowDebts())
    assert "You owe Sara 300 USD" in await chat.do(CorrectEntry(currency="USD"))
    assert await chat.balances() == {}


async def test_a_banks_transfer_becomes_a_repayment_though_the_name_is_in_another_script(chat):
    await chat.do(RecordDebt(direction="lent", person="منى", amount=900))
    await chat.do(RecordEntry(kind="income", amount=400, note="MONA SAMIR"))
    await chat.do(CorrectEntry(kind="repayment", person="MONA SAMIR"))
    await chat.do(RecordDebt(direction="repaid_by_them", person="Mona", amount=100))
    assert [(debt["person"], debt["balance"]) for debt in (await chat.export())["debts"]] == [("منى", "400.00")]


async def test_he_is_nobody_once_the_conversation_has_ended(chat):
    await chat.do(RecordDebt(direction="lent", person="Omar", amount=300))
    await chat.do(RecordDebt(direction="lent", person="Ali", amount=200))
    chat.wait(days=3)
    await chat.say("he paid me back 100")
    assert await chat.debts() == {"Omar": "300.00", "Ali": "200.00"}


async def test_a_name_keeps_its_article_after_to(chat):
    await chat.say("سلفت للوالدة 300")
    assert await chat.debts() == {"الوالدة": "300.00"}


@pytest.mark.parametrize(
    ("first", "then", "balance"), [("lent", "repaid_by_them", "1032.00"), ("borrowed", "repaid_by_user", "968.00")]
)
async def test_a_foreign_debt_is_repaid_from_an_account_once_both_sums_are_known(chat, first, then, balance):
    await chat.say("open a bank account called CIB with 1000")
    await chat.do(RecordDebt(direction=first, person="Majed", amount=31, currency="AED"))
    owed = await chat.debts()
    assert "How much of it" in await chat.do(RecordDebt(direction=then, person="Majed", amount=32, currency="EGP"))
    await chat.press("All of it")
    assert (await chat.debts(), (await chat.balances())["CIB"]) == ({}, balance)
    await chat.say("/undo")
    assert "come to in CIB" in await chat.do(RecordDebt(direction=then, person="Majed", in_full=True, account="CIB"))
    assert await chat.debts() == owed
    await chat.say("32")
    assert (await chat.debts(), (await chat.balances())["CIB"]) == ({}, balance)


async def test_a_person_is_renamed_in_every_currency_but_not_to_a_name_in_use(chat):
    await chat.tell("lent Omar 500", "lent Omar 20 dollars", "lent Hany 10")
    await chat.do(RenameAccount(account="Omar", name="Hany"))
    assert set(await chat.debts()) == {"Omar", "Hany"}
    await chat.do(RenameAccount(account="Omar", name="Omar Ali"))
    assert [debt["person"] for debt in (await chat.export())["debts"]] == ["Omar Ali", "Omar Ali", "Hany"]


async def test_what_a_friend_paid_for_is_spent_and_owed(chat):
    await chat.do(SplitBill(payer="Reem", amount=195, share=195, category="food"))
    assert (await chat.entries(), await chat.debts()) == (["expense 195.00 EGP food"], {"Reem": "-195.00"})
    assert await chat.balances() == {}


async def test_a_split_turns_round_when_the_other_paid_it(chat):
    await chat.say("open a cash account with 500")
    await chat.do(SplitBill(people=("Jordan",), amount=80, note="internet"))
    assert "changed nothing" in await chat.do(CorrectEntry(person="Omar"))
    await chat.do(CorrectEntry(person="Jordan", amount=100))
    assert (await chat.balances(), await chat.debts()) == ({"Cash": "500.00"}, {"Jordan": "-50.00"})
    await chat.say("/undo")
    assert (await chat.balances(), await chat.debts()) == ({"Cash": "420.00"}, {"Jordan": "40.00"})


async def test_a_repayment_is_moved_to_the_account_that_it_went_to(chat):
    await chat.tell("open a cash account with 500", "open a wallet called Venmo with 0", "lent Omar 50")
    await chat.say("Omar paid me back 50")
    await chat.do(CorrectEntry(to_account="Venmo"))
    assert await chat.balances() == {"Cash": "450.00", "Venmo": "50.00"}


@on_both_databases
async def test_a_foreign_repayment_in_cash_is_corrected_restored_and_deleted_whole(chat, assistant):
    await chat.do(RecordDebt(direction="they_owe", person="Omar", amount=100, currency="USD"))
    await chat.do(RecordDebt(direction="repaid_by_them", person="Omar", amount=5000, currency="EGP", account="cash"))
    assert "100 USD, which came to 5,000 EGP" in await chat.press("All of it")
    await chat.do(CorrectEntry(amount=4900))
    await chat.do(CorrectEntry(amount=90, currency="USD"))
    await chat.export()
    await (other := Chat(assistant)).upload("daftar.json", chat.answers[-1].file.content)
    for books in (chat, other):
        assert (await books.balances(), await books.debts()) == ({"Cash": "4900.00"}, {"Omar": "10.00"})
    await chat.do(DeleteEntry())
    assert (await chat.balances(), await chat.debts()) == ({"Cash": "0.00"}, {"Omar": "100.00"})


async def test_a_foreign_debt_that_is_forgiven_moves_no_money(chat):
    await chat.do(RecordDebt(direction="they_owe", person="Omar", amount=100, currency="USD"))
    await chat.do(RecordDebt(direction="forgiven", person="Omar", amount=100, billed=5000))
    assert (await chat.balances(), await chat.debts()) == ({}, {})


async def test_a_bare_sum_far_above_a_foreign_debt_is_in_the_accounts_currency(chat):
    await chat.tell("open a bank account called CIB with 0", "Omar owes me 100 dollars")
    assert "did 5,000 EGP settle" in await chat.do(RecordDebt(direction="repaid_by_them", amount=5000, account="CIB"))


async def test_a_name_that_two_people_share_is_asked_about(chat):
    for name in ("Mona Ali", "Mona Said"):
        await chat.do(RecordDebt(direction="they_owe", person=name, amount=100))
    await chat.do(RecordDebt(direction="lent", person="Mona", amount=5))
    await chat.press("Mona Said")
    assert await chat.debts() == {"Mona Ali": "100.00", "Mona Said": "105.00"}


async def test_a_split_by_card_is_from_the_bank_where_there_is_no_credit_card(chat):
    await chat.tell("open a cash account with 500", "open a bank account with 500")
    await chat.do(SplitBill(people=("Heba",), amount=80, account="card"))
    assert await chat.balances() == {"Cash": "500.00", "Bank": "420.00"}
