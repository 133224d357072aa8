"""What was paid in all, when the price is that of one: "3 coffees at 45 each", "2 كيلو، الكيلو ب 20"."""

from decimal import Decimal

from ai.parser.clause import Clause
from ai.parser.cues import AMOUNT, CATEGORY, COUNT, DATE, NUMBER, UNKNOWN, Figure, Link, Metric, Mod, Pause, Ref
from ai.parser.marking.inflections import is_dual
from ai.parser.marking.words import Word

_UNITS = (Figure.UNIT, Figure.SPAN, Figure.PEOPLE)
_CHANGEABLE = frozenset("اويهتنء")  # the letters that a plural or a dual adds and drops


def total(clause: Clause) -> Decimal | None:
    price = clause.first(AMOUNT)
    if not (price and clause.amount and (counted := _count(clause))):
        return clause.amount
    if stated := next((word for word in clause.all(AMOUNT) if clause.beside(word, -1).has(Metric.TOTAL)), None):
        return stated[AMOUNT].value or None
    count, times = counted
    is_for_one = _says_each(clause, price) or _names_the_unit(clause, price) or _names_one_again(clause, count, price)
    return clause.amount * times or None if is_for_one else clause.amount


def _count(clause: Clause) -> tuple[Word, Decimal] | None:
    """How many, and the word that says so: a number, a dual, or "half" beside a unit."""
    if count := clause.first(COUNT):
        return count, count[COUNT].value
    lead = clause.until(AMOUNT)
    if dual := next((word for word in lead.all(CATEGORY, UNKNOWN, *_UNITS) if _is_two(clause, word)), None):
        return dual, Decimal(2)
    if two := clause.first(Mod.TWO):
        return two, Decimal(2)
    unit = lead.first(Figure.UNIT)
    if unit is None:
        return None
    size = Decimal(12 if unit.has(Figure.DOZEN) else 1)
    for word in lead:
        if fraction := clause.sentence.at(word.start, "fraction"):
            is_one_and_a_bit = word.prefix == "و" and word.index > unit.index
            return word, (Decimal(fraction.value) + is_one_and_a_bit) * size
    return unit, size


def _is_two(clause: Clause, word: Word) -> bool:
    is_free = not word.via and not word.prefix.endswith("ال")
    return is_free and is_dual(clause.sentence.text(word.start), unlisted=word.has(UNKNOWN))


def _says_each(clause: Clause, price: Word) -> bool:
    """As in "45 each", "3 x 45", "3 tickets at 45" and "كل علبة ب 20"."""
    is_every = any(
        clause.beside(price, at).has(Ref.ALL) and clause.beside(price, at + 1).has(*_UNITS, CATEGORY, UNKNOWN)
        for at in (-3, -2)
    )
    is_a_rate = clause.has(COUNT) and price.follows(Link.IN, Link.ON)
    is_each = any(word.has(Figure.EACH) for word in _around(clause, price))
    is_a_factor = any(clause.beside(price, step).has(Figure.TIMES) for step in (-1, 1))
    return is_every or is_a_rate or is_each or is_a_factor


def _names_the_unit(clause: Clause, price: Word) -> bool:
    """As in "الكيلو ب 20" and "400 an hour"."""
    is_per = clause.beside(price, 1).has(Link.THE) and clause.beside(price, 2).has(*_UNITS)
    units = (word for word in _around(clause, price) if word.has(*_UNITS, Figure.LABEL) and not word.has(DATE))
    return is_per or any(word.prefix.endswith(("ال", "لل")) and not _is_counted(clause, word) for word in units)


def _names_one_again(clause: Clause, count: Word, price: Word) -> bool:
    """In "3 تذاكر التذكرة ب 100" the thing comes back with its article. A broken plural keeps its root."""
    between = clause.since(count).before(price).without(Link, Pause, COUNT).words
    if len(between) < 2 or between[-1].via or not between[-1].prefix.endswith("ال"):
        return False
    *earlier, one = (_root(clause, word) for word in between)
    return bool(one) and one in earlier


def _root(clause: Clause, word: Word) -> set[str]:
    return set(clause.sentence.text(word.start).removeprefix(word.prefix)) - _CHANGEABLE


def _around(clause: Clause, price: Word) -> list[Word]:
    return [clause.beside(price, step) for step in (-3, -2, -1, 1)]


def _is_counted(clause: Clause, word: Word) -> bool:
    return clause.beside(word, -1).has(COUNT) or (clause.beside(word, 1).has(NUMBER) and word.has(Figure.LABEL))
