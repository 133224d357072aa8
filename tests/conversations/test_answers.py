"""How the answers read."""

import pytest

CARD = "I have a credit card, I owe 100"
PLUMBER = "remember the plumber is Ragab, 01001234567"


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ([CARD, "what do I owe?"], "Credit card: you owe 100 EGP"),
        (["افتكر إن السباك رقمه 01001234567", "سباك 250", "رقم السباك كام؟"], "01001234567"),
        ([PLUMBER, "what's the plumber's number?"], "01001234567"),
        ([PLUMBER, "forget the plumber's number"], "Forgotten"),
        (["I have 900 in cash", "can I afford a washer for 600?"], "300 EGP would be left"),
        (["معايا 5000 كاش", "بفكر أشتري غسالة ب 18 ألف", "اقدر اشتريها؟"], "فينقصك 13,000"),
        (["thinking of buying a washer for 600", "can I afford it?"], "no balance to set 600 EGP against"),
        (["فكرني بفاتورة النت يوم 10 كل شهر 450 جنيه", "دفعت النت"], "450 ج.م · فاتورة النت"),
        (["سلفت دينا 400", "دينا مش هتدفع خلاص سامحتها"], "أسقطت 400"),
        (["ميزانية الأكل 600", "زود ميزانية الأكل 100", "لا خليها زي ما كانت", "ميزانية الأكل كام؟"], "600 ج.م"),
        (["food budget 600", "raise it by 100", "never mind, leave it as it was", "/budget"], "600 EGP a month"),
        (["lunch 50", "monthly summary"], "Food: 50 EGP"),
        (["salary 900", "lunch 50", "summary of this month"], "received 900 EGP"),
        (["food budget 300", "lunch 50", "summary of this month"], "250 EGP"),
        (["صباح الخير"], "صباح النور"),
        (["lunch 50", "morning"], "Good morning"),
        (["استلفت من ماما 200"], "عليك لماما"),
        (["استلفت من البواب 200"], "عليك للبواب"),
        (["استلفت من Sam 200"], "عليك لـSam"),
        (["دخلت جمعية 1000 في الشهر 10 شهور ودوري الرابع"], "10,000 ج.م يوم"),
        (["فكرني بكرة أدفع الباص"], "سأذكّرك غدًا"),
        (["remind me on Thursday to pay the school bus"], "morning: pay the school bus"),
        (["معايا 2000 كاش", "الكاش اللي معايا فعلا 1200 بس"], "نقص رصيدك 800"),
        (["I have 50 in cash", CARD, "dentist 5 by card", "that was cash"], "to “Cash”.\nCredit card: you owe 100"),
        (["عايز أحوش 20000 للابتوب", "وفرت 500 لهدف لابتوب"], "▱" * 10),
    ],
)
async def test_the_answer_holds(chat, said, expected):
    assert expected in await chat.tell(*said)


@pytest.mark.parametrize(
    ("said", "unwanted"),
    [
        (["shoes 850", "returned the shoes", "lunch 50", "/month"], "Shopping"),
        (["shoes 850", "returned the shoes", "lunch 50", "chart"], "Shopping"),
        (["lunch 50", "/export", "/accounts"], "Which format"),
        (["lent Mona 1500", "debts"], "1. "),
        (["سلفت دينا 400", "دينا مش هتدفع ومش هسامحها"], "أسقطت"),
        ([PLUMBER, "what's the dentist's number?"], "01001234567"),
    ],
)
async def test_the_answer_leaves_out(chat, said, unwanted):
    assert unwanted not in await chat.tell(*said)


@pytest.mark.parametrize("said", [("chart", "and the budgets?"), ("اعملي رسم بياني", "وللميزانية؟")])
async def test_a_chart_leads_on_to_that_of_the_budgets(chat, said):
    await chat.tell("food budget 300", "lunch 50", *said)
    assert chat.answers[-1].file.name == "daftar-budgets.png"


@pytest.mark.parametrize("said", ["انت غبي", "زي امبارح"])
async def test_what_states_no_fact_is_not_offered_to_be_kept(chat, said):
    await chat.say(said)
    assert chat.answers[-1].buttons == []


async def test_a_trend_ends_today_and_marks_an_empty_month(chat, monkeypatch):
    drawn = []

    async def draw(picture):
        drawn.append(picture)
        return b""

    monkeypatch.setattr("commands.reports.charts.draw", draw)
    await chat.tell("lunch 50 on 5 January", "spending trend")
    assert "Mar 11" in drawn[0].subtitle
    assert [bars[0].figure for _, bars in drawn[0].body.groups] == ["50", "0", "0"]
