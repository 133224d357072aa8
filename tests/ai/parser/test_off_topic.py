import pytest

from tests.chat import Chat


async def saved(assistant, text):
    chat = Chat(assistant)
    await chat.say(text)
    return await chat.entries()


@pytest.mark.parametrize(
    "text",
    [
        "there's a suspicious 90 dollar payment at a pharmacy on my card",
        "a 3 euro fee is showing up on my statement",
        "refund of 70 is missing",
        "في رسوم 15 ريال بكشف حسابي",
        "حوالة 900 ما وصلتني",
        "diesel climbs to 22 pounds",
        "سعر الذهب يتجاوز 5000 جنيه",
        "الشركة تعلن أرباح 40 مليون ريال",
        "any tables for six tonight",
        "حجز عشاء ل 8",
        "snooze 15",
        "صحيني 6 الصبح",
        "a payment of 400 to the school won't go through",
        "find a booth for 6 at a grill",
        "freeze my 2 bank accounts",
        "طلبت 200 من الصراف ولم يخرج المبلغ",
        "أضف 7 Rings إلى قائمة الرياضة",
        "get a cab for 4",
        "protein for 3 eggs",
        "i earn 60k",
        "14 pounds in kilos",
        "شحن 70 يورو لسه معلق",
    ],
)
async def test_talk_of_another_kind_saves_nothing(assistant, text):
    assert await saved(assistant, text) == []


@pytest.mark.parametrize(
    ("text", "entry"),
    [
        ("paid 300 for the plumber, a part is missing though", "expense 300.00 EGP housing"),
        ("petrol climbs again, taxi 70", "expense 70.00 EGP transport"),
        ("table for four, dinner 850", "expense 850.00 EGP food"),
        ("اشتريت منبه ب 200", "expense 200.00 EGP"),
        ("thermostat 90 pounds", "expense 90.00 EGP"),
    ],
)
async def test_the_same_words_beside_a_real_payment_do_not_stop_it(assistant, text, entry):
    (found,) = await saved(assistant, text)
    assert found.startswith(entry)
