"""What was paid in all, when the price is that of one: "3 coffees at 45 each", "2 كيلو، الكيلو ب 20"."""

from decimal import Decimal

from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, COUNT, DATE, NUMBER, UNKNOWN, Figure, Link, Metric, Mod, Pause, Ref
from ai.parser.inflections import is_dual
from ai.parser.words import Word

_UNITS = (Figure.UNIT, Figure.SPAN, Figure.PEOPLE)


def total(clause: Clause) -> Decimal | None:
    price = clause.first(AMOUNT)
    count = clause.first(COUNT) or _dual(clause)
    if not (count and price and clause.amount):
        return clause.amount
    if stated := next((word for word in clause.all(AMOUNT) if clause.beside(word, -1).has(Metric.TOTAL)), None):
        return stated[AMOUNT].value or None
    is_for_one = _says_each(clause, price) or _names_the_unit(clause, price) or _names_one_again(clause, count, price)
    times = count[COUNT].value if count.has(COUNT) else 2
    return clause.amount * times or None if is_for_one else clause.amount


def _dual(clause: Clause) -> Word | None:
    things = clause.until(AMOUNT).all(CATEGORY, UNKNOWN, *_UNITS)
    duals = (word for word in things if is_dual(clause.sentence.text(word.start), unlisted=word.has(UNKNOWN)))
    return next((word for word in duals if not word.via and not word.prefix.endswith("ال")), clause.first(Mod.TWO))


def _says_each(clause: Clause, price: Word) -> bool:
    """As in "45 each", "3 x 45" and "كل علبة ب 20"."""
    is_every = any(
        clause.beside(price, at).has(Ref.ALL) and clause.beside(price, at + 1).has(*_UNITS, CATEGORY, UNKNOWN)
        for at in (-3, -2)
    )
    return is_every or clause.has(Figure.TIMES) or any(word.has(Figure.EACH) for word in _around(clause, price))


def _names_the_unit(clause: Clause, price: Word) -> bool:
    """As in "الكيلو ب 20" and "400 an hour"."""
    is_per = clause.beside(price, 1).has(Link.THE) and clause.beside(price, 2).has(*_UNITS)
    units = (word for word in _around(clause, price) if word.has(*_UNITS, Figure.LABEL) and not word.has(DATE))
    return is_per or any(word.prefix.endswith(("ال", "لل")) and not _is_counted(clause, word) for word in units)


def _names_one_again(clause: Clause, count: Word, price: Word) -> bool:
    """In "3 تذاكر التذكرة ب 100" the thing comes back with its article. A broken plural keeps its letters."""
    start = count if count.has(COUNT) else clause.beside(count, -1)
    between = clause.after(start).before(price).without(Link, Pause).words
    if len(between) < 2 or between[-1].via or not between[-1].prefix.endswith("ال"):
        return False
    many, one = (set(clause.sentence.text(word.start).removeprefix(word.prefix)) for word in (between[0], between[-1]))
    return len(many & one) >= 3 and len(one - many) <= 1


def _around(clause: Clause, price: Word) -> list[Word]:
    return [clause.beside(price, step) for step in (-3, -2, -1, 1)]


def _is_counted(clause: Clause, word: Word) -> bool:
    return clause.beside(word, -1).has(COUNT) or (clause.beside(word, 1).has(NUMBER) and word.has(Figure.LABEL))
