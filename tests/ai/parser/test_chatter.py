"""What a message reports is read apart from the chat around it."""

from dataclasses import replace

import pytest

from ai.intents.accounts import OpenAccount, SetBalance
from ai.intents.debts import ShowDebts
from ai.intents.entries import CorrectEntry, DeleteEntry, RecordEntry, Undo
from ai.intents.memory import Recall
from ai.intents.questions import Query
from ai.intents.talk import NotUnderstood
from ai.parser.parse import parse
from storage.money import Money
from storage.records import Account
from tests.ai.parser.test_parse import context
from tests.ai.parser.test_repair import LUNCH, after_two_entries


def booked(text, known=None):
    intents = parse(text, known or context()).intents
    assert all(isinstance(intent, RecordEntry) for intent in intents), intents
    return [(intent.kind, intent.amount, intent.category) for intent in intents]


@pytest.mark.parametrize(
    ("text", "amount", "category"),
    [
        ("couldn't be bothered cooking so pizza 48", 48, "food"),
        ("parking 12 absolute scandal in this town", 12, "transport"),
        ("tyres 480, didn't have a choice", 480, "transport"),
        ("Flat rent 900 paid", 900, "housing"),
        ("took the bus to the mall and bought shoes for 200", 200, "shopping"),
        ("غدا 150 كان وحش اوي مش هروح تاني", 150, "food"),
        ("دفعت الغاز 90 ولسه فاكر حالا", 90, "bills"),
        ("ماما تعبت شوية جبتلها دوا ب 140", 140, "health"),
        ("العيال اصروا على ماك فطلبنا ب 95", 95, "food"),
        ("اضطريت ادفع 70 للسباك", 70, "housing"),
        ("مترو من عين شمس 10", 10, "transport"),
        ("صلحت باب الشقة 200", 200, "housing"),
        ("كريم للدوام 30", 30, "transport"),
        ("🍕 80", 80, "food"),
    ],
)
def test_an_expense_is_found_in_its_story(text, amount, category):
    assert booked(text) == [("expense", amount, category)]


@pytest.mark.parametrize(
    ("text", "amounts"),
    [
        ("spent 50 today: 20 lunch and 30 taxi", [20, 30]),
        ("دفعت 500 من ال 2000 بتوع النجار", [500]),
        ("he wanted 50 but I paid 35 for the taxi", [35]),
        ("shoes 200 after 50 discount", [200]),
        ("دفعت 300 للدكتور وفاضل معايا 50", [300]),
        ("كهربا 400 والشهر اللي فات كانت 250", [400]),
        ("dinner for two 850", [850]),
        ("1. milk 30\n2. bread 20", [30, 20]),
        ("نص كيلو جبنة الكيلو ب 200", [100]),
        ("4 حصص رياضيات الحصة ب 150", [600]),
        ("2 tickets at 35", [70]),
        ("paid for a taxi, lunch 80, bought medicine", [None, 80, None]),
    ],
)
def test_a_number_that_explains_a_sum_is_no_entry(text, amounts):
    assert [amount for _, amount, _ in booked(text)] == amounts


@pytest.mark.parametrize(
    "text", ["الشركة حولت البونص 5000", "صلحت غسالة لزبون واخدت 300", "دخلت 900 من خدمة سباكة", "اتصرفلي حافز 800"]
)
def test_pay_for_work_is_income(text):
    assert [kind for kind, _, _ in booked(text)] == ["income"]


@pytest.mark.parametrize(
    "text",
    [
        "liverpool 3",
        "Tom owes the bank 500",
        "got the water bill today, 95, due on the 20th",
        "nearly bought a coat for 75 but put it back",
        "give this book 4 out of 5",
        "petrol climbs to 19",
        "did Omar pay",
        "lunch ••••9999",
        "امي راحت السوق وصرفت 700",
        "اخويا اتخصم منه 300",
        "جربت جزمة ب 800",
        "السنة الجاية المصاريف 60 الف",
        "حوالة 900 ما وصلتني",
        "يا ريت معي 300 يورو",
    ],
)
def test_a_sum_that_is_only_spoken_of_writes_nothing(text):
    for intent in parse(text, context()).intents:
        assert isinstance(intent, NotUnderstood | Recall | ShowDebts) or getattr(intent, "amount", 0) is None, intent


@pytest.mark.parametrize(
    "text",
    [
        "nah 130, I forgot the drinks",
        "لا يا عم 130 انا نسيت المية",
        "130 not 120, the waiter added service",
        "found the receipt in my coat and it was actually 130",
        "يا لهوي كتبتها بسرعة 130",
        "it was 10 more",
    ],
)
def test_a_correction_changes_only_the_sum_whatever_it_blames(text):
    (intent,) = after_two_entries(text)
    assert intent.target.id in (None, 8)
    assert intent == CorrectEntry(target=intent.target, amount=130)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("remove the lunch please, she cancelled on me", DeleteEntry),
        ("انساها امسحها صاحبي هو اللي دفع", DeleteEntry),
        ("the net was slow and it got doubled, undo", Undo),
        ("same again, I met a pal and couldn't get away", RecordEntry),
        ("set cash to 100", SetBalance),
        ("just counted my cash, 430", SetBalance),
        ("wife says I gotta watch this stuff so make me an account", OpenAccount),
        ("put down a card account with 900", OpenAccount),
        ("خربت الدنيا قد ايه الشهر ده", Query),
    ],
)
def test_a_request_is_found_in_its_story(text, meant):
    assert [type(intent) for intent in after_two_entries(text)] == [meant]


def test_a_question_in_unknown_words_is_only_a_guess():
    last = RecordEntry(amount=50)
    parsed = parse("what's today looking like", context(last=last, entries=[LUNCH]))
    assert [type(intent) for intent in parsed.intents] == [Query]
    assert not parsed.sure


def test_money_between_two_own_accounts_is_a_transfer_whatever_the_verb():
    assert booked("squeezed 300 out of the bank into cash, feels good") == [("transfer", 300, None)]


def test_the_number_in_an_accounts_shown_name_is_no_sum():
    known = replace(context(), accounts=[Account(1, "Bank 2", "bank", Money(0, "EGP"))])
    (intent,) = parse("دفعت 30 قهوة من البنك 2", known).intents
    assert (intent.amount, intent.account) == (30, "Bank 2")
