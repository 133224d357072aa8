"""What was really paid: quantities, unit prices, change, discounts and tips come to one sum."""

import re
from decimal import ROUND_HALF_UP, Decimal

from ai.arithmetic import worked_out
from ai.parser.building.clause import Clause, MisfitError, UnreadableError
from ai.parser.building.phrase import Phrase
from ai.parser.readers.numbers import read_ordinal
from storage.money import decimals

SUM_ROLES = ("amount", "qty", "each", "gave", "change", "extra", "off", "among")
_DOZEN = 12
_IN_A_KILO = 1000
_SIGNS = {"+": "+", "*": "*", "×": "*", "%": "%", "٪": "%"}
_ARITHMETIC = re.compile(r"[^#]*(#(?:[+*]#)+)[^#%]*")
_PERCENT_SIGNS = ("%", "٪")


def total(clause: Clause) -> Decimal | None:
    """None if no sum was said."""
    if written := written_out(clause):
        return rounded(written, clause)
    base = _base(clause)
    if base is None:
        return None
    result = _own_part(adjusted(base, clause), clause.phrase("among"))
    if result <= 0:
        raise UnreadableError("zero" if base == 0 else "unknown")
    return result if result == figure(clause.phrase("amount")) else rounded(result, clause)


def moved(clause: Clause) -> Decimal | None:
    """A sum that is moved or put aside may be a part of the entry before: "25% of that", "half of it"."""
    phrase = clause.phrase("amount")
    if not (_is_percent(phrase) or _is_fraction(phrase) or (phrase.has("ordinal") and not phrase.digits)):
        return total(clause)
    entries = clause.context.dialogue.entries
    whole = getattr(clause.last, "amount", None) if clause.built else entries[-1].amount.amount if entries else None
    if not whole:
        raise UnreadableError
    return rounded(portion(phrase, whole), clause)


def written_out(clause: Clause) -> Decimal | None:
    """Of "25+30" or "200*1.14", if the clause has no other number."""
    words = clause.whole.words
    found = _ARITHMETIC.fullmatch("".join("#" if word.number else _SIGNS.get(word.text, " ") for word in words))
    if found is None:
        return None
    numbers = (f"{word.number.value:f}" for word in words if word.number)
    try:
        return worked_out(found[1].replace("#", "{}").format(*numbers))
    except ValueError:
        raise UnreadableError("too_many") from None


def addends(clause: Clause) -> list[Decimal]:
    """Of "25+30+28.5", where each is a sum that was paid, and none a tip or a fee."""
    amounts = clause.phrase("amount")
    signs = {word.text for word in amounts.span.words if not (word.number or word.has("currency"))}
    return [number.value for number in amounts.numbers] if signs == {"+"} and len(amounts.numbers) > 1 else []


def adjusted(base: Decimal, clause: Clause) -> Decimal:
    """A tip is on what is left after a discount."""
    for role, sign in (("off", -1), ("extra", 1)):
        for part in _parts(clause, role):
            base += sign * portion(part, base)
    return base


def rounded(amount: Decimal, clause: Clause) -> Decimal:
    places = decimals(currency(clause) or clause.context.book.currency)
    return amount.quantize(Decimal(10) ** -places, ROUND_HALF_UP) if amount % 1 else Decimal(int(amount))


def currency(clause: Clause) -> str | None:
    return clause.phrase("currency").currency or clause.phrase("amount", "each", "gave", "change", "extra").currency


def figure(phrase: Phrase) -> Decimal | None:
    """The one number that it must hold, if it has any words."""
    values = {number.value for number in phrase.numbers}
    if phrase and len(values) != 1:
        raise MisfitError
    return values.pop() if values else None


def whole_number(phrase: Phrase) -> int | None:
    """From "12", "الرابع", "21k" or "شهرين"."""
    places = (read_ordinal(phrase.marked.sentence, word.start) for word in phrase.words)
    if place := next(filter(None, places), None):
        return place.value
    if len({number.value for number in phrase.numbers}) > 1:
        raise MisfitError
    return int(phrase.digits[:6] or count(phrase)) if phrase else None


