from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.parser.readers.amounts import read_amounts, read_currency
from ai.parser.readers.numbers import read_ordinal
from ai.parser.text.sentence import Sentence

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def quantities(text, home="EGP"):
    return [span.value for span in read_amounts(Sentence(text), home)]


def amounts(text, home="EGP"):
    return ", ".join(f"{q.value.normalize():f} {q.currency or ''}".strip() for q in quantities(text, home))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("62,75", "62.75"),
        ("3,480.25", "3480.25"),
        ("3.480,25", "3480.25"),
        ("٣٬٤٨٠٫٢٥", "3480.25"),
        ("4.500", "4500"),
        ("12.345", "12.345"),
        ("2,00,000", "200000"),
        ("7 654 321", "7654321"),
        ("85 000", "85000"),
        ("a sofa for 18 500", "18500"),
        ("غسالة ب 14 500", "14500"),
        ("loyer 3 200 dh", "3200 MAD"),
        ("gum .75", "0.75"),
        ("1.125 million", "1125000"),
        ("2½ dollars", "2.5 USD"),
        ("ميتين خمسة وأربعين", "245"),
        ("خمسطعش الف", "15000"),
        ("تلات تلاف وسبعمية", "3700"),
        ("ألفاً ومئتين", "1200"),
        ("ألفا درهم", "2000 AED"),
        ("8 آلاف و250", "8250"),
        ("sab3a w talateen", "37"),
        ("alfen w nos", "2500"),
        ("vingt cinq", "25"),
        ("باكوين وربع", "2250"),
        ("ستة الا ربع", "5.75"),
        ("ميتين الا عشرة", "190"),
        ("ربع أرنب", "250000"),
        ("ربع مية", "400"),
        ("ايجار 6ك", "6000"),
        ("three and a half grand", "3500"),
        ("a quarter of a million", "250000"),
        ("nineteen hundred", "1900"),
        ("six point zero five", "6.05"),
        ("سبعة فاصلة خمسة وعشرين", "7.25"),
        ("ريالين وربع", "2.25 SAR"),
        ("لبان بجنيه", "1 EGP"),
        ("a buck twenty", "1.2 USD"),
        ("تسعة جنيه وخمسة وسبعين قرش", "9.75 EGP"),
        ("مترو8ج", "8 EGP"),
        ("ج.م 70", "70 EGP"),
        ("Rs.900", "900 INR"),
        ("€1.5k", "1500 EUR"),
        ("bus15", "15"),
        ("b7", "7"),
        ("TRY 90", "90 TRY"),
        ("try 90", "90"),
        ("one seventy-five", "175"),
        ("zero point six", "0.6"),
        ("3 3/4", "3.75"),
        ("six thousand, four hundred", "6400"),
        ("7 thousand and 35", "7035"),
        ("half a dozen", "6"),
        ("a tenner", "10"),
        ("a $6 latte", "6 USD"),
        ("A$6", "6 AUD"),
        ("65p", "0.65 GBP"),
        ("a penny", "0.01 GBP"),
        ("7€20", "7.2 EUR"),
        ("paid 18 dollars and 75 for lunch", "18.75 USD"),
        ("4 dinars, 250 fils", "4.25 KWD"),
        ("ستة دنانير و750", "6.75 KWD"),
        ("تسعة ريالات وهللتان", "9.02 SAR"),
        ("سبعة جنيهات وقرش واحد", "7.01 EGP"),
        ("30 Icelandic krónur", "30 ISK"),
        ("خمسين دولار نيوزيلندي", "50 NZD"),
        ("صفر", "0"),
        ("واحد", "1"),
        ("ثلاثة أرباع الدينار", "0.75 KWD"),
        ("six and one half", "6.5"),
        ("2 crore rupees", "20000000 INR"),
        ("R$ 70", "70 BRL"),
        ("₱300", "300 PHP"),
        ("three dimes", "0.3 USD"),
        ("4mn", "4000000"),
        ("900 mn el bank", "900"),
        ("تسعة نقطة خمسة", "9.5"),
    ],
)
def test_one_amount(text, expected):
    assert amounts(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("بنزين 95 450", "95, 450"),
        ("شاي 15 و40 تاكسي", "15, 40"),
        ("paid 3 330ml cans", "3, 330"),
        ("عصير بتلاتين وكيكة بستين", "30, 60"),
        ("ايجار 4 الاف و300 كهربا", "4000, 300"),
        ("5k and 300 for gas", "5000, 300"),
        ("200 الف و 300 الف", "200000, 300000"),
        ("3 $4 donuts", "3, 4 USD"),
        ("card **7788 AED 40", "7788, 40 AED"),
        ("taxi 30 dollars and 45 for lunch", "30 USD, 45"),
        ("شاي 5 جنيه و50", "5 EGP, 50"),
        ("two thirty dollar shirts", "2, 30 USD"),
        ("lunch for 3 450", "3, 450"),
        ("4x25", "4, 25"),
        ("عيش 12 ونص كيلو جبنة 70", "12, 70"),
        ("بسطرمة 250 جم ب 180", "250, 180"),
        ("3 باكو بسكوت ب 45", "3, 45"),
        ("كرتونة مية ب 95", "95"),
    ],
)
def test_separate_numbers_stay_apart(text, expected):
    assert amounts(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "3amalt eh embare7",
        "3m bdawer",
        "at 9:45",
        "8 pm",
        "الساعة 4",
        "14/2/2026",
        "01098765432",
        "778899001122",
        "1e9",
        "the 3rd one",
        "not that one",
        "الف مبروك",
        "فاتورة المية",
        "add a euro wallet",
        "half of it",
    ],
)
def test_what_is_no_amount(text):
    assert amounts(text) == ""


