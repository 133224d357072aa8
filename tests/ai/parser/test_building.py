"""Given the right labels, the builders make the right intents. No weights take part."""

import random
from datetime import date
from decimal import Decimal

import pytest

from ai.intents.accounts import ListAccounts
from ai.intents.debts import RecordDebt, ShowDebts, SplitBill
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, RecordEntry
from ai.intents.invoices import MoveInvoice
from ai.intents.plans import SetBudget
from ai.intents.questions import Query, Selection
from ai.parser.building import build
from ai.parser.building.clause import BUILDERS, UnreadableError
from ai.parser.learning.corpus import read_example, writers
from ai.parser.parse import trained_tagger
from ai.parser.tagging.labels import Label
from ai.parser.weighing import candidate
from storage.calendar import Period

YESTERDAY = date(2026, 3, 10)
FEBRUARY, MARCH = Period(date(2026, 2, 1), date(2026, 2, 28)), Period(date(2026, 3, 1), date(2026, 3, 31))


def built(line):
    example = read_example(line)
    return list(build(example.labelling, example.marked, example.context))


@pytest.mark.parametrize(
    ("line", "paid"),
    [
        ("{qty|3} {note|teas} at {each|12.50}", "37.5"),
        ("{qty|كيلوين} {note|طماطم} الكيلو {each|ب15}", "30"),
        ("{qty|نص كيلو} {note|لحمة} الكيلو ب {each|420}", "210"),
        ("{qty|كيلو ونص} {note|عنب} الكيلو ب {each|40}", "60"),
        ("{qty|two and a half} kilos of {note|figs} at {each|8}", "20"),
        ("{qty|a dozen} {note|roses}, {each|5} each", "60"),
        ("{qty|two dozen} {note|donuts} at {each|13} a dozen", "26"),
        ("{note|ملعب} {qty|3} ساعات الساعة {each|20}", "60"),
        ("{qty|250} grams of {note|cheese} at {each|400} a kilo", "100"),
        ("handed {note|the florist} {gave|fifty}, {change|8} change", "42"),
        ("{note|coat} {amount|240} with {off|30%} off", "168"),
        ("{note|جاكيت} {amount|900} وخصم {off|عشرة في المية}", "810"),
        ("{note|shoes} {amount|300} at {off|half} price", "150"),
        ("{note|pizza} {amount|200} less a {off|25} coupon, plus {extra|15} delivery and {extra|10} tip", "200"),
        ("{note|dinner} {amount|33.33} plus {extra|15%}", "38.33"),
        ("he wanted 250 for {note|the mower}, got it for {amount|190}", "190"),
        ("{note|brunch} was {amount|720} between {among|4} of us", "180"),
        ("paid my {among|half} of the {amount|130} {note|bill}", "65"),
        ("{note|العشا} {amount|900} قسمناه على {among|تلاتة}", "300"),
        ("{note|rent} {amount|2000}, my share is {among|40%}", "800"),
        ("{note|coat} {amount|90} with {off|a third} off", "60"),
        ("gave {note|the chemist} {gave|two 200} notes, {change|85} change", "315"),
        ("gave {note|the chemist} {gave|a 100 and a 50}, {change|5} change", "145"),
        ("اديت {note|البواب} {amount|الألف}", "1000"),
    ],
)
def test_a_sum_comes_to_what_was_really_paid(line, paid):
    assert [entry.amount for entry in built(f"@spend {line}")] == [Decimal(paid)]


@pytest.mark.parametrize(
    ("line", "note", "category"),
    [
        ("had {note|lunch} with the gang at {shop|Nile Grill} for {amount|80}", "lunch at Nile Grill", "food"),
        ("دفعت {amount|300} {note|للسباك}", "السباك", "housing"),
        ("lol {amount|90} on {note|new tyres for the van} ugh", "new tyres for the van", "transport"),
    ],
)
def test_a_note_is_a_whole_phrase_without_the_chatter(line, note, category):
    assert [(entry.note, entry.category) for entry in built(f"@spend {line}")] == [(note, category)]


