"""Recurring entries, reminders, goals and facts: changing them, and talk that must leave them alone."""

from dataclasses import replace
from datetime import date

import pytest

from ai.intents.entries import Undo
from ai.intents.memory import Erase, Forget, Recall, Remember
from ai.intents.plans import (
    AddRecurring,
    AddReminder,
    AddToGoal,
    BookRecurring,
    RemoveGoal,
    SetDigest,
    SetGoal,
    SetPayday,
    StopRecurring,
    UseShortcut,
)
from ai.parser.parse import parse
from storage.records import Term
from tests.ai.parser.test_parse import TAXI, context

TERMS = [Term("goal", "laptop"), Term("recurring", "gym", "expense"), Term("recurring", "النت", "expense")]
GYM = AddRecurring(amount=300, note="gym", day=1)
CALL = AddReminder(text="call Ali", date=date(2026, 3, 20))
LOCKER = Remember(text="my locker is 17")
CAR = SetGoal(name="car", amount=9000)


def read(text, **dialogue):
    return list(parse(text, replace(context(**dialogue), terms=TERMS)).intents)


@pytest.mark.parametrize(
    ("last", "text", "expected"),
    [
        (GYM, "delete it", [Undo()]),
        (CAR, "امسحه", [Undo()]),
        (LOCKER, "delete that", [Forget()]),
        (GYM, "no, on the 9th", [Undo(), GYM.model_copy(update={"day": 9})]),
        (GYM, "no, weekly", [Undo(), GYM.model_copy(update={"every": "week", "day": None})]),
        (CALL, "لا بكرة", [Undo(), CALL.model_copy(update={"date": date(2026, 3, 12)})]),
        (LOCKER, "sorry, 71", [Undo(), Remember(text="my locker is 71")]),
        (CAR, "by October", [CAR.model_copy(update={"by": date(2026, 10, 31)})]),
    ],
)
def test_an_afterthought_is_about_what_was_just_set_and_not_the_entry_before(last, text, expected):
    assert read(text, last=last, entries=[TAXI]) == expected


@pytest.mark.parametrize(
    "text",
    [
        "don't cancel the gym",
        "should I cancel the gym?",
        "I might stop the gym",
        "remind me to cancel the gym",
        "الغي النت ولا لا؟",
        "went to the gym",
        "جالي النت",
        "don't delete the laptop goal",
        "I'll put 300 aside for the laptop next month",
        "I saved 300 on shoes",
    ],
)
def test_talk_about_a_plan_leaves_it_alone(text):
    assert not any(isinstance(one, StopRecurring | BookRecurring | RemoveGoal | AddToGoal) for one in read(text))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("move the gym to the 8th", AddRecurring(note="gym", day=8)),
        ("خلي النت يوم 8", AddRecurring(note="النت", day=8)),
        ("I don't want the gym anymore stop it", StopRecurring(name="gym")),
        ("change my goal to 700", SetGoal(name="laptop", amount=700)),
    ],
)
def test_a_plan_is_changed(text, expected):
    assert read(text) == [expected]


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("remember to call Ali tomorrow", date(2026, 3, 12)),
        ("متنساش تفكرني بالدوا بكرة", date(2026, 3, 12)),
        ("remind me to cancel the gym tomorrow", date(2026, 3, 12)),
        ("remind me next month to see the dentist", date(2026, 4, 1)),
        ("فكرني اخر الشهر بالقسط", date(2026, 3, 31)),
    ],
)
def test_a_task_with_a_time_is_a_reminder(text, day):
    (reminder,) = read(text)
    assert isinstance(reminder, AddReminder)
    assert reminder.date == day


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("remember my dentist?", Recall),
        ("I forgot the dentist's name", Recall),
        ("forget what I said", Forget),
        ("clear your memory", Erase),
        ("امسح كل الملاحظات", Erase),
    ],
)
def test_a_request_about_memory_is_told_from_one_about_the_last_fact(text, kind):
    assert [type(intent) for intent in read(text, last=LOCKER)] == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "did I get paid on the 20th?",
        "I don't get paid on the 20th",
        "don't stop the monthly summary",
        "I didn't get the weekly summary",
        "كنت بدفع 900 ايجار كل شهر",
        "I don't pay 900 rent every month",
        "should I get a car for 900 a month?",
        "no usual today",
    ],
)
def test_what_is_denied_asked_or_over_sets_nothing(text):
    assert not any(isinstance(one, SetPayday | SetDigest | AddRecurring | UseShortcut) for one in read(text))


def test_a_small_number_before_a_shortcut_is_how_many():
    assert read("2 usual") == [UseShortcut(), UseShortcut()]