@pytest.mark.parametrize(
    ("text", "home", "expected"),
    [
        ("4.250", "KWD", "4.25"),
        ("4.250 KD", "EGP", "4.25 KWD"),
        ("4,250", "KWD", "4250"),
        ("4,250", "TND", "4.25"),
        ("15.000", "IQD", "15000"),
        ("9 دنانير", "BHD", "9 BHD"),
        ("9 دنانير", "ILS", "9 JOD"),
        ("four fifty", "USD", "4.5"),
        ("9 pounds", "EGP", "9 EGP"),
        ("9 pounds", "SAR", "9 GBP"),
        ("9 جنيه", "SAR", "9 EGP"),
        ("9 dollars", "CAD", "9 USD"),
        ("250 فلس", "JOD", "0.25 JOD"),
        ("25 فلس", "AED", "0.25 AED"),
        ("35 قرش", "JOD", "0.35 JOD"),
        ("80 cents", "EUR", "0.8 EUR"),
        ("60 mad", "MAD", "60 MAD"),
    ],
)
def test_the_home_currency_settles_what_is_shared(text, home, expected):
    assert amounts(text, home) == expected


def test_a_span_covers_the_currency_and_keeps_the_prefix():
    sentence = Sentence("كتاب بتسعين جنيه امبارح")
    [span] = read_amounts(sentence, "EGP")
    assert (sentence.cut(span.start, span.end), span.prefix, span.value.spelled) == ("بتسعين جنيه", "ب", True)


def test_money_is_told_from_a_bare_number():
    assert [quantity.money for quantity in quantities("7, 7k, 7 grand, $7")] == [False, False, True, True]


def test_a_currency_is_read_with_no_number():
    assert read_currency(Sentence("حساب بالريال القطري"), 1, "SAR").value == "QAR"


@pytest.mark.parametrize(
    ("text", "expected"),
    [("الأولانية", 1), ("التالت", 3), ("4th", 4), ("twenty-third", 23), ("الثاني والعشرين", 22), ("الأخير", -1)],
)
def test_ordinals(text, expected):
    assert read_ordinal(Sentence(text), 0).value == expected


ENGLISH = (
    "one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
ENGLISH_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
ARABIC = (
    "واحد اتنين تلاتة أربعة خمسة ستة سبعة تمانية تسعة عشرة "
    "حداشر اتناشر تلتاشر أربعتاشر خمستاشر ستاشر سبعتاشر تمنتاشر تسعتاشر"
)
ARABIC_TENS = "عشرين تلاتين أربعين خمسين ستين سبعين تمانين تسعين"
ARABIC_HUNDREDS = "مية ميتين تلتمية ربعمية خمسمية ستمية سبعمية تمنمية تسعمية"


def in_english(number):
    for size, name in ((10**6, "million"), (1000, "thousand"), (100, "hundred")):
        if number >= size:
            return f"{in_english(number // size)} {name} {in_english(number % size)}".strip()
    if number >= 20:
        return f"{ENGLISH_TENS.split()[number // 10 - 2]}-{in_english(number % 10)}".strip("-")
    return ENGLISH.split()[number - 1] if number else ""


def in_arabic(number):
    if number >= 1000:
        size, name = (10**6, "مليون") if number >= 10**6 else (1000, "ألف")
        count = number // size
        parts = [{1: name, 2: f"{name}ين"}.get(count) or f"{in_arabic(count)} {name}", in_arabic(number % size)]
    elif number >= 100:
        parts = [ARABIC_HUNDREDS.split()[number // 100 - 1], in_arabic(number % 100)]
    elif number >= 20:
        parts = [in_arabic(number % 10), ARABIC_TENS.split()[number // 10 - 2]]
    else:
        parts = [ARABIC.split()[number - 1] if number else ""]
    return " و".join(filter(None, parts))


@seeded
@given(st.integers(1, 999) | st.integers(1, 999_999_999), st.sampled_from([in_english, in_arabic]))
def test_numbers_in_words_are_read_back(number, spell):
    assert amounts(spell(number)) == str(number)


@seeded
@given(
    st.integers(1, 99_999_999_999),
    st.sampled_from([",.", ".,", "٬٫"]),
    st.sampled_from(["0123456789", "٠١٢٣٤٥٦٧٨٩"]),
    st.sampled_from(["{:,.2f}", "{:.2f}"]),
)
def test_numbers_in_digits_are_read_back(cents, separators, digits, form):
    value = Decimal(cents) / 100
    text = form.format(value).translate(str.maketrans(",.0123456789", separators + digits))
    assert [quantity.value for quantity in quantities(text)] == [value]
