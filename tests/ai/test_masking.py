import pytest
from hypothesis import given, settings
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
        "on 2026-03-14 12:30 I paid 1,250.50",
    ],
)
def test_ordinary_numbers_stay(text):
    assert mask(text) == text


def test_what_a_database_cannot_store_is_dropped():
    assert mask("tea\0 5\ud83d") == "tea 5"


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from(["otp", "pin", "password", "is", ":", " ", "\n", "1234", "٥٦", "رمز", "x"])))
def test_masking_keeps_the_length(parts):
    assert len(mask(text := "".join(parts))) == len(text)
