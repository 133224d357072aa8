from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ai.context import Context
from ai.intents.entries import RecordEntry
from ai.intents.talk import NotUnderstood
from ai.masking import mask
from ai.parser.bank.message import read_bank_message, read_bank_messages
from ai.parser.text.sentence import Sentence
from storage.records import Book, User

CONTEXT = Context(User(1, "Mona", "en", "UTC"), Book(1, "EGP"), datetime(2026, 3, 14, 12, tzinfo=UTC))

# Each message, and its kind, amount, currency, account, note and category.
ENTRIES = {
    "Dear customer, EGP 342.50 was spent on your credit card **7788 at SEOUDI MAADI on 13/03. Avl limit EGP 9,100": (
        "expense 342.50 EGP card|SEOUDI MAADI|groceries"
    ),
    "Available balance AED 2,210.00 after a purchase of AED 61.00 at ENOC 1044 with card ending 9012": (
        "expense 61.00 AED bank|ENOC|transport"
    ),
    "PoS purchase\nFee: SAR 1.15\nAmount: SAR 47\nCard: *5520\nAt: Nahdi Pharmacy\nOn: 26-03-12 19:04": (
        "expense 47 SAR bank|Nahdi Pharmacy|health"
    ),
    "Card Transaction\nCard XXXX7001\nUSD 12.99\nSPOTIFY AB      STOCKHOLM   SE\n12/03/26 08:10": (
        "expense 12.99 USD bank|SPOTIFY AB|entertainment"
    ),
    "Your A/C XX3310 is debited with KWD 4.250 for TALABAT on 12-Mar-26. Never share your OTP with anyone.": (
        "expense 4.250 KWD bank|TALABAT|food"
    ),
    "QAR 90.00 was charged to card 2204 at WOQOD. Current balance QAR 800.00. Enjoy 10% off on dining!": (
        "expense 90.00 QAR bank|WOQOD|transport"
    ),
    "You have sent EGP 600 to Salma Adel via InstaPay. Ref no 55120098": "expense 600 EGP bank|Salma Adel|other",
    "AED 700.00 transferred from your account 0098 to Omar Zaki. Fee AED 1.05": "expense 700 AED bank|Omar Zaki|other",
    "شراء\nبطاقة:6612;مدى\nمبلغ:SAR 23\nلدى:البيك\nفي:26-3-13 21:40": "expense 23 SAR bank|البيك|food",
    "تم تحويل ٢٥٠ جنيه لرقم 01001234567 مصاريف الخدمة ١ جنيه رصيد حسابك في فودافون كاش الحالي ٩٠ جنيه": (
        "expense 250 EGP wallet|01001234567|other"
    ),
    "عميلنا العزيز، تم خصم 85 ج.م من بطاقتكم الائتمانية المنتهية بـ 4410 لدى UBER TRIP بتاريخ 13/03/2026": (
        "expense 85 EGP card|UBER TRIP|transport"
    ),
    "سداد فاتورة\nمن حساب: **1180\nمبلغ: 310.40 SAR\nالمفوتر: الشركة السعودية للكهرباء": (
        "expense 310.40 SAR bank|الشركة السعودية للكهرباء|bills"
    ),
    "حوالة محلية صادرة\nمن: 1180\nإلى: خالد\nمبلغ: 900 SAR\nرسوم: 0.58 SAR": "expense 900 SAR bank|خالد|other",
    "تم دفع مبلغ 120 جنيه لدى فودافون عن طريق فوري. رقم العملية 99120034": "expense 120 EGP bank|فودافون|bills",
    "Your card 7001 AED 50 at ZARA. Avl Bal AED 100": "expense 50 AED bank|ZARA|shopping",
    "Credit card payment of AED 45.00 at IKEA, card ending 9012": "expense 45 AED card|IKEA|shopping",
    "خصم: قسط تمويل\nالقسط: 980.50 SAR\nمن: 1180\n26/3/10 09:15": "expense 980.50 SAR bank||other",
    "Votre carte 7001 a été débitée de 250,00 MAD chez MARJANE": "expense 250 MAD bank|MARJANE|groceries",
    "عمولة بقيمة 1 دينار اردني من حسابكم 7001 الرصيد المتوفر 20 دينار": "expense 1 JOD bank||other",
    "تم خصم رسوم 15 جنيه من حسابك رقم 7001": "expense 15 EGP bank||other",
    "Salary of AED 14,000.00 has been credited to your account XX5521. Avl Bal AED 15,020.10": (
        "income 14000 AED bank||salary"
    ),
    "Dear customer, you have received JOD 35.000 from RANA ODEH via CliQ": "income 35 JOD bank|RANA ODEH|other",
    "BHD 20.000 was transferred to your account 4471 from Ali Hasan": "income 20 BHD bank|Ali Hasan|other",
    "تم استلام مبلغ 300 جنيه من رقم 01112345678 رصيد محفظتك الحالي 420 جنيه": "income 300 EGP wallet|01112345678|other",
    "تم إضافة تحويل لحظي لبطاقتكم بمبلغ 750 جم من علي عادل رقم مرجعي 7712": "income 750 EGP bank|علي عادل|other",
    "Cashback of AED 18.00 has been credited to your credit card ending 9012": "income 18 AED card||other",
    "Your purchase of AED 149.00 at ZARA has been reversed to card ending 9012": "refund 149 AED bank|ZARA|shopping",
    "استرداد مبلغ\nبطاقة: *6612\nمبلغ: 64 SAR\nمن: Amazon": "refund 64 SAR bank|Amazon|shopping",
    "Purchase EGP640.00 EL EZABY PHARMACY card *4410 Bal EGP3,100.00": "expense 640 EGP bank|EL EZABY PHARMACY|health",
    "A late fee of AED 230.00 has been levied on your credit card 8046": "expense 230 AED card||other",
    "ATM withdrawal fee of EGP 10.00 was debited from your account 1234": "expense 10 EGP bank||other",
    "Your instalment of EGP 2,300 due on 05/03 has been debited from your account 1234": "expense 2300 EGP bank||other",
    "We have received your payment of AED 90 for your internet bill. Next bill is due 10/04": (
        "expense 90 AED bank||bills"
    ),
    "تم خصم 350 جم من بطاقتكم 4410 لدى ZARA. في حالة رفض العملية اتصل 19666": "expense 350 EGP bank|ZARA|shopping",
    "Transfer to 041***001 EGP 1,500.00+ Your available balance is EGP 3,905.12": "income 1500 EGP bank||other",
    "Nile Bank: EGP 88.50 spent @ GOURMET, Card **7719, 11.03.2026": "expense 88.50 EGP bank|GOURMET|groceries",
    "Gulf Bank: QAR 31.00, KFC, card ending 0265. Funds available QAR 900.00": "expense 31.00 QAR bank|KFC|food",
    "PayNow: Dana Reed paid you $18.00": "income 18.00 USD bank||other",
    "استلمت 12.500 د.ب من سلمى. رصيدك 90.250 د.ب": "income 12.500 BHD bank|سلمى|other",
    "قيد لحسابك 2000***18 راتب بمبلغ 700 دينار بحريني": "income 700 BHD bank||salary",
    "تم تحصيل شيك رقم 55120 بقيمة 9000 جم لحسابكم": "income 9000 EGP bank||other",
    "Your failed withdrawal of EGP 900 has been reversed to your account 1234": "refund 900 EGP bank||other",
    "شراء\nعبر:6612;مدى\nبـSAR 19\nلـKUDU\n12/3/26 08:11": "expense 19 SAR bank|KUDU|food",
    "Interest of AED 70.50 has been charged to your credit card XX4410": "expense 70.50 AED card||other",
    "تم إضافة فوائد بمبلغ 90 جم على بطاقتكم الائتمانية رقم 5561": "expense 90 EGP card||other",
    "Purchase of EGP 50.00 at Zara with card ending 4417. EGP 900.00 left": "expense 50 EGP bank|Zara|shopping",
    "Interest of AED 7.50 has been paid to your account XX4410": "income 7.50 AED bank||other",
    "AED 300.00 has been credited to Omar Zaki from your account XX2201": "expense 300 AED bank|Omar Zaki|other",
    "Maintenance fee of AED 26.25 was debited from account XX2201 as its minimum was not kept": (
        "expense 26.25 AED bank||other"
    ),
    "Purchase of AED 45.00 at NOON with card ending 4410. You earned 45 points": "expense 45 AED bank|NOON|shopping",
}
# Each message, and its amount, source and target.
TRANSFERS = {
    "EGP 2,000.00 was withdrawn from your account **3310 at NILE BANK ATM ZAMALEK": "2000 bank cash",
    "Your debit card 7001 was used for AED 500.00 at ATM Marina Walk": "500 bank cash",
    "سحب صراف آلي\nبطاقة: *6612\nمبلغ: 400 SAR\nالرصيد: 1,900 SAR": "400 bank cash",
    "تم سحب 500 جنيه من محفظتك. رصيدك الحالي 35 جنيه": "500 wallet cash",
    "Cash deposit of AED 3,000.00 to your account XX5521 was successful": "3000 cash bank",
    "تم إيداع 1500 جنيه في حسابك رقم 7001 عبر الصراف الآلي": "1500 cash bank",
    "We have received your payment of AED 2,400.00 for credit card ending 9012. Thank you": "2400 bank card",
    "تم سداد مبلغ 5000 جم لبطاقتكم الائتمانية رقم 4410": "5000 bank card",
    "تم شحن محفظتك بمبلغ 200 جنيه": "200 bank wallet",
    "EGP 5,000 was transferred from your account 1234 to your credit card 4410": "5000 bank card",
    "Payment of AED 4,200.00 has been received on your card XXXX8046": "4200 bank card",
    "تم تحويل 500 جم من حسابكم 1234 إلى محفظتكم": "500 bank wallet",
    "AED 3,000.00 was transferred from your account XX2201 to your account XX2202": "3000 bank None",
}
NO_ENTRY = {
    "code": [
        "904112 is the OTP for your purchase of AED 80.00 at NOON with card ending 9012",
        "Your code is 5521. Do not share it",
        "رمز مؤقت: 7741\nلعملية شراء\nمبلغ: 250 SAR\nلدى: Jarir",
    ],
    "declined": [
        "Purchase of SAR 320.00 at EXTRA on card *5520 was declined",
        "Your transfer of EGP 900 could not be completed",
        "عملية مرفوضة\nبطاقة: *6612\nمبلغ: 75 SAR\nالسبب: الرصيد غير كاف",
        "Your transaction of EGP 900 failed. Any amount deducted will be refunded within 3 days",
        "محاولة شراء بمبلغ 1200 جم لدى AMAZON ببطاقتكم 4410 الموقوفة",
        "Txn of AED 410.00 at IKEA on card XX7731 was not permitted",
        "نأسف لعدم إتمام المعاملة على بطاقتكم رقم 3318 بمبلغ 900 جم لدى ZARA",
    ],
    "offer": [
        "Spend AED 500 or more with your credit card and get AED 50 back. T&Cs apply",
        "Your credit card **7788 payment of EGP 1,200.00 is due on 25/03/2026",
        "EGP 450.00 will be debited from your account **3310 tomorrow",
        "Card **7788 is now linked to a new device. Please call 16000 if you did not do this",
        "Hany Fouad has requested EGP 300 from your InstaPay account",
        "The available balance in your account XX5521 is AED 1,020.10",
        "عميلنا العزيز، نذكرك بسداد قسط بقيمة 2300 جنيه قبل يوم 25",
        "استمتع بخصم 100 جنيه عند الشراء ببطاقتك. تطبق الشروط",
        "تم تغيير حد السحب اليومي لبطاقتك 4410 إلى 30000 جنيه بنجاح",
        "تم إضافة 500 نقطة إلى رصيد نقاطك. رصيدك الحالي 2300 نقطة",
        "Your loan of EGP 150,000 has been approved. Visit the branch to sign",
        "Your transfer of EGP 5,000.00 is pending",
        "Your card 8046 payment due is AED 4,200. Ignore if already paid",
        "Get EGP 100 cashback on your first purchase with Apple Pay",
        "You have used 80% of your AED 9,000 limit on card 7733",
        "عزيزنا العميل، فاتورة الغاز بقيمة 90 جنيه جاهزة للدفع",
        "Your new card has been dispatched. Ref SR4410021",
        "تم تسجيل جهاز جديد\nالجهاز: iPhone 14\nفي: 26-3-12 10:10",
        "تفعيل بطاقة\nبطاقة: 4471;مدى\nحد الشراء: 20000 SAR\nفي: 26-3-12 10:10",
        "Standing order of AED 1,500.00 from your account XX2201 to Sami on 20/03/2026",
        "Your payment of AED 120.00 for Namshi is on 16 Mar",
        "Convert your purchase of AED 2,400.00 at IKEA on card ending 7731 into 12 instalments",
        "Dear customer, please deposit EGP 2,400 to your account XX0021",
        "عميلنا العزيز يجب سداد مبلغ 2400 جم على بطاقتكم رقم 5561",
        "Pending Transfer\nAmount: 300 SAR\nTo: FAHAD\nOn: 12/03/26 10:00",
    ],
}


