import pytest
from hypothesis import given
from hypothesis import strategies as st

from ai.masking import mask


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Your OTP is 482913. It expires in 3 minutes", "482913"),
        ("771204 is your Nile Bank verification code", "771204"),
        ("Use 5521 as your one-time password", "5521"),
        ("OTP for your purchase of EGP 2500.00 at JUMIA with card 7788 is 9034", "9034"),
        ("Enter code 4410 to log in. Never share it", "4410"),
        ("Your code: 118-204", "118-204"),
        ("رمز التحقق: ٧٧٤١٢٠ لا تشاركه مع أحد", "٧٧٤١٢٠"),
        ("كلمة مرور لمرة واحدة\nالرمز: 8821\nالمبلغ: 1500.00 ريال", "8821"),
        ("الرقم السري للفيزا ٤٤٩١", "٤٤٩١"),
        ("الرقم السري بتاع الكارت هو 4491", "4491"),
        ("remember my pin is 0912", "0912"),
        ("my pin for the blue card is 7310", "7310"),
        ("cvv 318", "318"),
        ("my bank password is Tr0ub4dor&3 ok", "Tr0ub4dor&3"),
        ("الباسورد بتاعي sunny_day", "sunny_day"),
        ("password hunter22", "hunter22"),
        ("Your login code is K7P2QX", "K7P2QX"),
        ("G-771204 is your Google verification code", "G-771204"),
        ("Signal code 59104", "59104"),
        ("Your code for Careem is 7731", "7731"),
        ("90417 is your Instagram code", "90417"),
        ("Your WhatsApp code 118-204", "118-204"),
        ("OTP: 7 7 1 2", "7 7 1 2"),
        ("Type 771204 to confirm your transfer of SAR 900 to Huda", "771204"),
        ("To log in, enter 5000", "5000"),
        ("Please use 3391 for verification", "3391"),
        ("771204. Do not share it with anyone", "771204"),
        ("Ref 88213345. Never share your OTP 771204", "771204"),
        ("استخدم ٧٧١٢٠٤ لتأكيد عملية شراء بمبلغ 250 جنيه", "٧٧١٢٠٤"),
        ("لإتمام الدفع يرجى إدخال الرقم 7712", "7712"),
        ("كود واتساب 771204", "771204"),
        ("رمز التفعيل هو K7P2QX", "K7P2QX"),
        ("771204\nلا تشاركه مع أحد", "771204"),
    ],
)
def test_a_secret_is_masked_and_nothing_else(text, secret):
    assert mask(text) == text.replace(secret, "•" * len(secret))


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("4012888888881881", "••••••••••••1881"),
        ("paid 50 with 5105 1051 0510 5100 today", "paid 50 with •••• •••• •••• 5100 today"),
        ("3782-822463-10005", "••••-••••••-•0005"),
        ("كارتي ٤٥٦٧١٢٣٤٩٨٧٦٥٤٣٢", "كارتي ••••••••••••٥٤٣٢"),
        ("card 4012 8888 8888 1881 12/28 cvv: 123", "card •••• •••• •••• 1881 12/28 cvv: •••"),
        ("بطاقتي5105105105105100", "بطاقتي••••••••••••5100"),
        ("POS4012888888881881CAIRO", "POS••••••••••••1881CAIRO"),
        ("paid the phone bill with 4012888888881881", "paid the phone bill with ••••••••••••1881"),
        ("taxi 85 4012 8888 8888 1881 1228", "taxi 85 •••• •••• •••• 1881 1228"),
        ("visa 40 12 88 88 88 88 18 81", "visa •• •• •• •• •• •• 18 81"),
    ],
)
def test_a_card_number_keeps_its_last_four_digits(text, masked):
    assert mask(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "remember my gym locker is 482",
        "paid 1500 for the code course",
        "discount code saved me 2000, paid 3500",
        "forgot my pin, rent is 5000",
        "forgot my password and paid 1200 to fix the laptop",
        "the door code is 4821",
        "كود الخصم وفر لي 2000",
        "رقم العداد 4012888888881881",
        "call 00201001234567 or +9647701234567",
        "1500 2000 3500 1250",
        "4500\n2000\n3500\n1250",
        "on the card 450 320 1275 85 612 40",
        "use 5000 to complete the payment",
        "paid 4825 to confirm the booking",
        "استخدم 3000 لإكمال القسط",
        "bought Clean Code 1250",
        "the code course is 15000",
        "forgot the code, rent is 4512",
        "7250 for the gift, don't tell anyone",
        "otp never came, dafa3t 50 fel 2ahwa",
        "EGP1234 was debited, ref: 771204. Never share your OTP. Call 19623",
        "IBAN SA03 8000 0000 4012 8888 8888",
        "on 2026-03-14 12:30 I paid 1,250.50",
    ],
)
def test_ordinary_numbers_stay(text):
    assert mask(text) == text


@pytest.mark.parametrize("gap", ["\u00a0", "  ", " - ", "\n", "–", ".", "/", "_", " \u200f"])
def test_a_card_number_is_found_whatever_parts_its_groups(gap):
    assert mask(gap.join(["4012", "8888", "8888", "1881"])) == gap.join(["••••", "••••", "••••", "1881"])


@pytest.mark.parametrize(
    "text", ["Enter 771204 to complete your payment of EGP 90", "استخدم 771204 للتحقق من شراء بمبلغ 250 جنيه من نون"]
)
async def test_a_code_that_comes_with_a_sum_books_nothing(chat, text):
    await chat.say(text)
    assert await chat.entries() == []


async def test_a_statement_leaves_no_card_number_in_the_books_or_its_report(chat):
    rows = "2026-03-01,POS 4012888888881881 BAKERY,-40\n2026-03-02,4012 8888 8888 1881,oops\n2026-03-03,Tea,-5\n"
    for _ in range(2):
        await chat.upload("4012888888881881.csv", f"Date,Description,Amount\n{rows}".encode())
    books = await chat.export()
    assert [entry["note"] for entry in books["transactions"]] == ["POS ••••••••••••1881 BAKERY", "Tea"]
    assert "8888" not in str(books["messages"]) + await chat.say("/undo")


def test_what_a_database_cannot_store_is_dropped():
    assert mask("tea\0 5\ud83d") == "tea 5"


@given(st.lists(st.sampled_from(["otp", "pin", "password", "is", ":", " ", "\n", "1234", "٥٦", "رمز", "x"])))
def test_masking_keeps_the_length(parts):
    assert len(mask(text := "".join(parts))) == len(text)
