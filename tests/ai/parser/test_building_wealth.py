"""Given the right labels, gold, instalments and invoices come to the right figures."""

from datetime import date
from decimal import Decimal

import pytest

from tests.ai.parser.test_building import built


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("@gold_buy.pound {qty|two} gold pounds at {each|40000}", {"grams": 16, "karat": 21, "amount": 80000}),
        ("@gold_buy.pound {qty|ربع} جنيه دهب {amount|ب10400} ومصنعية {extra|250}", {"grams": 2, "amount": 10650}),
        ("@gold_buy {grams|10} جرام ب {each|5000} ومصنعية {extra|100} للجرام", {"amount": 51000, "gram_price": 5000}),
        ("@gold_have I own {grams|an ounce} of gold", {"grams": Decimal("31.103"), "karat": 24}),
        ("@gold_have I own {grams|50}g of {karat|18}k", {"grams": 50, "karat": 18}),
        ("@spend {note|تلاجة} ب {amount|24000} على {times|سنتين} {lender|فاليو}", {"months": 24, "lender": "فاليو"}),
        ("@instalment_pay paid the {note|phone instalment}", {"note": "phone"}),
        ("@invoice {person|Acme} {amount|900} {due|net 30}", {"due": date(2026, 4, 10)}),
        ("@invoice {person|Acme} {amount|900} {day|on 1 Feb}, due {due|in 14 days}", {"due": date(2026, 2, 15)}),
        ("@invoice {person|Acme} {amount|900}, was due {due|on 1 March}", {"due": date(2026, 3, 1)}),
        ("@invoice {person|Acme} {amount|900}, due {due|on the 5th}", {"due": date(2026, 4, 5)}),
        ("@spend.reimbursed {note|taxi} {amount|90} for {person|Acme}", {"direction": "lent", "person": "Acme"}),
        ("@invoice فاتورة {person|لشركة الأمل} ب {amount|500}", {"person": "شركة الأمل"}),
        ("@card limit {limit|30k}, due on {due|the 25th}", {"credit_limit": 30000, "due_day": 25}),
    ],
)
def test_each_figure_is_in_its_field(line, fields):
    (intent,) = built(line)
    assert intent.model_dump(include=set(fields)) == fields
