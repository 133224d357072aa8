"""Purchases on instalments, and their payments."""

from ai.intents import Intent
from ai.intents.entries import RecordEntry
from ai.intents.instalments import BuyOnInstalments, PayInstalment, ShowInstalments
from ai.parser.building.clause import Clause, builds
from ai.parser.building.days import coming, day_of
from ai.parser.building.mentions import own_account, paying_account
from ai.parser.building.notes import note_of
from ai.parser.building.phrase import Phrase
from ai.parser.building.sums import count, currency, figure, total, whole_number

_MONTHS_IN_A_YEAR = 12
_TERMS = ("times", "monthly", "down", "paid")


def on_instalments(told: RecordEntry, clause: Clause) -> Intent | None:
    """A thing with a lender or terms is a purchase. A lender with no thing, or an instalment by name, is a payment."""
    thing = clause.phrase("note", "shop")
    if clause.marks(*_TERMS) or (clause.marks("lender") and thing and not thing.has("noun.instalment")):
        return _purchase(told, clause)
    named = own_account(thing)
    is_only_its_name = all(word.has("own_account", "noun", "link") for word in thing.words)
    if named and named.lender and named.balance and (is_only_its_name or thing.has("noun.instalment")):
        return PayInstalment(lender=named.name, **told.model_dump(include={"amount", "currency", "date", "account"}))
    return pay(clause) if clause.marks("lender") else None


def _purchase(told: RecordEntry, clause: Clause) -> BuyOnInstalments:
    said = told.model_dump(include=set(BuyOnInstalments.model_fields))
    paid, due = clause.phrase("paid"), coming(clause.phrase("due"))
    return BuyOnInstalments(
        **said | {"currency": told.currency or clause.phrase("monthly", "down").currency},
        lender=_lender(clause),
        months=_months(clause.phrase("times")),
        monthly=figure(clause.phrase("monthly")),
        down=figure(clause.phrase("down")) or None,
        paid=_how_many(paid),
        due=due.start if due else None,
    )


def _how_many(phrase: Phrase) -> int | None:
    """ "Two", "the second", "the first two" and "قسطين" are all 2."""
    counted = [at for at, word in zip(phrase.places, phrase.words, strict=True) if not word.has("ordinal")]
    return max(whole_number(phrase) or 0, int(count(phrase.of(counted)))) if phrase else None


def _months(phrase: Phrase) -> int | None:
    """ "12", "over a year" or "على سنتين"."""
    number = whole_number(phrase)
    unit = phrase.of(phrase.places and range(phrase.places[0], min(phrase.places[-1] + 2, len(phrase.marked.words))))
    return number and number * (_MONTHS_IN_A_YEAR if unit.has("time_unit.years", "two_units.years") else 1)


@builds("instalment_pay")
def pay(clause: Clause) -> PayInstalment:
    return PayInstalment(
        lender=_lender(clause),
        note=_thing(clause),
        amount=total(clause),
        currency=currency(clause),
        date=day_of(clause),
        account=paying_account(clause),
    )


@builds("instalments")
def show(clause: Clause) -> ShowInstalments:
    before = clause.built[-1] if clause.built and not clause.marks("lender", "note") else None
    if isinstance(before, PayInstalment | BuyOnInstalments):
        return ShowInstalments(lender=before.lender, note=before.note)
    return ShowInstalments(lender=_lender(clause), note=_thing(clause))


def _lender(clause: Clause) -> str | None:
    phrase = clause.phrase("lender")
    known = own_account(phrase)
    return known.name if known and known.type == "card" else phrase.span.name


def _thing(clause: Clause) -> str:
    phrase = clause.phrase("note")
    if not phrase.has("noun.instalment"):
        return note_of(clause)
    return phrase.of([at for at in phrase.places if not clause.marked.words[at].has("noun.instalment")]).name or ""