def read(text):
    return read_bank_message(Sentence(mask(text)), CONTEXT)


@pytest.mark.parametrize(("text", "expected"), ENTRIES.items())
def test_a_payment_is_an_entry(text, expected):
    facts, note, category = expected.split("|")
    kind, amount, currency, account = facts.split()
    entry = read(text)
    assert (entry.kind, entry.amount, entry.currency, entry.account) == (kind, Decimal(amount), currency, account)
    assert (entry.note, entry.category) == (note, category)


@pytest.mark.parametrize(("text", "expected"), TRANSFERS.items())
def test_moving_ones_own_money_is_a_transfer(text, expected):
    amount, source, target = expected.split()
    entry = read(text)
    assert (entry.kind, entry.amount, entry.account) == ("transfer", Decimal(amount), source)
    assert str(entry.to_account) == target


@pytest.mark.parametrize(("reason", "text"), [(reason, text) for reason in NO_ENTRY for text in NO_ENTRY[reason]])
def test_codes_declines_and_notices_save_nothing(reason, text):
    assert read(text) == NotUnderstood(reason=reason)


@pytest.mark.parametrize(
    "text",
    [
        "paid 50 by card at zara",
        "card 450 groceries",
        "my card was declined at the shop, paid 200 cash",
        "open a bank account ending 7001 with 5000",
        "new account, current balance 5000",
        "what is the available balance on my card ending 7001?",
        "remember my pin is 4410",
        "taxi: 40\nlunch: 120\ncoffee: 55",
        "تم خصم 50 جنيه من حسابي",
        "يرجى تسجيل غداء بقيمة 50 ريال",
        "دفعت فاتورة بقيمة 300 بالبطاقة",
        "استلمت حوالة بمبلغ 500 من اخويا",
        "your answer is wrong, the taxi was 60",
        "تقدر تسجل مصروف بقيمة 50 جنيه قهوة",
        "add a payment of 300 for ref books",
        "Lunch: 12.50 USD",
        "Today:\ntaxi EGP 45.00\nlunch EGP 80.00",
        "paid 50 with card 4417",
        "Lunch EGP 80.00 paid by card 4417",
        "Groceries: EGP 300.00\nCard payment: EGP 1,000.00\nTaxi: EGP 45.00",
        "شراء ملابس بمبلغ 500 جنيه بطاقة 4417 وشراء أكل بمبلغ 200 جنيه",
        "lunch 80\ntaxi 45\n12/03/2026 14:30",
    ],
)
def test_a_persons_own_words_are_no_bank_message(text):
    assert read(text) is None


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("12/03/2026", date(2026, 3, 12)),
        ("03/12/2026", date(2026, 3, 12)),
        ("26/3/9", date(2026, 3, 9)),
        ("26-03-13", date(2026, 3, 13)),
        ("03-11", date(2026, 3, 11)),
        ("١٠/٠٣/٢٠٢٦", date(2026, 3, 10)),
        ("05/06/2025", date(2025, 6, 5)),
        ("28-FEB-26", date(2026, 2, 28)),
        ("Mar 2, 2026", date(2026, 3, 2)),
        ("20/04/2026", None),
    ],
)
def test_the_day_is_the_nearest_possible_reading(written, day):
    assert read(f"Your card 7001 was charged EGP 20.00 at KIOSK on {written} 10:15").date == day


