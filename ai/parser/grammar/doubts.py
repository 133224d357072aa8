"""Why a clause with a sum in it may not tell of the user's own money having moved."""

from typing import Literal

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DATE,
    DEBTOR,
    INCOME,
    NUMBER,
    PAST,
    PERIOD,
    PRESENT,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Figure,
    Link,
    Metric,
    Mod,
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.doers import main_verb
from ai.parser.grammar.gist import outcome, without_remark
from ai.parser.marking.inflections import plain_cues
from ai.parser.marking.words import Word

Reason = Literal["unknown", "plan", "price", "negation", "someone_else"]

_REASONS: dict[Doubt, Reason] = {
    Doubt.NEGATION: "negation",
    Doubt.RETRACTION: "negation",
    Doubt.CONDITION: "plan",
    Doubt.PLAN: "plan",
    Doubt.WISH: "plan",
    Doubt.SOMEONE_ELSE: "someone_else",
    Doubt.PRICE: "price",
    Doubt.UNPAID: "negation",
    Doubt.REQUEST: "unknown",
}
_CHANGING_HANDS = (Did.PAID, Did.BOUGHT, Did.GOT, Did.RECEIVED, Did.ARRIVED, Did.EARNED)
PLAIN_DEEDS = (Did.PAID, Did.BOUGHT, Did.GAVE, Did.EARNED, Did.RECEIVED, Did.SOLD, Did.REFUNDED)


def doubt(clause: Clause) -> Reason | None:
    """Whether it is a question, a plan, a price or a denial. Whose deed it is, is left to `doers`."""
    if clause.has(Doubt.RETRACTION, Do.DISCARD):
        return "negation"
    verb = main_verb(clause)
    scope = _scope(clause, verb) if verb else _without_things(without_remark(outcome(clause)))
    if scope.has(Do.RECORD, Do.ADD, Mod.FORGOT):  # "I want to record 50 for lunch"
        scope = scope.without(Doubt.WISH, Ask.MARK)
    if scope.has(Ask, Metric.COUNT) or _is_asked(clause) or _opens_as_a_question(clause, verb):
        return "unknown"
    if verb and verb.has(Mod.HABIT) and clause.without(Mod.ADJECTIVE).has(Every):  # "I spend 50 a day"
        return "plan"
    if reason := next((reason for cue, reason in _REASONS.items() if scope.has(cue)), None):
        return reason
    if _is_still_unpaid(clause, verb) or (verb and _is_why_it_was_not_bought(clause, verb)):
        return "negation"
    if verb and _is_a_new_level(clause, verb):
        return "price"
    return None if verb else _verbless_doubt(outcome(clause))


def is_order(clause: Clause) -> bool:
    """Whether a request is meant, and is not being asked about, put off or taken back."""
    request = clause.without(Ref.AGAIN, Ref.SAME, Ref.LAST, Ref.BEFORE_LAST).first(Do, Doubt.WISH)
    lead = clause.piece(request).before(request) if request else clause
    is_put_off = lead.has(Doubt.NEGATION, Doubt.CONDITION, Doubt.PLAN) or clause.has(Doubt.RETRACTION)
    return not is_put_off and not is_asked_about(clause)


def is_asked_about(clause: Clause) -> bool:
    """By a question word. A question mark alone may be politeness: "can you open an account?"."""
    return clause.without(Ask.MARK, Ref, Link).has(Ask)


def _is_why_it_was_not_bought(clause: Clause, verb: Word) -> bool:
    """As in "I didn't buy the heater, it came to 95"."""
    is_denied = any(_denies_paying(clause, word) for word in clause.before(verb))
    return is_denied and verb.has(Mod.WAS, Did.COST) and not clause.piece(verb).has(CATEGORY)


def _is_a_new_level(clause: Clause, verb: Word) -> bool:
    """The thing itself moved to the sum: "meat dropped to 90", "اللحمة وصلت ل 400"."""
    amount = clause.first(AMOUNT)
    is_to_the_sum = amount is not None and amount.follows(Link.TO) and clause.between(verb, amount).only()
    return is_to_the_sum and clause.beside(verb, -1).has(CATEGORY) and not verb.has(Did.COST, Did.MOVED)


