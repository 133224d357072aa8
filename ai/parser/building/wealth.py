"""Gold and zakat."""

from decimal import Decimal

from ai.intents import Intent
from ai.intents.wealth import OwnGold, RemindOfZakat, SetGoldPrice, ShowZakat, TradeGold
from ai.parser.building.clause import Clause, builds
from ai.parser.building.days import coming, day_of
from ai.parser.building.mentions import paying_account
from ai.parser.building.phrase import Phrase
from ai.parser.building.sums import count, currency, figure, portion, rounded, whole_number

_GRAMS_IN = {"weight.ounce": Decimal("31.103"), "weight.kilo": Decimal(1000)}
_GRAMS_IN_A_POUND = 8
_PURE = 24


@builds("gold_buy", "gold_sell")
def trade(clause: Clause) -> TradeGold:
    """`each` is the price of a gram, or of a gold pound. The making is paid on top."""
    grams, amount, each = _grams(clause), figure(clause.phrase("amount")), figure(clause.phrase("each"))
    unit = _GRAMS_IN_A_POUND if clause.has("pound") else 1
    if amount is None and each and grams:
        amount = rounded(each * grams / unit, clause)
    if amount and (making := clause.phrase("extra")):
        is_by_the_gram = grams and _with_the_next(making, 2).has("weight.gram")
        amount = rounded(amount + portion(making, amount) * ((grams or 1) if is_by_the_gram else 1), clause)
    return TradeGold(
        side="sold" if clause.act == "gold_sell" else "bought",
        grams=grams,
        karat=_karat(clause),
        amount=amount,
        gram_price=each and rounded(each / unit, clause),
        currency=currency(clause),
        date=day_of(clause),
        account=paying_account(clause),
    )


@builds("gold_have")
def own(clause: Clause) -> OwnGold:
    return OwnGold(grams=_grams(clause), karat=_karat(clause))


@builds("gold_price")
def price(clause: Clause) -> SetGoldPrice:
    question, amount = clause.context.dialogue.question, figure(clause.phrase("amount"))
    asked = question.intent if question and isinstance(question.intent, SetGoldPrice) else None
    if amount and clause.whole.has("weight.ounce"):
        amount = rounded(amount / _GRAMS_IN["weight.ounce"], clause)
    karat = _karat(clause) or (asked and asked.karat)
    return SetGoldPrice(amount=amount, karat=karat, currency=currency(clause), answers=bool(asked))


@builds("zakat")
def zakat(clause: Clause) -> Intent:
    if not clause.has("remind"):
        return ShowZakat()
    return RemindOfZakat(date=day.start if (day := coming(clause.phrase("day"))) else None)


def _grams(clause: Clause) -> Decimal | None:
    """Several pieces of one weight come to one."""
    weight, pieces = clause.phrase("grams"), count(clause.phrase("qty"))
    if not weight:
        return pieces * _GRAMS_IN_A_POUND if clause.has("pound") else None
    unit = next((grams for mark, grams in _GRAMS_IN.items() if _with_the_next(weight, 1).has(mark)), 1)
    return round(count(weight) * unit * (1 if clause.has("pound") else pieces), 3)


def _karat(clause: Clause) -> int | None:
    usual = 21 if clause.has("pound") else _PURE if clause.whole.has("weight.ounce") else None
    said = whole_number(clause.phrase("karat"))
    return round(said * _PURE / 1000) if said and said > 100 else said or usual  # "999" and "875" are of a thousand


def _with_the_next(phrase: Phrase, words: int) -> Phrase:
    return phrase.of(range(phrase.places[0], min(phrase.places[-1] + 1 + words, len(phrase.marked.words))))
