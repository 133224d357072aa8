"""Talk of other kinds that has a sum in it: a complaint to a bank, a headline, an order for another assistant."""

from ai.intents.talk import NotUnderstood
from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, Ask, Did, Do

_OWN_DEEDS = (Did.PAID, Did.BOUGHT, Did.GAVE, Did.SOLD, Did.EARNED, Did.LENT, Did.BORROWED, Do.RECORD)
_LARGEST_PARTY = 12


def other_talk(clause: Clause) -> NotUnderstood | None:
    amount = clause.first(AMOUNT)
    signs = [sign for sign in clause.sentence.find("off_topic") if any(w.start <= sign.start < w.end for w in clause)]
    if amount is None or not signs or clause.has(Ask.HOW_MUCH):
        return None
    kinds = {sign.value for sign in signs}
    if "complaint" in kinds and not (clause.has(*_OWN_DEEDS) and clause.has(CATEGORY)):
        return NotUnderstood()
    if clause.has(*_OWN_DEEDS):
        return None
    if any(sign.value == "news" and clause.piece(amount).head.start <= sign.start < amount.start for sign in signs):
        return NotUnderstood(reason="price")
    sums = [word[AMOUNT] for word in clause.all(AMOUNT)]
    if any(quantity.money for quantity in sums):
        return None
    is_a_party = "booking" in kinds and all(quantity.value <= _LARGEST_PARTY for quantity in sums)
    return NotUnderstood() if is_a_party or "errand" in kinds else None
