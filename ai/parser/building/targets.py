"""Which entries a clause speaks of, as it said them. The books are searched later."""

from decimal import Decimal
from itertools import pairwise

from ai.intents.entries import EntryRef
from ai.parser.building.clause import Clause
from ai.parser.building.days import period_of, periods
from ai.parser.building.mentions import account_ref, places
from ai.parser.building.phrase import Phrase
from ai.parser.building.sums import count, figure
from storage.calendar import Period

TARGET_ROLES = ("which", "was", "whichday", "whichaccount", "nth", "last")
_MOST_LATEST = 100
_MOST_COUNTED = 10
_THOUSAND = 1000


def targets(clause: Clause) -> list[EntryRef]:
    """One for each thing or sum that it names: "the taxi and the 118 one"."""
    things, sums = clause.items("which"), clause.items("was")
    if clause.marks("amount") and not (sums or clause.has("all") or clause.whole.has("figure.each", "ref.all")):
        things = [clause.phrase("which")][: len(things)]  # One new sum is for one entry: "the wash and wax was 180".
    latest = range(1, min(int(count(clause.phrase("last"))), _MOST_LATEST) + 1) if clause.marks("last") else ()
    days, ends = clause.phrase("whichday"), places(clause.phrase("nth"))
    is_vague = (things or sums) and not periods(days)  # "a while back" adds nothing to a name.
    common = EntryRef(
        period=None if is_vague else _days_of(days),
        account=account_ref(clause.phrase("whichaccount")),
        numbers=tuple((ends or (-1,))[0] * step for step in latest) or ends,
        every=clause.has("all") and len(things) < 2 and len(sums) < 2 and not clause.marks("last"),
        other=clause.has("other"),
    )
    if common.every and (many := _how_many(clause)):
        common = common.model_copy(update={"count": many})
    is_of_the_books = clause.whole.has("noun.entry", "noun.spending", "noun.something")
    if common.numbers == (-1,) and is_of_the_books and not clause.whole.has("noun.list"):
        common = common.model_copy(update={"numbers": (), "latest": True})
    none = clause.phrase()
    if len(things) == len(sums) or not (things and sums):
        pairs = list(zip(things or [none] * len(sums), sums or [none] * len(things), strict=True))
    else:
        pairs = [(clause.phrase("which"), one) for one in sums]
    named = [_described(thing, clause) | {"amount": _present_sum(amount)} for thing, amount in pairs]
    if clause.act == "delete" and not any(map(any, map(dict.values, named))):  # The tagger may leave a kind unmarked.
        named = [{"kind": clause.whole.listed("entry_kind")}]
    return [common.model_copy(update=fields) for fields in named] or [common]


def _days_of(phrase: Phrase) -> Period | None:
    """ "The one from Saturday" is of that day, and not of all since."""
    dates = [span.value for span in phrase.within(phrase.marked.dates) if span.value]
    is_from = phrase.follows("link.from") or phrase.of(phrase.places[:1]).has("link.from")
    if len(dates) == 1 and is_from and not phrase.has("date_part.until", "date_part.onward", "link.to"):
        return Period(dates[0], dates[0])
    return period_of(phrase)


def _how_many(clause: Clause) -> int | None:
    """Of "both" and "all three"."""
    for before, word in pairwise(clause.whole.words):
        if before.has("ref.all") and word.number and word.number.value in range(2, _MOST_COUNTED + 1):
            return int(word.number.value)
    return 2 if clause.whole.has("ref.both", "mod.two") else None


def _described(thing: Phrase, clause: Clause) -> dict[str, str | None]:
    """ "The withdrawal" names a kind of entry, and anything else its note."""
    kind = thing.listed("entry_kind") if len(thing.core.words) == 1 else None
    return {"kind": kind} if kind and not clause.has(f"to_{kind}") else {"words": _words(thing)}


def _words(thing: Phrase) -> str | None:
    """Without those that any entry answers to: "the taxi one", "مصروف البنزين"."""
    kept = [
        at
        for at, word in zip(thing.places, thing.words, strict=True)
        if word.has("category", "income", "who")
        or not (word.has("ref", "noun.entry", "noun.entries", "noun.spending", "noun.something") or word.text == "one")
    ]
    return thing.of(kept).name


def _present_sum(phrase: Phrase) -> Decimal | None:
    """Where prices run in thousands, "not 12" is said of 12,000."""
    said, saved = figure(phrase), {entry.amount.amount for entry in phrase.context.dialogue.entries}
    return said * _THOUSAND if said and said not in saved and said * _THOUSAND in saved else said or None
