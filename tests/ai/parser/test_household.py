"""Debts, plans, currencies and facts: each sentence stands for a kind."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from ai.intents.debts import RecordDebt, ShowDebts, SplitBill
from ai.intents.entries import CorrectEntry, DeleteEntry, Exchange, RecordEntry
from ai.intents.memory import Forget, ListFacts, Recall, Remember, ResumeSession
from ai.intents.plans import (
    AddRecurring,
    AddReminder,
    AddToGoal,
    JoinGamiya,
    ListRecurring,
    RemoveBudget,
    SaveShortcut,
    SetBudget,
    SetDigest,
    SetGoal,
    SetPayday,
    ShowBudgets,
    ShowGoals,
    StopRecurring,
    UseShortcut,
    WeighPurchase,
)
from ai.intents.questions import Convert, Query
from ai.intents.settings import SetTimezone
from ai.intents.talk import NotUnderstood
from ai.parser.parse import parse
from storage.records import Message, Term
from tests.ai.parser.test_parse import NOW, TAXI, context

TERMS = [
    Term("goal", "laptop"),
    Term("shortcut", "my usual"),
    Term("recurring", "rent", "expense"),
    Term("recurring", "netflix", "expense"),
    Term("recurring", "الجمعية", "gamiya"),
]


def read(text, **dialogue):
    (intent,) = parse(text, replace(context(**dialogue), terms=TERMS)).intents
    return intent


def lent(person):
    return RecordDebt, {"direction": "lent", "person": person, "amount": 500}


def owed_to(person):
    return RecordDebt, {"direction": "user_owes", "person": person, "amount": 500}


def shared(*people):
    return SplitBill, {"amount": 900, "people": people}


FOOD_BUDGET = SetBudget, {"category": "food", "amount": 800}
READINGS = {
    "Zed lost his card so I lent him 500": lent("Zed"),
    "هشام كان محتاج فلوس فسلفته 500": lent("هشام"),
    "I covered 500 for Sam, he'll pay me back": lent("Sam"),
    "اديت منى 500 هترجعهم اول الشهر": (RecordDebt, {"direction": "lent", "date": None}),
    "Ali took 500 from me as a loan": lent("Ali"),
    "عليا للبقال 500": owed_to("البقال"),
    "Priya covered my lunch, I owe her 500": owed_to("Priya"),
    "Omar and I are square now": (RecordDebt, {"direction": "repaid_by_them", "in_full": True}),
    "عمر سلف خالد 200": (NotUnderstood, {}),
    "Omar will pay me back 50 tomorrow": (NotUnderstood, {}),
    "applied for a loan of 5000": (NotUnderstood, {}),
    "خالد مديون لسعد 500": (NotUnderstood, {}),
    "should we split 900 with Tom": (NotUnderstood, {}),
    "is 800 a good food budget?": (Recall, {}),
    "how much did I spend on netflix": (Query, {"measure": "sum"}),
    "طلعت defective فعملت return وجالي refund 2200": (RecordEntry, {"kind": "refund"}),
    "انا مديونة لمين": (ShowDebts, {"person": None}),
    "where do I stand with Omar": (ShowDebts, {"person": "Omar"}),
    "dinner 900 with Zed and Kofi, they each owe me 300": shared("Zed", "Kofi"),
    "taxi 900, Zed owes me half": shared("Zed"),
    "دفعت 900 غدا نصها على خالد": shared("خالد"),
    "فاتورة 900 على 3 انا وسامر ورامي": shared("سامر", "رامي"),
    "هدية أمي 900 نتقاسمها انا وسارة": shared("سارة"),
    "dinner with Tom and Ann 900": (RecordEntry, {"amount": 900}),
    "keep eating out under 800": FOOD_BUDGET,
    "مش عايز اصرف اكتر من 800 على الاكل": FOOD_BUDGET,
    "change food budget from 500 to 800": FOOD_BUDGET,
    "ميزانية للبيت 15 الف في الشهر": (SetBudget, {"category": None, "amount": 15000}),
    "مش عايز ميزانية للاكل": (RemoveBudget, {"category": "food"}),
    "can I afford a 900 jacket?": (WeighPurchase, {"amount": 900}),
    "المرتب بينزل 25 من كل شهر": (SetPayday, {"day": 25}),
    "راتبي 9000 ينزل كل 27 بالشهر": (AddRecurring, {"kind": "income", "amount": 9000, "day": 27}),
    "my gym renews on the 10th, 400": (AddRecurring, {"amount": 400, "day": 10}),
    "phone 400 a month for 12 months starting March 20": (AddRecurring, {"starts": date(2026, 3, 20), "times": 12}),
    "الشغالة 200 كل خميس": (AddRecurring, {"every": "week", "starts": date(2026, 3, 12)}),
    "قسط التلاجة 1200 كل شهر فاضل 8 شهور": (AddRecurring, {"note": "قسط التلاجة", "times": 8}),
    "gym 200 every two weeks": (AddRecurring, {"every": "fortnight"}),
    "gym 200 every 5 weeks": (NotUnderstood, {"reason": "plan"}),
    "the rent went up to 6000": (AddRecurring, {"note": "rent", "amount": 6000}),
    "cancel netflix": (StopRecurring, {"name": "netflix"}),
    "what's due this week": (ListRecurring, {}),
    "my turn is in June": (JoinGamiya, {"turn_month": 6}),
    "when I say commute, log 10 for the metro": (SaveShortcut, {"name": "commute", "amount": 10}),
    "long day, my usual again": (UseShortcut, {"name": "my usual"}),
    "send me a summary every Sunday": (SetDigest, {"every": "week"}),
    "500 for the laptop fund": (AddToGoal, {"name": "laptop", "amount": 500}),
    "I want to put away 20000 for a holiday": (SetGoal, {"name": "holiday", "amount": 20000}),
    "how much did I save last month": (Query, {"measure": "net"}),
    "changed 150 euros for 53.4": (Exchange, {"rate": Decimal("53.4"), "received": None}),
    "exchanged 100 usd at the airport, got 4900 egp": (Exchange, {"amount": 100, "received": 4900}),
    "how much is 80 dollars in riyals?": (Convert, {"amount": 80, "currency": "USD", "in_currency": "SAR"}),
    "100 usd to egp": (Convert, {"amount": 100, "currency": "USD"}),
    "بكام الدولار النهارده": (Convert, {"amount": None, "currency": "USD"}),
    "اكتب عندك ان رقم العداد 5544": (Remember, {"text": "رقم العداد 5544"}),
    "delete what I told you about the plumber": (Forget, {"about": "plumber"}),
    "what's my bank account number": (Recall, {}),
    # A name is known by its place.
    "lent Will 500": lent("Will"),
    "Mark owes me 500": (RecordDebt, {"direction": "they_owe", "person": "Mark"}),
    "سلفت وردة 500": lent("وردة"),
    "سلفت لعبود 500": lent("عبود"),
    "استلف مني هاني 500": lent("هاني"),
    "علي 500 لفهد": owed_to("فهد"),
    "سارة ليها 500 عندي": owed_to("سارة"),
    "خالد مديون 500": (RecordDebt, {"direction": "they_owe", "person": "خالد"}),
    "dinner 900 split with Mark and Bill": shared("Mark", "Bill"),
    "split 900 for pizza three ways with Tom": (SplitBill, {"people": ()}),
    # Money against an open debt repays it, and nothing else does.
    "Omar came round with 50 of what he owes": (RecordDebt, {"direction": "repaid_by_them", "amount": 50}),
    "Omar paid the rest, bless him": (RecordDebt, {"direction": "repaid_by_them", "in_full": True}),
    "Omar took another 500": lent("Omar"),
    "Omar returned from Dubai": (NotUnderstood, {}),
    "Omar spent 50": (NotUnderstood, {}),
    "Omar paid Sam 50": (NotUnderstood, {}),
    "Tom owes the bank 500": (NotUnderstood, {}),
    "Tom asked me for a 500 loan": (NotUnderstood, {}),
    "note that Sara owes me 500": (RecordDebt, {"direction": "they_owe"}),
    "who hasn't paid": (ShowDebts, {"person": None}),
    # Chatter does not hide the gist.
    "we never cook so set a food budget of 800, wish me luck": FOOD_BUDGET,
    "حد الاكل 800": FOOD_BUDGET,
    "800 a month for food": FOOD_BUDGET,
    "my friend's budget is 800": (NotUnderstood, {}),
    "I went 200 over budget": (ShowBudgets, {}),
    "ميزانية القطط 300": (SetBudget, {"category": "القطط"}),
    "put 500 towards the laptop, that's what keeps me going": (AddToGoal, {"name": "laptop", "amount": 500}),
    "صندوق طوارئ 20000": (SetGoal, {"name": "صندوق طوارئ", "amount": 20000}),
    "غيرت 100 دولار من اللي خالي بعتهم وخدت 5000 جنيه": (Exchange, {"amount": 100, "received": 5000}),
    "I'm hopeless, so remember that the gate is blue": (Remember, {"text": "the gate is blue"}),
    "انسى موضوع السباك ده سافر خلاص": (Forget, {"about": "السباك"}),
    "what do you keep about me": (ListFacts, {}),
    "فكرني بكرة ادفع النت": (AddReminder, {"text": "ادفع النت", "date": date(2026, 3, 12)}),
    "I live in Dubai": (SetTimezone, {"timezone": "Dubai"}),
    "I live in a small flat": (NotUnderstood, {}),
}


@pytest.mark.parametrize("text", READINGS)
def test_a_sentence_is_read_as_meant(text):
    kind, fields = READINGS[text]
    intent = read(text, entries=[TAXI])
    assert type(intent) is kind
    assert {field: getattr(intent, field) for field in fields} == fields


@pytest.mark.parametrize(("text", "kind"), [("change the rent to 60", CorrectEntry), ("delete the rent", DeleteEntry)])
def test_a_recurring_entry_that_was_just_booked_means_the_entry(text, kind):
    assert type(read(text, entries=[replace(TAXI, category="housing", note="rent")])) is kind


def test_a_bare_number_resumes_a_conversation_only_right_after_their_list():
    listing = {"of": "sessions", "items": ["1", "2"]}
    assert type(read("2", listing=listing, last={"intent": "list_sessions"})) is ResumeSession
    assert type(read("no, 95", listing=listing, last=RecordEntry(), entries=[TAXI])) is CorrectEntry


def test_a_question_about_a_fact_just_told_is_not_one_about_spending():
    told = replace(context(), history=[Message("user", "افتكر ان راتب السواق 3000", NOW)])
    assert type(parse("كم راتب السواق", told).intents[0]) is Recall


@pytest.mark.parametrize("subject", [ShowBudgets(category="food"), ShowGoals(name="laptop"), ShowDebts(person="Omar")])
def test_a_loose_question_is_guessed_to_be_about_the_subject_in_mind(subject):
    parsed = parse("شحال خاصني باش نكمل", context(query=subject))
    assert parsed.intents == (subject,)
    assert not parsed.sure


@pytest.mark.parametrize(
    ("text", "kind"),
    [("الدنيا غليت، طلعها ل 900", SetBudget), ("دروسها 900", RecordEntry), ("sent it to mum 900", RecordEntry)],
)
def test_right_after_a_budget_only_a_sum_that_it_is_moved_to_changes_it(text, kind):
    assert type(read(text, last=SetBudget(category="food", amount=800))) is kind
