import sys
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.context import Context
from ai.dialogue import Dialogue, OpenQuestion
from ai.intents.accounts import OpenAccount
from ai.intents.entries import RecordEntry
from ai.intents.memory import Recall
from ai.intents.plans import JoinGamiya, SetBudget
from ai.intents.questions import Query
from ai.intents.talk import Help, NotUnderstood
from ai.parser.cues import CUES
from ai.parser.parse import parse
from locales.vocabulary import meanings
from storage.money import Money
from storage.records import Account, Book, Entry, Term, User

NOW = datetime(2026, 3, 11, 12, tzinfo=ZoneInfo("Africa/Cairo"))
TAXI = Entry("expense", Money(5000, "EGP"), NOW.date(), source_id=1, category="transport", note="taxi", id=7)


def context(**dialogue):
    return Context(
        User(1, "Sam", "en", "Africa/Cairo"),
        Book(1, "EGP"),
        NOW,
        dialogue=Dialogue(**dialogue),
        accounts=[Account(1, "Cash", "cash", Money(0, "EGP")), Account(2, "بنك الأهلي", "bank", Money(0, "EGP"))],
        debts=[Account(3, "Omar", "debt", Money(100, "EGP"))],
        terms=[Term("goal", "laptop"), Term("recurring", "جمعية"), Term("shortcut", "my usual")],
    )


def entries(text):
    parsed = parse(text, context())
    assert parsed.sure
    return [(intent.amount, intent.category, intent.note) for intent in parsed.intents]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("paid 30 for a widget", [(30, None, "widget")]),
        ("دفعت 50 في حاجة غريبة", [(50, None, "حاجة غريبة")]),
        ("3 coffees at 45 each", [(135, "food", "3 coffees")]),
        ("paid 300 for 2 pizzas", [(300, "food", "2 pizzas")]),
        ("اشتريت 3 تيشيرتات الواحد ب 250", [(750, "shopping", "3 تيشيرتات")]),
        ("بنزين 95 ب 200", [(200, "transport", "بنزين 95")]),
        ("coffee 40 taxi 60", [(40, "food", "coffee"), (60, "transport", "taxi")]),
        ("20 قهوة 50 تاكسي", [(20, "food", "قهوة"), (50, "transport", "تاكسي")]),
        ("coffee 40.5 at Blue Door", [(Decimal("40.5"), "food", "coffee at Blue Door")]),
        ("bought shoes 1200, didn't like them though", [(1200, "shopping", "shoes")]),
        ("2 paratha 1 karak total 6", [(6, "food", "2 paratha 1 karak")]),
        ("تذكرتين سينما الوحدة ب 47", [(94, "entertainment", "تذكرتين سينما")]),
        ("قهوة 2 90", [(90, "food", "قهوة 2")]),
        ("مواصلات 10 و 15", [(10, "transport", "مواصلات"), (15, "transport", "مواصلات")]),
        ("السباك اخد 300", [(300, "housing", "السباك")]),
        ("قبضت المرتب 15 ألف", [(15000, "salary", "المرتب")]),
        ("bought 3 shirts", [(None, "shopping", "3 shirts")]),
    ],
)
def test_the_amount_is_told_from_other_numbers_and_the_note_is_as_typed(text, expected):
    assert entries(text) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("هصلح الموبايل ب 300", "plan"),
        ("لو اشتريت موبايل ب 5000 وجراب ب 200", "plan"),
        ("مادفعتهاش ال 200 بتاعة الغاز", "negation"),
        ("rent is 5000", "price"),
        ("ساره دفعت 300 في الكوافير", "someone_else"),
        ("my cousin paid 300 for lunch and 50 for a taxi", "someone_else"),
    ],
)
def test_a_doubt_outweighs_a_number_beside_a_thing(text, reason):
    parsed = parse(text, context())
    assert parsed.intents == (NotUnderstood(reason=reason, near="entry"),)
    assert not parsed.sure


@pytest.mark.parametrize(
    "text",
    [
        "take bus 105 to the mall",
        "dinner at 8",
        "temperature 38",
        "جبت 95 في الامتحان",
        "I've got 500 at home",
        "only 200 left for food",
        "Get 50 EGP off your next order",
    ],
)
def test_a_number_that_was_not_spent_saves_nothing(text):
    assert not any(isinstance(intent, RecordEntry) for intent in parse(text, context()).intents)


@pytest.mark.parametrize("text", ["7 " * 101, "1," * 2048])
def test_a_message_of_too_many_numbers_is_refused_for_that(text):
    assert parse(text, context()).intents == (NotUnderstood(reason="too_many"),)


def test_every_cue_has_words():
    assert CUES.keys() - {(meaning.tag, meaning.value) for meaning in meanings()} == set()


PHRASES = [
    phrase
    for one in meanings()
    if (one.tag, one.value) in CUES
    for phrases in one.phrases.values()
    for phrase in phrases[:3]
]
VALUES = [
    "0",
    "2",
    "40",
    "1.5k",
    "$9",
    "taxi",
    "قهوة",
    "راتب",
    "Omar",
    "أمس",
    "last month",
    "31/2",
    "laptop",
    "2nd",
    "zz",
]
TEXTS = st.text(max_size=60) | st.lists(st.sampled_from(PHRASES) | st.sampled_from(VALUES), max_size=9).map(" ".join)
CONTEXTS = [
    context(),
    context(entries=[TAXI], query=Query(), last=Query(), account="Cash", person="Omar"),
    context(last=SetBudget(amount=5), question=OpenQuestion(intent=RecordEntry(note="taxi"), field="amount")),
    context(question=OpenQuestion(intent=OpenAccount(), field="type")),
    context(question=OpenQuestion(intent=JoinGamiya(amount=5), field="turn")),
]


@settings(max_examples=300)
@given(TEXTS, st.sampled_from(CONTEXTS))
def test_no_text_raises_and_an_unsure_parse_never_writes(text, known):
    parsed = parse(text, known)
    assert parsed.intents
    assert parsed.sure or all(isinstance(intent, NotUnderstood | Recall | Help | Query) for intent in parsed.intents)


def calls_made(text):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    parse(text[:64], CONTEXTS[1])  # Fills the caches.
    sys.setprofile(count)
    try:
        parse(text, CONTEXTS[1])
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize(
    "unit", ["7 ", "from bank to zzzzzzzz and ", "دفعت النهارده الصبح للتاكسي وللمواصلات العامة 20 وبعدين "]
)
def test_work_grows_linearly_up_to_the_longest_message(unit):
    repeats = 4096 // len(unit) // 8
    assert calls_made(unit * repeats * 8) < 10 * calls_made(unit * repeats)
