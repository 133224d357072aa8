"""Setting, changing and asking about budgets."""

import pytest

from ai.intents.entries import Undo
from ai.intents.plans import RemoveBudget, SetBudget, ShowBudgets
from ai.parser.parse import parse
from tests.ai.parser.test_parse import context

FOOD = SetBudget(category="food", amount=900)


def read(text, **dialogue):
    return list(parse(text, context(**dialogue)).intents)


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("weekly budget 700", 3000),
        ("my budget is 50 a day", 1500),
        ("budget 24000 a year", 2000),
        ("budget for this week 700", 3000),
        ("ميزانية الاسبوع 700", 3000),
        ("مش عايز اصرف اكتر من 100 في اليوم", 3000),
        ("budget 700 starting this week", 700),
        ("budget 700 for my daily expenses", 700),
        ("ميزانية المصاريف اليومية 700", 700),
        ("ميزانيتي 700 من النهارده", 700),
    ],
)
def test_a_sum_for_another_span_is_set_as_what_it_comes_to_in_a_month(text, amount):
    assert read(text) == [SetBudget(amount=amount)]


@pytest.mark.parametrize(
    "text",
    [
        "don't let me spend more than 900 on pizza",
        "I don't want to go over 900 on food",
        "tell me if I spend more than 900 on coffee",
        "max 900 on coffee",
        "نبهني لو صرفت اكتر من 900 على المطاعم",
    ],
)
def test_a_ceiling_or_an_alarm_is_a_budget(text):
    assert read(text) == [FOOD]


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("قلل ميزانية الاكل 150", -150),
        ("ارفع ميزانية الاكل 150", 150),
        ("lower it 150", -150),
        ("take 150 off food", -150),
        ("قللها 150", -150),
    ],
)
def test_a_sum_with_no_preposition_is_by_how_much(text, change):
    assert read(text, last=FOOD) == [SetBudget(category="food", change=change)]


@pytest.mark.parametrize(
    "text",
    [
        "move 150 from food to bills",
        "take 150 from the food budget and add it to bills",
        "انقل 150 من ميزانية الاكل للفواتير",
    ],
)
def test_a_move_lowers_one_and_raises_the_other(text):
    assert read(text) == [SetBudget(category="food", change=-150), SetBudget(category="bills", change=150)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("no, for bills", [Undo(), SetBudget(category="bills", amount=900)]),
        ("same for bills", [SetBudget(category="bills", amount=900)]),
        ("خلي الفواتير 400", [SetBudget(category="bills", amount=400)]),
        ("no, 70 a week", [SetBudget(category="food", amount=300)]),
        ("that's per day", [SetBudget(category="food", amount=27000)]),
        ("remove it", [RemoveBudget(category="food")]),
        ("food budget 0", [RemoveBudget(category="food")]),
    ],
)
def test_the_budget_just_set_is_amended(text, expected):
    assert read(text, last=FOOD) == expected


def test_a_corrected_step_is_still_a_step():
    assert read("no, 30", last=SetBudget(change=-50)) == [Undo(), SetBudget(change=-30)]


@pytest.mark.parametrize(
    "text", ["I have 90 left in my budget", "فاضل 90 في الميزانية", "I'm under budget by 90", "ميزانيتي 900؟"]
)
def test_how_a_budget_stands_does_not_set_it(text):
    assert read(text) == [ShowBudgets()]


@pytest.mark.parametrize("text", ["bus 15 from the transport budget", "budget hotel 650", "another coffee"])
def test_spending_sets_no_budget(text):
    assert not any(isinstance(intent, SetBudget) for intent in read(text, last=FOOD))


def test_an_unknown_plural_is_a_category_of_its_own():
    assert read("parrots budget 300") == [SetBudget(category="parrots", amount=300)]