@pytest.mark.parametrize("card", ["ending in 7001", "XXXX7001", "no. 4012****7001", "4012 8888 8888 7001", "#7001"])
def test_the_last_digits_name_the_account(card):
    assert read(f"Your card {card} was charged EGP 20.00 at KIOSK").digits == "7001"


@pytest.mark.parametrize(
    ("text", "billed"),
    [
        ("Your card XX1180 was used for USD 10.00 (EGP 505.00) at STEAM", "505 EGP"),
        ("Your card XX1180 was used for EGP 505.00 (USD 10.00) at STEAM", "505 EGP"),
        ("Your card XX1180 was used for USD 10.00 at STEAM. Billed amount AED 37.50. Avl Bal AED 90.00", "37.50 AED"),
        ("Your card XX1180 was used for USD 10.00 at STEAM. Fee EGP 15.00. Avl Bal EGP 900.00", "10 USD"),
        ("Your card XX1180 was used for USD 10.00 at STEAM. Outstanding amount EGP 900.00", "10 USD"),
        ("Your transfer of USD 10.00 is complete. EGP 505.00 has been debited from account XX2201", "505 EGP"),
        ("تم خصم 10 دولار بما يعادل 505 جم من بطاقتكم رقم 5561", "505 EGP"),
        ("شراء\nبطاقة:9012\nمبلغ:USD 10 (500 جم)\nرسوم:5 جم\nإجمالي المبلغ المستحق:505 جم", "505 EGP"),
    ],
)
def test_a_foreign_amount_is_saved_as_it_was_billed(text, billed):
    amount, currency = billed.split()
    assert (read(text).amount, read(text).currency) == (Decimal(amount), currency)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("second", "amounts"),
    [
        ("Your card XX7001 was charged EGP 35.00 at UBER", [20, 35]),
        ("Your card XX7001 was declined for EGP 35.00 at UBER", [20]),
        ("تم خصم 20 جم من بطاقتكم رقم 7001 لدى KIOSK", [20]),
        ("Available balance EGP 35.00", [20]),
    ],
)
def test_messages_pasted_together_are_read_apart_unless_one_translates_the_other(gap, second, amounts):
    intents = read_bank_messages(Sentence(f"Your card XX7001 was charged EGP 20.00 at KIOSK{gap}{second}"), CONTEXT)
    assert [intent.amount for intent in intents if isinstance(intent, RecordEntry)] == amounts