def _is_still_unpaid(clause: Clause, verb: Word | None) -> bool:
    """It ends by saying so, of nothing else: "got the bill, 95, due on Friday"."""
    amount = clause.first(AMOUNT)
    if amount is None or (verb and verb.has(Did.PAID) and verb.index < amount.index):
        return False
    rest = clause.after(amount)
    denials = (word for word in rest if word.has(Doubt.UNPAID) or _denies_paying(rest, word))
    return any(not rest.beside(word, 1).has(CATEGORY, Who, UNKNOWN, Link.THE) for word in denials)


def _denies_paying(clause: Clause, word: Word) -> bool:
    return word.has(*_CHANGING_HANDS) and any(clause.beside(word, step).has(Doubt.NEGATION) for step in (-1, -2))


def _scope(clause: Clause, verb: Word) -> Clause:
    """What comes before a verb governs it. What follows is mostly chatter: "paid 50, too expensive"."""
    lead = [*clause.piece(verb).before(verb).without(CATEGORY), *clause.before(verb).all(Doubt.CONDITION)]
    amount = clause.first(AMOUNT)
    is_sent = verb.has(Did.MOVED) and clause.beside(verb, 1).follows(Link.TO)
    if amount and amount.index > verb.index and clause.piece(amount).words[0].index > verb.index:
        lead += _without_things(clause.piece(amount).before(amount))
    elif amount and amount.index < clause.piece(verb).words[0].index:
        lead += _without_things(clause.piece(amount))
    elif amount and not verb.has(*PLAIN_DEEDS) and not is_sent:
        lead += _without_things(clause.between(verb, amount)).without(Ask)
    elif (
        amount and (told := clause.beside(amount, -1)).has(Doubt.PLAN) and told is not verb
    ):  # "بعتت إن المصاريف هتبقى 900"
        lead.append(told)
    return clause.of([*lead, verb] if verb.has(Doubt) and not _stands_for_its_past(clause, verb) else lead)


def _stands_for_its_past(clause: Clause, verb: Word) -> bool:
    """As "buy" does in "yesterday I buy sandals" and "sandals buy 25"."""
    is_past = clause.date is not None and clause.date < clause.context.calendar.today
    return verb.has(Doubt.PLAN) and (is_past or clause.beside(verb, -1).has(CATEGORY))


def _without_things(clause: Clause) -> Clause:
    """A word that may be a thing is one, unless another came first: "عامل 50", but "الموبايل عامل 5000"."""
    thing = clause.first(CATEGORY, INCOME)
    if thing and thing.has(Doubt.SOMEONE_ELSE) and clause.beside(thing, -1).has(Who):  # "اخويا قبض"
        thing = None
    if thing and thing.has(Doubt.PLAN) and clause.beside(thing, 1).has(Do, Did):  # "أنوي ادخار"
        thing = None
    return clause.of(word for word in clause if word is not thing and not word.has(Link.OF, Link.NOT, Talk.OKAY))


def _is_asked(clause: Clause) -> bool:
    """A question mark, or an "or not", ends the sentence that has the amount."""
    anchor = clause.first(AMOUNT) or clause.first(Did)
    rest = clause.after(anchor) if anchor else clause
    if rest.has(Ask.HOW_MUCH) and not clause.has(AMOUNT, Doubt.NEGATION, Mod.FORGOT):
        return True
    is_polite = clause.has(Do.RECORD, Do.ADD)
    return any(word.has(Ask.WHETHER) or (word.has(Ask.MARK) and not is_polite) for word in rest)


def _opens_as_a_question(clause: Clause, verb: Word | None) -> bool:
    """As "did Omar pay", "is 150 a lot" and "هو 150 كتير" do."""
    head, second = clause.head, clause.beside(clause.head, 1)
    if verb:
        return (
            head.has(Did.WENT)
            and second.has(Who, DEBTOR)
            and not second.via
            and clause.beside(second, 1).has(Mod.HABIT)
        )
    return (head.has(Mod.IS) and not head.has(Ref)) or (head.has(Ref.THEM) and second.has(AMOUNT))


def _is_said_to_cost(lead: Clause) -> bool:
    """As in "eggs are now" before the amount."""
    verbs = [word for word in lead.all(Mod.IS, Mod.THAN) if not lead.beside(word, 1).has(Pause.COMMA)]
    return bool(verbs) and lead.before(verbs[-1]).has(CATEGORY, INCOME, UNKNOWN, Figure.UNIT)


