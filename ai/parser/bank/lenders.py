"""What a lender, or the bank that pays it, tells of instalments."""

from collections.abc import Sequence

from ai.intents import Intent
from ai.intents.entries import RecordEntry
from ai.intents.instalments import BuyOnInstalments
from ai.intents.talk import Doubt, NotUnderstood, Reading
from ai.parser.bank.parties import read_party
from ai.parser.readers.amounts import read_amounts
from ai.parser.readers.categories import categorise
from ai.parser.text.sentence import Sentence
from ai.wording import is_called
from storage.plans.instalments import MOST_INSTALMENTS
from storage.records import Account


def read_plan(sentence: Sentence, home: str) -> Intent:
    """It is offered and not booked, as an advert words a plan just as a confirmed order does."""
    lender, numbers = next(iter(sentence.find("lender")), None), read_amounts(sentence, home)
    sums = [span for span in numbers if span.value.currency and span.value.value > 0]
    counts = [span for span in numbers if not span.value.currency and span.value.value in range(2, MOST_INSTALMENTS)]
    if not (lender and sums and len(counts) == 1):
        return NotUnderstood(reason="instalment_plan")
    largest = max(sums, key=lambda span: span.value.value)
    is_one_payment = len(sums) == 1 and largest.start > counts[0].start  # "4 payments of SAR 300"
    shop = read_party(sentence, ("shop", "from"))
    category = shop and categorise(sentence, shop.start, shop.end)
    purchase = BuyOnInstalments(
        amount=None if is_one_payment else largest.value.value,
        monthly=largest.value.value if is_one_payment else None,
        currency=largest.value.currency,
        months=int(counts[0].value.value),
        lender=sentence.cut(lender.start, lender.end)[len(lender.prefix) :],
        note=shop.value if shop else "",
        category=category.value if category else None,
    )
    return Doubt(readings=(Reading(intents=(purchase,)),))


def as_instalment(told: RecordEntry, sentence: Sentence, accounts: Sequence[Account]) -> RecordEntry:
    """A payment to a lender is a transfer. A shop that lends also sells, so its message must name an instalment."""
    owed = [one for one in accounts if one.lender and one.balance.minor < 0 and is_called(one.name, sentence.raw)]
    is_named = any(sentence.find("lender")) or any(span.value == "instalment" for span in sentence.find("noun"))
    if len(owed) != 1 or not is_named or told.kind == "refund" or told.currency not in (None, owed[0].currency):
        return told
    sides = {"account": told.account if told.digits else None, "to_account": owed[0].name}
    return told.model_copy(update={"kind": "transfer", "category": None, "note": "", "payee": None, **sides})