def test_a_day_for_all_holds_until_another_is_given():
    line = "@spend {day_all|yesterday} {note|bus} {amount|3} @spend {note|tea} {amount|2} @spend {day|today} {amount|9}"
    assert [entry.date for entry in built(line)] == [YESTERDAY, YESTERDAY, None]


def test_a_day_that_opens_the_message_is_for_all_of_it():
    opening = built("@spend {day|yesterday} {note|bus} {amount|3} @spend and {note|tea} {amount|2}")
    closing = built("@spend {note|bus} {amount|3} {day|yesterday} @spend and {note|tea} {amount|2}")
    assert [entry.date for entry in (*opening, *closing)] == [YESTERDAY, YESTERDAY, YESTERDAY, None]


def test_a_part_of_a_basket_is_filed_apart():
    line = "@spend {note|supermarket} {amount|500} @part of which {amount|120} {note|medicine}"
    assert [(entry.amount, entry.category) for entry in built(line)] == [(380, "groceries"), (120, "health")]


@pytest.mark.parametrize(
    ("line", "intent"),
    [
        ("@fix {amount|60} not {was|50}", CorrectEntry(target=EntryRef(amount=50), amount=60)),
        ("@fix the {was|118} one was {day|yesterday}", CorrectEntry(target=EntryRef(amount=118), date=YESTERDAY)),
        ("@fix plus {extra|10} tip ## after: taxi 85", CorrectEntry(change=10)),
        ("@fix they took {off|20%} off ## after: coat 200", CorrectEntry(amount=160)),
        (
            "@fix {nth|3} and {nth|4} to {category|bills}",
            CorrectEntry(target=EntryRef(numbers=(3, 4)), category="bills"),
        ),
        (
            "@fix مو {was|12}، {amount|15 الف} ## after: غدا 12000",
            CorrectEntry(target=EntryRef(amount=12000), amount=15000),
        ),
        ("@delete delete {nth|2 to 4}", DeleteEntry(target=EntryRef(numbers=(2, 3, 4)))),
        ("@delete {nth|the first} and {nth|the last}", DeleteEntry(target=EntryRef(numbers=(1, -1)))),
        ("@delete the last {last|two}", DeleteEntry(target=EntryRef(numbers=(-1, -2)))),
        ("@delete.all both {which|coffees}", DeleteEntry(target=EntryRef(words="coffees", every=True, count=2))),
        ("@lend سلفت {person|لمدحت} {amount|500}", RecordDebt(direction="lent", person="مدحت", amount=500)),
        (
            "@split {amount|900} with {person|Ali}, he pays {theirs|40%}",
            SplitBill(amount=900, share=360, people=("Ali",)),
        ),
        ("@answer umm {amount|45} ## asked: amount", RecordEntry(amount=45, answers=True)),
    ],
)
def test_a_repair_or_a_debt_is_built_as_it_was_said(line, intent):
    assert built(line) == [intent]


@pytest.mark.parametrize(
    ("line", "query"),
    [
        (
            "@ask how much except {except|rent} and {except|groceries}",
            Query(where=Selection(not_words=("rent",), not_categories=("groceries",))),
        ),
        ("@ask.mean my average {what|lunch}", Query(where=Selection(words=("lunch",)), measure="mean")),
        ("@ask.by_day which day in {day|february} was worst", Query(where=Selection(period=FEBRUARY), by="day")),
        ("@ask.share.of_income how much of my pay went", Query(measure="share_of_income")),
        (
            "@ask.compare how much dearer was {what|the taxi} than {what|the tram}",
            Query(where=Selection(words=("taxi",)), against=Selection(words=("tram",))),
        ),
        ("@ask.list مصاريف أقل من {below|50}", Query(where=Selection(below=50), measure="list")),
        (
            "@ask.compare more than {day|last month}?",
            Query(where=Selection(period=MARCH), against=Selection(period=FEBRUARY)),
        ),
    ],
)
def test_a_question_keeps_every_part(line, query):
    assert built(line) == [query]