def test_a_second_paste_has_the_same_fingerprint():
    text = "Your card 7001 was charged EGP 20.00 at KIOSK at 10:15"
    assert read(text).fingerprint == read(f" {text}\n").fingerprint != read(text.replace(":15", ":16")).fingerprint


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(" ".join([*ENTRIES, *TRANSFERS]).split(" ")), max_size=25))
def test_no_jumble_of_bank_words_raises(words):
    assert isinstance(read(" ".join(words)), RecordEntry | NotUnderstood | None)


@pytest.mark.parametrize(
    ("text", "amount", "fee"),
    [
        ("Outgoing transfer\nFrom: 1180\nAmount: EGP 900\nFee: EGP 5.00\nVAT: EGP 0.70", "900", "5.70"),
        ("حوالة صادرة\nمن: 1180\nمبلغ: 900 EGP\nرسوم: 5 EGP\nالإجمالي: 905 EGP", "900", "5"),
        ("Purchase\nCard: *5520\nAmount: EGP 200.00\nTotal debited: EGP 204.00", "200", "4"),
        ("Your card 5520 was charged EGP 114.00 at ZED, including VAT EGP 14.00", "114", None),
        ("Online purchase\nCard: *5520\nAmount: USD 2.00\nFee: EGP 3.00\nTotal with fees: EGP 103.00", "103", None),
        ("Online purchase\nCard: *5520\nAmount: USD 2.00 (EGP 100.00)\nFee: EGP 3.00", "100", "3"),
    ],
)
def test_a_fee_is_counted_once(text, amount, fee):
    found = read_bank_message(Sentence(text), CONTEXT)
    assert (found.amount, found.fee) == (Decimal(amount), fee and Decimal(fee))