def count(phrase: Phrase) -> Decimal:
    """How many: "3", "half a kilo", "كيلوين", "كيلو ونص", "two dozen"."""
    numbers = [word.number.value for word in phrase.words if word.number]
    parts = [word for word in phrase.words if not word.number and word.has("fraction") and not word.has("inner")]
    fraction = Decimal(phrase.listed("fraction") or 0) if parts else Decimal(0)
    if numbers or (phrase.numbers and not parts):
        return phrase.numbers[0].value + fraction
    is_dual = any(_is_dual(word.text) for word in phrase.words) or phrase.has("mod.two", "two_units")
    units = Decimal(2 if is_dual else 1)
    if not parts:
        return units
    is_less = phrase.has("number_part.less")
    is_added = parts[0].prefix == "و" or phrase.has("link.and")
    return units - fraction if is_less else units + fraction if is_added else fraction


def portion(phrase: Phrase, whole: Decimal) -> Decimal:
    """A sum, a percentage of the whole, or a fraction of it."""
    if _is_fraction(phrase):
        return whole * Decimal(phrase.listed("fraction") or "0.5")
    if phrase.has("ordinal") and not phrase.digits:  # "a third"
        return whole / (whole_number(phrase) or 1)
    if not phrase.numbers:
        raise UnreadableError
    return whole * phrase.numbers[0].value / 100 if _is_percent(phrase) else phrase.numbers[0].value


def _is_fraction(phrase: Phrase) -> bool:
    return phrase.has("fraction", "mod.half") and not any(word.number for word in phrase.words)


def _is_percent(phrase: Phrase) -> bool:
    after = phrase.marked.words[phrase.places[-1] + 1 :][:1] if phrase else ()
    return any(word.has("percent") or word.text in _PERCENT_SIGNS for word in (*phrase.words, *after))


def _own_part(whole: Decimal, among: Phrase) -> Decimal:
    """Of "between 4 of us", "my half" or "my 40%"."""
    if not among:
        return whole
    if among.has("fraction", "mod.half", "percent") or any(sign in among.text for sign in _PERCENT_SIGNS):
        return portion(among, whole)
    if (people := whole_number(among) or 0) < 2:
        raise UnreadableError
    return whole / people


def _handed_over(phrase: Phrase) -> Decimal | None:
    """ "Two 200s" are multiplied, and "a 100 and a 50" added."""
    values = [number.value for number in phrase.numbers]
    if len(values) < 2:
        return figure(phrase)
    is_counted = len(values) == 2 and values[0] < values[1] and not phrase.span.has("link.and")
    return values[0] * values[1] if is_counted and not phrase.words[-1].prefix else Decimal(sum(values))


def _base(clause: Clause) -> Decimal | None:
    amount, each = figure(clause.phrase("amount")), figure(clause.phrase("each"))
    gave = _handed_over(clause.phrase("gave"))
    if amount is not None:
        if each is not None or (gave is None and clause.marks("change")):
            raise MisfitError
        return amount
    if gave is not None and (clause.marks("change") or each is None):
        return gave - (figure(clause.phrase("change")) or 0)
    return each * quantity(clause) if each is not None and clause.marks("qty") else None


def quantity(clause: Clause) -> Decimal:
    """In the unit that has the price: a dozen eggs at 5 each are twelve, and 250 g at 400 a kilo a quarter."""
    phrase = clause.phrase("qty")
    if len(phrase.numbers) > 1 and not phrase.has("fraction"):
        first, second, *_ = phrase.numbers  # "3 nights for 2 people"
        return first.value * second.value
    dozens = sum(bool(clause.marked.sentence.at(at, "figure", ("dozen",))) for at in clause.whole.tokens)
    if dozens > 1 and count(phrase) % _DOZEN == 0:  # "two dozen at 13 a dozen"
        return count(phrase) / _DOZEN
    is_by_the_dozen = dozens > 1 or not clause.whole.has("figure.each")
    is_of_dozens = phrase.has("figure.dozen") and not phrase.numbers and not is_by_the_dozen
    is_of_grams = clause.whole.has("weight.gram") and clause.whole.has("weight.kilo") and count(phrase) >= 50
    return count(phrase) * (_DOZEN if is_of_dozens else 1) / (_IN_A_KILO if is_of_grams else 1)


def _parts(clause: Clause, role: str) -> list[Phrase]:
    """One for each number: a delivery and a tip are two."""
    phrase = clause.phrase(role)
    starts = [at for at, word in enumerate(phrase.words) if word.number and not word.has("percent")][1:]
    bounds = zip([0, *starts], [*starts, len(phrase.places)], strict=True)
    return [phrase.of(phrase.places[start:end]) for start, end in bounds] if phrase else []


def _is_dual(word: str) -> bool:
    return word.endswith(("ين", "ان", "een", "ein"))