@pytest.mark.parametrize(
    ("words", "start", "end"),
    [
        ("since we moved in june", "2025-06-01", "2026-03-11"),
        ("jan to march", "2026-01-01", "2026-03-31"),
        ("من 1 ل 10", "2026-03-01", "2026-03-10"),
        ("اول 10 ايام بالشهر", "2026-03-01", "2026-03-10"),
        ("بعد يوم 5", "2026-03-06", "2026-03-11"),
        ("هاد 30 يوم", "2026-02-10", "2026-03-11"),
        ("في العيد", "2025-06-06", "2025-06-09"),
        ("Q1", "2026-01-01", "2026-03-31"),
    ],
)
def test_words_that_are_known_to_be_a_time_are_read_whole(words, start, end):
    (query,) = built(f"@ask how much {{day|{words}}}")
    assert query.where.period == Period(date.fromisoformat(start), date.fromisoformat(end))


def test_a_follow_up_may_ask_for_the_rest_or_go_back_to_the_total():
    _, rest, total = built("@ask.count {what|food} @ask.also.rest and the rest @ask.also.sum what is their total")
    assert rest == Query(where=Selection(not_categories=("food",)), measure="count")
    assert total == Query(where=Selection(not_categories=("food",)))


def test_a_follow_up_changes_only_what_it_says():
    first, second, third = built(
        "@ask.mean {what|food} in {day|march} @ask.also and {day|the month before} @ask.also.largest the biggest"
    )
    assert second == first.model_copy(update={"where": Selection(period=FEBRUARY, categories=("food",))})
    assert third == second.model_copy(update={"measure": "largest"})


@pytest.mark.parametrize(
    "line",
    [
        "@ask how much {day|during the blorp}",
        "@ask {day|the 3 good months of last year}",
        "@spend {amount|20} or {amount|30}",
        "@answer {name|Tax pot}",
    ],
)
def test_what_cannot_be_read_makes_no_other_intent(line):
    with pytest.raises(UnreadableError):
        built(line)


def test_any_labels_on_any_message_make_intents_or_are_unreadable():
    luck, names = random.Random(7), trained_tagger().names
    lines = [line for path in writers()[::4] for line in path.read_text("utf-8").splitlines()]
    for example in map(read_example, luck.sample(lines, 250)):
        for act in luck.sample(sorted(BUILDERS), 12):
            few = ["", *luck.sample(names.roles, 3), *luck.sample(["amount", "day", "note", "which", "nth"], 2)]
            label = Label(
                0, act, frozenset(luck.sample(names.traits, 9)), tuple(luck.choices(few, k=len(example.marked.words)))
            )
            assert candidate((label,), example.marked, example.context).intents


@pytest.mark.parametrize(
    ("said", "paid"),
    [
        ("two", 2),
        ("first", 1),
        ("first two", 2),
        ("5", 5),
        ("قسطين", 2),
        ("قسط", 1),
        ("الأولى", 1),
        ("ثلاث", 3),
        ("دفعتين", 2),
    ],
)
def test_instalments_that_are_paid_are_counted(said, paid):
    (plan,) = built(f"@spend {{note|fees}} {{amount|9000}} in {{times|6}}, paid {{paid|{said}}}, next {{due|15 April}}")
    assert (plan.paid, plan.due) == (paid, date(2026, 4, 15))


@pytest.mark.parametrize(
    ("said", "turn", "month"),
    [("وهقبض في شهر {turn|8}", None, 8), ("ودوري {turn|8}", 8, None), ("وهقبض في الشهر {turn|الرابع}", 4, None)],
)
def test_a_turn_is_a_place_or_a_month_of_the_year(said, turn, month):
    (circle,) = built(f"@gamiya جمعية {{amount|500}} {{times|12}} شهر {said}")
    assert (circle.turn, circle.turn_month) == (turn, month)