@pytest.mark.parametrize(("written", "day"), [("25/11/18", date(2025, 11, 18)), ("18/11/25", date(2025, 11, 18))])
def test_an_old_message_keeps_its_year_whichever_end_that_is_at(written, day):
    text = f"Purchase\nCard: *5520\nAmount: EGP 9.00\n{written} 10:00"
    assert read_bank_message(Sentence(text), CONTEXT).date == day


@pytest.mark.parametrize(
    "text",
    [
        "Your JARIR purchase of SAR 1,200.00 has been split into 4 payments of SAR 300.00",
        "تم تقسيم طلبك من جرير بقيمة 1200 ريال على 4 دفعات",
    ],
)
def test_an_instalment_plan_is_no_entry(text):
    assert read_bank_message(Sentence(text), CONTEXT) == NotUnderstood(reason="instalment_plan")


def test_a_card_charged_at_a_wallet_loads_it():
    found = read_bank_message(Sentence("شراء انترنت\nبطاقة:6612;مدى\nمبلغ:SAR 200\nلدى:STC Pay"), CONTEXT)
    assert (found.kind, found.account, found.to_account) == ("transfer", "bank", "wallet")


@pytest.mark.parametrize(
    "text",
    [
        "كشف حساب الفيزا بينزل يوم 2 وآخر موعد للسداد يوم 22",
        "card ending 5521: statement on the 3rd, payment due date is the 24th",
    ],
)
def test_a_cards_terms_as_typed_are_no_banks_notice(text):
    assert read_bank_message(Sentence(text), CONTEXT) is None