def _is_priced_on_sight(lead: Clause, amount: Word) -> bool:
    """A thing that is pointed at, or priced for a time or a place: "الموبايل ده ب 9000", "اللحمة هناك ب 400"."""
    is_placed = any(lead.sentence.at(word.start, "price_setting") for word in lead.after(lead.head))
    return is_placed and lead.head.prefix == "ال" and amount.follows(Link.BY)


def _is_quoted(clause: Clause, amount: Word) -> bool:
    """With no deed, a sum is only mentioned if it is a level, as in "up to 90", a rate, or part of some news."""
    is_a_level = amount.follows(Link.TO, Link.ON, Link.FROM) and not amount.follows(Link.OF)
    is_a_rate = clause.beside(amount, 1).has(Figure.EACH) and clause.strays > 0
    has_a_count = clause.has(Mod.TWO) or len(clause.all(NUMBER)) > 1
    return (
        ((is_a_level or is_a_rate) and not has_a_count) or _is_news(clause, amount) or _is_remarked_on(clause, amount)
    )


def _is_one_of_two(clause: Clause, amount: Word) -> bool:
    """Either sum of "35 or 50"."""
    return any(
        clause.beside(amount, step).has(Link.OR) and clause.beside(amount, 2 * step).has(NUMBER) for step in (-1, 1)
    )


def _is_news(clause: Clause, amount: Word) -> bool:
    """A subject, then what may be its verb: "النفط يتراجع إلى 68", "Apple unveils $599 laptop"."""
    lead = clause.piece(amount).before(amount)
    verbs = (
        word for word in lead.after(lead.head).all(PRESENT) if not lead.beside(word, -1).has(Link) and not word.via
    )
    return (
        clause.strays > 1
        and not lead.head.has(PAST)
        and any(not _may_be_a_plural(clause, verb, amount) for verb in verbs)
    )


def _may_be_a_plural(clause: Clause, word: Word, amount: Word) -> bool:
    """As "strings" is in "guitar strings 30" and "guitar strings from Amazon 30"."""
    after = clause.beside(word, 1)
    is_last = after is amount and not clause.beside(amount, 1).has(CATEGORY, UNKNOWN)
    return clause.sentence.text(word.start).isascii() and (is_last or after.has(Link.FOR, Link.FROM, Link.IN, Pause))


def _is_remarked_on(clause: Clause, amount: Word) -> bool:
    """As in "300 for a haircut is crazy"."""
    rest = clause.piece(amount).after(amount).without(Ref, Talk.FILLER)
    verbs = (word for word in rest.all(Mod.IS) if not word.has(Link))
    return any(not rest.after(word).without(Link.THE).head.has(Link, CATEGORY) for word in verbs)


def _is_his_deed(told: Clause) -> bool:
    """Deeds are listed in the first person, which is the third with "ت": "حجز فندق", "فول بنزين"."""
    if not told or told.words[-1].end - told.head.start < 2:
        return False
    return any(isinstance(cue, Did) for cue in plain_cues(told.sentence.text(told.head.start) + "ت"))


def _verbless_doubt(clause: Clause) -> Reason | None:
    today = clause.context.calendar.today
    days = [word[DATE] for word in clause.all(DATE) if not word.has(CATEGORY)]
    amount = clause.first(AMOUNT)
    lead = clause.before(amount) if amount else clause
    starts = [word[PERIOD].start for word in lead.all(PERIOD) if not word.has(CATEGORY)]
    if any(day and day > today for day in (*days, *starts)):
        return "plan"
    if amount and _is_one_of_two(clause, amount):
        return "unknown"
    is_quoted = amount and (_is_quoted(clause, amount) or _is_priced_on_sight(lead, amount))
    if lead.has(Mod.REPRICED) or _is_said_to_cost(lead) or is_quoted:
        return "price"
    # After a person, an unknown word is likely their verb.
    opening = lead.until(CATEGORY, INCOME)
    person = opening.opens_with(Who)
    is_a_subject = person and not person.via and not clause.sentence.text(person.start).endswith("'s")
    if person and is_a_subject and (opening.after(person).has(UNKNOWN) or _is_his_deed(lead.after(person))):
        return "someone_else" if not person.has(Who.TITLE, Link) else None
    if lead.has(Link.NOT) and not any(word.follows(Link.NOT) and word.has(AMOUNT, DATE) for word in clause):
        return "negation"
    return None
