"""Which numbers are sums of money, and which count or name something: "2 coffees", "بنزين 92", "room 210"."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile, zip_longest
from typing import Any

from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    COUNT,
    INCOME,
    NUMBER,
    ORDINAL,
    PERIOD,
    UNKNOWN,
    Did,
    Do,
    Doubt,
    Figure,
    Link,
    Mark,
    Metric,
    Mod,
    Noun,
    Pause,
    Ref,
    Talk,
    Tongue,
    Type,
)
from ai.parser.marking.words import NOTHING, Word
from ai.parser.text.sentence import Sentence

THING = (CATEGORY, INCOME, UNKNOWN)
_COUNTED = (*THING, Noun.SOMETHING, Mod.NEW, Tongue)  # or the adjective before it
_DENYING = (Link.NOT, Talk.NO, Doubt.NEGATION, Mod.MEANT)
_ANOTHER_SUM = (*_DENYING, Pause.LINE, Pause.STOP, Ref.AGAIN, Mod.BACK, Metric.TOTAL, PERIOD)
_OF_ANOTHER_KIND = (Link.TO, Link.OF, Link.FROM, Link.UNTIL, Link.ON)  # before a number that is no price
HANDFUL = 12
_MOST_MONTHS = 120
_LEAST_SERIAL = 10_000
_REACH = 16  # words, from a number to the price that explains it


def weigh_figures(sentence: Sentence, words: Sequence[Word]) -> list[Word]:
    """The same words, with AMOUNT, COUNT or ORDINAL on the numbers that are one."""
    return _Scales(sentence, words).weighed()


def is_priced(before: Word, number: Word) -> bool:
    """Whether its currency or the word before it shows a number to be money."""
    is_paid = before.has(Did.PAID, Did.COST, Did.EARNED, Did.RECEIVED, Noun.AMOUNT)
    return number[NUMBER].money or is_paid or number.follows(Link.BY, Link.FOR)


def is_handful(number: Word) -> bool:
    return number[NUMBER].value in range(1, HANDFUL + 1)


class _Scales:
    def __init__(self, sentence: Sentence, words: Sequence[Word]) -> None:
        self.sentence = sentence
        self.words = words

    def weighed(self) -> list[Word]:
        numbers = [word for word in self.words if word.has(NUMBER)]
        roles = {word: self._by_neighbours(word, alone=len(numbers) == 1) for word in numbers}
        undecided = [word for word in numbers if roles[word] is AMOUNT]
        following = None
        for word, successor in reversed(list(zip_longest(undecided, undecided[1:]))):
            roles[word] = self._by_what_follows(word, successor, following)
            following = word if roles[word] is AMOUNT else following
        return [self._marked(word, roles[word]) if word in roles else word for word in self.words]

    def _marked(self, word: Word, role: Mark) -> Word:
        value = int(word[NUMBER].value) if role is ORDINAL else word[NUMBER]
        # A number that is money is nothing else: "مية" is not water then.
        marks: dict[Mark, Any] = {NUMBER: value} if role is AMOUNT else word.marks
        return replace(word, marks={**marks, role: value})

    def _at(self, index: int) -> Word:
        return self.words[index] if 0 <= index < len(self.words) else NOTHING

    def _by_neighbours(self, word: Word, *, alone: bool) -> Mark:
        number, before, after = word[NUMBER], self._at(word.index - 1), self._at(word.index + 1)
        if number.money:
            return AMOUNT
        if before.has(Noun.DIGITS) or self._is_glued(word) or (after.has(Figure.OTHER) and not after.prefix):
            return NUMBER
        if self._is_an_hour(word, before, after) or self._is_a_rating(word) or self._is_a_serial(word):
            return NUMBER
        if self._is_a_bullet(word, before):
            return Pause
        label = self._at(word.index - 2) if before.has(Link.THE) and not before.via else before  # "الدور ال 9"
        if label.has(Figure.LABEL) and not word.via and not label.has(CATEGORY):
            return ORDINAL if is_handful(word) else NUMBER
        alone = alone or self._has_only_a_count_beside_it(word, before, after)
        if number.spelled and len(word.marks) > 1 and not (alone and (before.has(Did, *THING) or word.via)):
            return NUMBER if word.has(Ref, Figure) or not alone else AMOUNT
        if number.spelled and word.has(Ref, Figure) and not (before.has(Did.PAID) or self._at(0).has(Did.PAID)):
            return NUMBER
        return COUNT if self._is_measured(word, before, after) else AMOUNT

    def _has_only_a_count_beside_it(self, word: Word, before: Word, after: Word) -> bool:
        """As "مية" has in "دفعت مية على 2 قهوة" and "2 قهوة مية"."""
        count = self._at(word.index - 2)
        is_after_one = before.has(CATEGORY) and count.has(NUMBER) and is_handful(count) and not word.prefix
        return is_after_one or (before.has(Did.PAID) and after.has(Link.ON, Link.IN, Link.FOR))

    def _is_glued(self, word: Word) -> bool:
        """The digits of "ps5", "dl123" and "**4417", but not those of "uber65"."""
        token, before = self.sentence.tokens[word.start], self._at(word.index - 1)
        if token.attached and self.sentence.text(word.start - 1) == self.sentence.text(word.start - 2) in ("*", "•"):
            return True
        if not token.attached or self.sentence.tokens[word.start - 1].kind != "latin" or before.has(Link, Figure):
            return False
        return token.kind == "digits" and (len(token.text) == 1 or before.has(UNKNOWN))

    def _is_an_hour(self, word: Word, before: Word, after: Word) -> bool:
        """In "dinner at 8", but not in "3 teas at 8"."""
        is_at = before.has(Link.IN) and before.has(Link.FOR)
        if not is_at or not is_handful(word) or after.has(Figure.EACH, Link.THE):
            return False
        earlier = self.words[max(word.index - 4, 0) : word.index]
        return not any(other.has(NUMBER) and not other.follows(Link.FOR) for other in earlier)

    def _is_a_bullet(self, word: Word, before: Word) -> bool:
        """The 1 of "1. milk 30"."""
        if (word.index and not before.has(Pause.LINE)) or self.sentence.text(word.end) not in (".", "-", ")"):
            return False
        line = takewhile(lambda other: not other.has(Pause.LINE), self.words[word.index + 1 : word.index + _REACH])
        return is_handful(word) and any(other.has(NUMBER) for other in line)

    def _is_a_rating(self, word: Word) -> bool:
        """Either number of "4 out of 5"."""
        triples = ([self._at(word.index + step) for step in range(start, start + 3)] for start in (-2, 0))
        return any(
            link.has(Link.OF, Link.FROM) and all(one.has(NUMBER) and is_handful(one) for one in (mark, most))
            for mark, link, most in triples
        )

    def _is_a_serial(self, word: Word) -> bool:
        """As in "رقم عداد المياه 584213" and "the number of the gas meter is 58421"."""
        if word[NUMBER].spelled or word[NUMBER].value < _LEAST_SERIAL or not self.sentence.text(word.start).isdigit():
            return False
        earlier = reversed(self.words[max(word.index - _REACH, 0) : word.index])
        name = list(takewhile(lambda other: other.has(*THING, Figure.LABEL, Link.OF, Link.THE, Mod.IS), earlier))
        is_bought = self._at(word.index - len(name) - 1).has(Did)
        return not is_bought and any(self.sentence.at(other.start, "serial") for other in name)

    def _is_measured(self, word: Word, before: Word, after: Word) -> bool:
        if after.prefix or (word.opens_a_piece and after.has(Link)):
            return False
        if after.has(Noun.ACCOUNTS) and is_handful(word):
            return True
        if after.has(Figure.MONTHS, Figure.SPAN, Figure.PEOPLE):
            is_payment = after.has(Noun.INSTALMENT, Noun.BILL) and before.has(Did)
            is_a_price = word.follows(Link.BY) and not is_handful(word)
            return word[NUMBER].value <= _MOST_MONTHS and not is_payment and not is_a_price
        is_paid = before.has(Did.PAID) and self._at(after.index + 1).has(*THING)  # "دفعت 90 كيلو لحمة"
        return after.has(Figure.UNIT) and not is_paid and not word.follows(Link.BY)

    def _by_what_follows(self, word: Word, successor: Word | None, amount: Word | None) -> Mark:
        """`amount` is the next number that has proved to be one."""
        before, after = self._at(word.index - 1), self._at(word.index + 1)
        if word[NUMBER].money or (word[NUMBER].value % 1 and not after.has(Figure.TIMES)):
            return AMOUNT
        if (after.has(Figure.TIMES) and after.index + 1 == (successor or NOTHING).index) or before.has(Figure.TIMES):
            return self._factor(word, before, successor)
        counts = after.has(*_COUNTED) and not after.prefix and not after.has(Did)
        if counts and is_handful(word) and self._counts_what_was_bought(word, amount):
            return COUNT
        if (counts and self._counts_in_passing(word, after)) or self._is_a_party(word, amount):
            return COUNT
        if self._counts_what_is_spoken_of(word) or (after.has(Figure.TIMES) and amount and is_handful(word)):
            return COUNT
        if amount is None:
            return AMOUNT
        if successor is amount and is_handful(word) and not before.has(*THING) and self._is_for_one(amount):
            return COUNT
        if self._is_priced(word):
            return AMOUNT
        between = self.words[word.index + 1 : min(amount.index, word.index + _REACH)]
        if counts and self._is_free(word, between) and self._is_count(word, amount, between):
            return COUNT
        return NUMBER if before.has(*THING) and successor is amount and self._is_model(amount, between) else AMOUNT

    def _counts_what_was_bought(self, word: Word, amount: Word | None) -> bool:
        """In "bought 3 shirts", "paid for 4 lessons" and "300 for 2 tickets"."""
        before = self._at(word.index - 1)
        if before.has(Did.BOUGHT, Did.WENT, Did.SOLD, Noun.SOMETHING) and amount is None:
            return True
        thing = self._at(word.index + 1)
        is_plural = thing.has(CATEGORY) and self.sentence.text(thing.end - 1).endswith("s") and amount is None
        is_for_them = before.has(Link.FOR) and (is_plural or self._at(word.index - 2).has(Did.PAID))
        return is_for_them or self._is_paid_for(word)

    def _counts_what_is_spoken_of(self, word: Word) -> bool:
        """With an article and no deed: "freeze my 2 bank accounts"."""
        before, after = self._at(word.index - 1), self._at(word.index + 1)
        if not (before.has(Link.THE) and is_handful(word) and after.has(*THING, Noun, Type)) or after.prefix:
            return False
        return not any(other.has(Did, Do.DELETE, Do.SET) for other in self.words[:_REACH])

    def _counts_in_passing(self, word: Word, thing: Word) -> bool:
        """Beside a sum that is plainly one: "did 14 orders, made $90", "1200 back, as two keys were dead"."""
        is_a_count = thing.has(Noun.SOMETHING) or (word[NUMBER].spelled and is_handful(word) and thing.has(UNKNOWN))
        near = self.words[max(word.index - _REACH, 0) : word.index + _REACH]
        return is_a_count and not self._is_priced(word) and any(one.has(NUMBER) and one is not word for one in near)

    def _is_free(self, word: Word, between: Sequence[Word]) -> bool:
        """Whether it is not simply the price of the thing before it."""
        before = self._at(word.index - 1)
        before = self._at(word.index - 2) if before.has(Ref.IT, Mod.BACK) else before  # "uber there 12"
        if before.has(Did) or not before.has(CATEGORY, INCOME):
            return True
        return is_handful(word) and (self._is_next_item(word) or self._is_one_purchase(before, between))

    def _is_a_party(self, word: Word, amount: Word | None) -> bool:
        """As in "dinner for two" and "lunch for 3, 450"."""
        is_for = self._at(word.index - 1).has(Link.FOR) and self._at(word.index - 2).has(CATEGORY)
        if not is_for or not is_handful(word):
            return False
        between = self.words[word.index + 1 : amount.index][:_REACH] if amount else ()
        is_priced_next = amount is not None and not any(other.has(*THING, Link.AND) for other in between)
        return is_priced_next or (word[NUMBER].spelled and not any(one.has(Did) for one in self.words[:_REACH]))

    def _is_for_one(self, amount: Word) -> bool:
        """As in "30 each" and "الواحد ب 30"."""
        return any(self._at(amount.index + step).has(Figure.EACH) for step in (-2, -1, 1))

    def _is_paid_for(self, word: Word) -> bool:
        """The 2 of "300 for 2 tickets" and of "دفعت 90 في 2 بيتزا"."""
        earlier = reversed(self.words[max(word.index - _REACH, 0) : word.index])
        piece = list(takewhile(lambda other: not other.opens_a_piece, earlier))
        is_linked = word.follows(Link.FOR, Link.OF, Link.ON, Link.IN, Link.TO) and not word.opens_a_piece
        return is_linked and any(other.has(NUMBER) and other[NUMBER].value > word[NUMBER].value for other in piece)

    def _factor(self, word: Word, before: Word, successor: Word | None) -> Mark:
        """Of "3 x 45" or "45 x 3", the smaller is the count."""
        other = self._at(word.index - 2) if before.has(Figure.TIMES) else successor or NOTHING
        if not other.has(NUMBER):
            return COUNT if is_handful(word) and not before.has(Link) else AMOUNT
        is_smaller = (word[NUMBER].value, word.index) < (other[NUMBER].value, other.index)
        return COUNT if is_smaller and not word[NUMBER].value % 1 else AMOUNT

    def _is_count(self, word: Word, amount: Word, between: Sequence[Word]) -> bool:
        """In "2 قهوة ب 90" the things have a price. In "20 قهوة 50 تاكسي" each has its own."""
        after = self._at(amount.index + 1)
        things = (CATEGORY, INCOME) if is_handful(word) else THING
        has_own_thing = after.has(*things) and not after.opens_a_piece and not after.via and not self._is_priced(amount)
        if has_own_thing or any(other.has(Pause.LINE) for other in between):
            return False
        if amount.opens_a_piece or any(other.opens_a_piece for other in between):
            is_list = sum(map(self._opens_a_thing, between)) < 2 or self._is_priced(amount) or after.has(Metric.TOTAL)
            is_own = amount.opens_a_piece or (between and between[-1].has(Link.AND) and after.has(Link))
            return is_handful(word) and is_list and not is_own
        return word[NUMBER].value < amount[NUMBER].value or self._is_priced(amount)

    def _opens_a_thing(self, word: Word) -> bool:
        """ "Cinema tickets for the school" is one."""
        is_part = word.via or (self._at(word.index - 1).has(CATEGORY) and not word.opens_a_piece)
        return word.has(CATEGORY) and not is_part

    def _is_next_item(self, word: Word) -> bool:
        """The 1 of "2 paratha 1 karak 6": the list began with a count, not with a thing."""
        at = word.index
        while word.index - at < _REACH and self._at(at - 2).has(NUMBER) and self._at(at - 1).has(*THING):
            at -= 2
        first = self._at(at)
        return at < word.index and is_handful(first) and not self._at(at - 1).has(*THING)

    def _is_one_purchase(self, thing: Word, between: Sequence[Word]) -> bool:
        """As in "سينما 3 تذاكر، التذكرة ب 100": after the count comes the price of one, or of them all."""
        is_each = any(word.has(Figure.EACH) or word.prefix == "ال" for word in between[1:])
        is_alike = between[0].marks.get(CATEGORY) in (None, thing.marks.get(CATEGORY))
        return is_each or (
            is_alike and between[-1].has(Link.BY, Link.FOR) and not any(w.opens_a_piece for w in between)
        )

    def _is_model(self, amount: Word, between: Sequence[Word]) -> bool:
        """In "iPhone 15 for 900" and "bus 105, paid 14", nothing else is named before the price."""
        if any(word.has(*_ANOTHER_SUM) for word in between) or amount.follows(*_OF_ANOTHER_KIND):
            return False
        if amount.opens_a_piece or any(word.opens_a_piece for word in between):
            has_own = any(word.has(*THING) for word in self.words[amount.index + 1 : amount.index + 4])
            names_none = not any(word.has(*THING) for word in between[-2:] if word is not between[0])
            return bool(between) and between[-1].has(Did.PAID, Did.COST) and names_none and not has_own
        if any(word.has(CATEGORY, INCOME) and not word.via for word in between):
            return False
        return self._is_priced(amount) or not any(word.has(*THING) for word in between)

    def _is_priced(self, word: Word) -> bool:
        return is_priced(self._at(word.index - 1), word)