def after(intent, line):
    example = read_example(line)
    example.context.dialogue.query = intent
    return list(build(example.labelling, example.marked, example.context))


def test_sums_that_are_only_joined_by_a_plus_are_an_entry_each():
    assert [one.amount for one in built("@spend {note|tea} {amount|5+7+2.5}")] == [5, 7, Decimal("2.5")]
    assert [one.amount for one in built("@spend {note|lunch} {amount|120}+{extra|15} tip")] == [135]


def test_an_article_on_its_own_fills_no_role():
    assert built("@ask what did {what|the} {tag|Dubai} trip cost") == [Query(where=Selection(tags=["Dubai"]))]


@pytest.mark.parametrize("asked", [ListAccounts(), ShowDebts(person="Omar"), Query(measure="count")])
def test_a_follow_up_that_changes_nothing_asks_the_last_question_again(asked):
    assert after(asked, "@ask.also and now? ## after: tea 5") == [asked]


def test_a_follow_up_can_add_to_the_subject():
    (query,) = after(Query(where=Selection(categories=["groceries"])), "@ask.also.plus and with the {what|taxi}")
    assert query.where == Selection(categories=["groceries"], words=["taxi"])


def test_a_follow_up_can_put_an_exception_back():
    but_two = Query(where=Selection(not_categories=["groceries"], not_words=["taxi"]))
    (query,) = after(but_two, "@ask.also.plus and with the {what|taxi}")
    assert query.where == Selection(not_categories=["groceries"])


def test_two_accounts_are_shown_together():
    assert built("@balance {account|bank} plus {account|cash}") == [ListAccounts(only=("bank", "cash"))]


def test_what_was_paid_back_is_asked_of_the_loans():
    loans, owed = built("@debts.history how much has {person|Omar} returned")
    assert (loans.where, owed) == (Selection(kinds=["loan"], people=["Omar"], ever=True), ShowDebts(person="Omar"))


def test_that_budget_is_the_one_last_spoken_of():
    (budget,) = after(SetBudget(category="food"), "@budget.that make that budget {amount|275} ## after: tea 5")
    assert budget == SetBudget(category="food", amount=275)


def test_a_month_or_a_quarter_names_all_its_days():
    assert built("@delete the {whichday|february} one") == [DeleteEntry(target=EntryRef(period=FEBRUARY))]
    assert built("@ask in {day|Q2}")[0].where.period == Period(date(2025, 4, 1), date(2025, 6, 30))


@pytest.mark.parametrize(
    ("said", "days"),
    [
        ("النص التاني من يناير", "2026-01-17 2026-01-31"),
        ("النصف الأول من العام الماضي", "2025-01-01 2025-06-30"),
        ("the second half of 2025", "2025-07-01 2025-12-31"),
        ("الاسبوع التاني من فبراير", "2026-02-08 2026-02-14"),
        ("up to the 10th", "2026-03-01 2026-03-10"),
        ("the week before", "2026-02-28 2026-03-06"),
        ("قبل شهرين", "2026-01-01 2026-01-31"),
        ("valentine's day", "2026-02-14 2026-02-14"),
    ],
)
def test_a_question_is_of_the_very_days_that_it_names(said, days):
    period = built(f"@ask spent {{day|{said}}}")[0].where.period
    assert f"{period.start} {period.end}" == days


def test_the_one_before_is_counted_from_the_period_beside_it():
    (query,) = built("@ask.compare {day|this month} vs {day|the month before}")
    assert (query.where.period, query.against.period) == (MARCH, FEBRUARY)


@pytest.mark.parametrize("said", ["on mondays", "كل يوم خميس", "ايام الجمعة"])
def test_every_such_weekday_is_no_one_day(said):
    assert built(f"@ask spent {{day|{said}}}") == [Query(by="weekday")]


def test_an_invoice_may_be_due_at_the_end_of_a_month():
    dues = [built(f"@invoice {{amount|9}} due {{due|end of {which} month}}")[0].due for which in ("the", "next")]
    assert dues == [date(2026, 3, 31), date(2026, 4, 30)]


def test_a_follow_up_to_a_comparison_is_still_one():
    first, second = built("@ask.compare {what|taxi} or {what|coffee} @ask.also and {day|last month}")
    assert (second.where.words, second.against.words) == (first.where.words, first.against.words)
    assert (second.where.period, second.against.period) == (FEBRUARY, FEBRUARY)


def test_a_comparison_from_one_month_to_another_is_of_those_two():
    (query,) = built("@ask.compare how did {what|food} change {day|from February to March}")
    assert (query.where.period, query.against.period) == (FEBRUARY, MARCH)


def test_every_such_weekday_keeps_its_month():
    (query,) = built("@ask what did {day|Fridays in February} cost")
    assert (query.by, query.where.period) == ("weekday", FEBRUARY)


@pytest.mark.parametrize(
    "line", ["@ask what do the top {limit|two} add up to", "@ask {day|this year} but not {day|February}"]
)
def test_a_question_that_would_get_another_figure_is_unreadable(line):
    with pytest.raises(UnreadableError):
        built(line)


def test_an_account_that_closes_the_message_is_for_all_of_it():
    entries = built("@spend {note|coffee} {amount|19} @spend and {note|a roll} {amount|12} {account|cash}")
    assert [entry.account for entry in entries] == ["cash", "cash"]


def test_a_range_is_read_with_the_word_that_joins_its_ends():
    (query,) = built("@ask {day|February} through {day|March}, what did I spend")
    assert query.where.period == Period(FEBRUARY.start, MARCH.end)


def test_a_name_with_an_ampersand_is_one_entry():
    (change,) = built("@fix knock {off|5} off {which|H&M} ## after: H&M 45")
    assert (change.target.words, change.change) == ("H&M", -5)


def test_a_bill_is_not_split_where_nothing_says_so():
    with pytest.raises(UnreadableError):
        built("@split spent {amount|50} on {note|lunch}")


@pytest.mark.parametrize(("part", "moved"), [("{amount|25%} of that", "116.25"), ("{amount|half} of it", "232.50")])
def test_a_part_of_the_entry_before_is_moved(part, moved):
    (transfer,) = built(f"@move put {part} in {{to|the bank}} ## after: invoice 465")
    assert transfer.amount == Decimal(moved)


def test_an_entry_that_is_said_to_be_monthly_comes_round_a_month_on():
    _, plan = built("@spend {note|DeepL} {amount|25} {day|yesterday}, @recurring.that it's monthly")
    assert (plan.note, plan.amount, plan.starts) == ("DeepL", 25, date(2026, 4, 10))


@pytest.mark.parametrize(
    ("words", "change"),
    [("until {due|the 26th}", {"due": date(2026, 3, 26)}), ("another {due|two weeks}", {"later_by": 14})],
)
def test_an_invoice_is_given_a_day_or_more_time(words, change):
    assert built(f"@invoice_due give {{person|Acme}} {words}") == [MoveInvoice(person="Acme", **change)]


def test_three_months_are_not_a_tuesday():
    (query,) = built("@ask دفعت كام {day|في التلات شهور}")
    assert query.where.period == Period(date(2025, 12, 12), date(2026, 3, 11))


def test_interest_is_no_business_income():
    assert built("@earn {note|فوايد الشهادة} {amount|300}")[0].category == "other"


@pytest.mark.parametrize(
    ("words", "due"),
    [("{due|may 1}", date(2026, 5, 1)), ("{due|للاحد}", date(2026, 3, 15)), ("{due|20 الشهر}", date(2026, 3, 20))],
)
def test_a_day_that_is_known_to_be_ahead_is_the_next_such(words, due):
    assert built(f"@invoice_due Acme {words}") == [MoveInvoice(due=due)]


@pytest.mark.parametrize("name", ["Hye-jin", "Mo", "عزوز", "والد يوسف", "اخوي الصغير"])
def test_a_persons_name_is_kept_whole(name):
    assert [debt.person for debt in built(f"@lend lent {{person|{name}}} {{amount|50}}")] == [name]


def test_a_mother_is_no_second_person():
    assert [debt.person for debt in built("@owe عليا {amount|450} {person|لجارتي ام ندى}")] == ["ام ندى"]


def test_a_capital_keeps_a_small_word_in_a_name():
    assert built("@open.bank next is {name|Up spending}")[0].name == "Up spending"
    assert built("@ask.income what did {what|Tonya} pay me")[0].where.words == ("Tonya",)
    assert built("@move {amount|9} to {to|the Capital One}")[0].to_account == "Capital One"


@pytest.mark.parametrize("thing", ["Pick n Pay", "wash and wax", "الغسيل والتشحيم"])
def test_one_new_sum_is_for_one_entry(thing):
    assert built(f"@fix the {{which|{thing}}} was {{amount|180}}") == [
        CorrectEntry(target=EntryRef(words=thing), amount=180)
    ]


def test_the_one_from_a_day_is_not_all_since():
    (deletion,) = built("@delete the {which|taxi} from {whichday|yesterday}")
    assert deletion.target.period == Period(YESTERDAY, YESTERDAY)


def test_a_repeat_is_not_of_another_thing_in_the_same_category():
    (entry,) = built("@repeat {which|internet} same as last month ## after: electricity 380")
    assert (entry.note, entry.amount) == ("internet", None)


def test_a_tag_keeps_its_underscores():
    assert built("@spend {note|قاعة} {amount|400} {tag|#عرس_حسن}")[0].tags == ("عرس_حسن",)


@pytest.mark.parametrize(
    "line", ["it was {qty|4} tickets not 3 ## after: tickets 330", "make it {qty|four} ## after: ticket 110"]
)
def test_another_count_keeps_the_price_of_one(line):
    assert built(f"@fix {line}")[0].amount == 440


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("paid Marcus {amount|150} for {note|assisting}", "Marcus assisting"),
        ("jewel {shop|osco} {amount|84}", "jewel osco"),
        ("comed {amount|84}", "comed"),
        ("{note|دوا الضغط} لماما {amount|500}", "دوا الضغط لماما"),
        ("ugh {note|coffee} was {amount|9} with Sara today", "coffee"),
    ],
)
def test_a_note_keeps_who_was_paid(line, note):
    assert built(f"@spend {line}")[0].note == note


def test_the_next_sum_is_no_part_of_a_weekday():
    first, _ = built("@spend {note|parking} {amount|14} {day|tuesday} @spend {amount|18} {day|monday}")
    assert first.date == YESTERDAY


def test_a_goal_before_a_numbered_month_ends_on_its_eve():
    assert built("@goal اجمع {amount|900} {name|للسفر} {until|قبل شهر 7}")[0].by == date(2026, 6, 30)


@pytest.mark.parametrize(("words", "month"), [("this one", 3), ("the one before", 1)])
def test_a_period_may_be_only_pointed_at(words, month):
    (query,) = after(Query(where=Selection(period=FEBRUARY)), f"@ask.also and {{day|{words}}}?")
    assert (query.where.period.start, query.where.period.days) == (date(2026, month, 1), 31)


@pytest.mark.parametrize(("said", "code"), [("pounds", None), ("Egyptian pounds", "EGP"), ("sterling", "GBP")])
def test_a_currency_word_that_would_change_nothing_is_asked_about(said, code):
    assert built(f"@currency everything is in {{currency|{said}}}")[0].currency == code
