"""A message with several amounts as several clauses: "فطار 35 ومواصلات 20", or a dictated day."""

from collections.abc import Sequence
from itertools import pairwise

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    CATEGORY_NAME,
    DATE,
    INCOME,
    OWN_ACCOUNT,
    PERIOD,
    Ask,
    Brand,
    Did,
    Do,
    Doubt,
    Every,
    Link,
    Mark,
    Metric,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Talk,
    Type,
    Who,
)
from ai.parser.grammar.days import past_period
from ai.parser.grammar.doers import subject
from ai.parser.grammar.kinds import names_a_fee
from ai.parser.grammar.sums import with_payments_only
from ai.parser.marking.figures import THING
from ai.parser.marking.words import Word

_VERBS = (Did, Do, Owe)
_SPENDING = (Did.PAID, Did.BOUGHT, Did.WENT, Did.GAVE, Did.GOT, Did.COST)
_ACCOUNT = (OWN_ACCOUNT, Type, Brand)
_SHORTEST_REASON = 3


def clauses(message: Clause) -> list[Clause]:
    """One for each amount. Each repeats what it leaves unsaid from the one before: the verb, the day, a doubt."""
    message = with_payments_only(message)
    amounts = message.all(AMOUNT)
    amounts[1:] = [word for word in amounts[1:] if not _label(message, word).has(Metric.TOTAL, Mod.LEFT)]
    cuts = [0]
    for amount, following in pairwise(amounts):
        cuts.append(_cut(message.of(message.message[cuts[-1] : following.index + 1]), amount))
    found: list[Clause] = []
    for start, end in pairwise([*cuts, len(message)]):
        clause = message.of(message.words[start:end])
        found.append(message.of([*_carried(found[-1], clause), *clause]) if found else clause)
    return [part for clause in _with_shared_tail(found) for part in _with_unpriced_apart(clause)]


def _label(message: Clause, amount: Word) -> Word:
    before = message.beside(amount, -1)
    return message.beside(before, -1) if before.has(Pause.COLON) else before


def _with_unpriced_apart(clause: Clause) -> list[Clause]:
    """In "paid for a taxi, lunch 80" the taxi is a purchase of its own, whose sum is yet to be asked for."""
    amount = clause.first(AMOUNT)
    if amount is None or not clause.has(Pause.COMMA, Pause.LINE) or not clause.has(Did.PAID, Did.BOUGHT):
        return [clause]
    parts = [clause.of(run) for run in clause.without(Pause.COMMA, Pause.LINE).runs()]
    priced = next(part for part in parts if amount in part.words).before(amount).get(CATEGORY)
    apart = [part for part in parts if priced and _is_another_purchase(part, priced)]
    rest = clause.of(word for word in clause if not any(word in part.words for part in apart))
    return sorted([rest, *apart], key=lambda part: amount.index if part is rest else part.head.index)


def _is_another_purchase(part: Clause, category: str) -> bool:
    is_bought = part.opens_with(Did.PAID, Did.BOUGHT) and part.only(Did, CATEGORY, DATE)
    return bool(is_bought) and part.get(CATEGORY) not in (None, category, "gifts")


def _cut(stretch: Clause, amount: Word) -> int:
    """Where the next clause begins. `stretch` runs from the start of this one to the next amount."""
    between = stretch.after(amount).words
    thing_first = stretch.before(amount).has(*THING, Who)
    if breaks := [word for word in between if word.opens_a_piece]:
        strengths = [_strength(stretch, word) for word in breaks]
        strongest = [word for word, strength in zip(breaks, strengths, strict=True) if strength == max(strengths)]
        return strongest[0 if thing_first else -1].index
    if verb := next((word for word in between if word.has(Did) and not word.via), None):
        before = stretch.beside(verb, -1)
        return before.index if before.has(DATE, Ref.ME, Doubt) else verb.index
    if stretch.head.has(*_ACCOUNT) and between[0].has(*_ACCOUNT) and stretch.only(*_ACCOUNT, AMOUNT):
        return between[0].index  # "cash 500 bank 3000"
    return _unmarked_cut(between, thing_first=thing_first)


def _strength(stretch: Clause, word: Word) -> int:
    if word.has(Pause.LINE, Pause.STOP):
        return 4 if word.has(Pause.LINE) else 3
    opening = stretch.message[word.index : word.index + 3]
    if any(other.has(Did, DATE) and not other.has(CATEGORY) for other in opening[: 1 if word.prefix else 3]):
        return 2
    return 1 if word.has(Pause.COMMA) else 0


def _unmarked_cut(between: Sequence[Word], *, thing_first: bool) -> int:
    """In "coffee 40 taxi 60", before the thing. In "40 coffee 60 taxi", before the amount."""
    things = [word for word in between if word.has(*THING, Who) and not word.via] if thing_first else []
    known = [word for word in things if word.has(CATEGORY, INCOME)]
    return (known or things or between[-1:])[0].index


def _carried(previous: Clause, clause: Clause) -> list[Word]:
    marks: list[Mark] = [] if clause.date else [DATE]
    words = [period] if not clause.has(DATE, PERIOD) and (period := past_period(previous)) else []
    if not clause.has(*_VERBS, Doubt):
        is_apart = clause.head.has(Pause.LINE, Pause.STOP)
        marks += [] if is_apart else [Doubt, Ask]
        marks += [Noun.BUDGET, Do.CREATE, Do.ADD, Do.SET, Do.RECORD, Owe]
        marks += [Mod.HAS] if clause.has(*_ACCOUNT) and not clause.has(CATEGORY, Mod.HAS) else []
        marks += [Did] if _shares_verb(previous, clause) else []
        words += [] if is_apart or (other := subject(previous)) is None else [other]
    words += previous.all(Every)[:1] if _is_allotted(previous) and _is_allotted(clause) else []
    words += previous.all(CATEGORY)[:1] if _is_one_more_of_it(clause) else []
    lead = previous.before(previous.all(AMOUNT)[0]) if previous.has(AMOUNT) else previous
    words += filter(None, (_carrier(previous if mark is DATE else lead, mark) for mark in marks))
    return sorted(set(words), key=lambda word: word.index)


def _is_allotted(clause: Clause) -> bool:
    """Each half of "900 a month for food and 300 for transport"."""
    return clause.via(Link.FOR, Link.TO).has(CATEGORY_NAME) and not clause.has(Did, DATE)


def _is_one_more_of_it(clause: Clause) -> bool:
    """The last sum of "مواصلات 10 و 15" or of "uber 60, back 70"."""
    is_added = clause.has(Link.AND, Mod.BACK, Ref.AGAIN) or clause.head.prefix == "و"
    around = (Link.AND, Link.THE, Mod.BACK, Ref.AGAIN, Pause.COMMA)
    return is_added and all(word.has(AMOUNT, *around) or (word.has(DATE) and not word.has(CATEGORY)) for word in clause)


def _carrier(clause: Clause, mark: Mark) -> Word | None:
    """A verb that also says what was bought, as "حلقت" does, belongs to its own clause alone."""
    return next((word for word in clause.all(mark) if not word.has(CATEGORY, INCOME)), None)


def _shares_verb(previous: Clause, clause: Clause) -> bool:
    if previous.has(Did.SOLD, Did.REFUNDED):
        return not clause.head.has(Pause)
    if previous.has(Did.WITHDREW, Did.MOVED, Did.DEPOSITED) and names_a_fee(clause):
        return False
    if previous.has(*_SPENDING):
        return clause.has(CATEGORY) or not clause.has(INCOME)
    return clause.has(INCOME) or not clause.has(CATEGORY)


def _with_shared_tail(found: list[Clause]) -> list[Clause]:
    """In "lunch 90 and taxi 40, all by card", what follows "all" holds for each. So does a list's only day."""
    *earlier, last = found
    if not earlier:
        return found
    rest = last.after(last.all(AMOUNT)[-1])
    if everything := rest.first(Ref.ALL):
        tail = last.after(everything).all(DATE, *_ACCOUNT)[:3]
    else:
        tail = rest.without(CATEGORY).all(DATE)[:1] if _is_one_undated_list(earlier, last) else []
    return [*(clause.of([*clause, *tail]) for clause in earlier), last]


def _is_one_undated_list(earlier: list[Clause], last: Clause) -> bool:
    """The last clause is joined on by "and", and has no verb of its own."""
    own = last.after(earlier[-1].words[-1])
    is_joined = own.head.opens_a_piece and not own.head.has(Pause) and not own.has(Did)
    return is_joined and not any(clause.date for clause in earlier)


def without_reason(clause: Clause) -> Clause:
    """Up to "because" or "so that", where no sum follows it."""
    if excuse := _excuse(clause):
        return clause.before(excuse)
    turn = clause.first(Talk.BECAUSE, Talk.SO_THAT, Talk.SO)
    if turn is None or clause.after(turn).has(AMOUNT) or not clause.before(turn).has(AMOUNT, Did, Do, Ref.SAME):
        return clause
    told, reason = clause.before(turn), clause.after(turn)
    is_what_it_was_for = len(reason) < _SHORTEST_REASON or not told.has(CATEGORY, Noun.ACCOUNT, *_ACCOUNT)
    is_kept = is_what_it_was_for or told.has(Do.SAVE, Noun.GOAL) or (turn.has(Talk.SO) and reason.opens_with(Do))
    return clause if is_kept and not turn.has(Talk.BECAUSE) else told


def _excuse(clause: Clause) -> Word | None:
    """Where the reason for a deletion begins: "remove the manicure, she cancelled", "الغي دي الراجل لقى محفظته"."""
    order = clause.opens_with(Do.DELETE, Do.UNDO)
    rest = clause.after(order).without(Link.THE, Talk) if order else clause.of(())
    if not order or len(rest) < _SHORTEST_REASON or rest.has(AMOUNT, DATE, Ref.BOTH):
        return None
    if not order.has(Ref.IT) and not rest.head.has(CATEGORY, Ref.IT):
        return None
    if order.has(Ref.IT) and rest.has(Doubt.NEGATION, Did) and not rest.has(Ref.WHICH):
        return clause.beside(order, 1)
    news = (word for word in rest if word.has(Pause.COMMA, Pause.STOP, Who, Ref.THEM) and not word.via)
    start = next((word for word in news if word is not rest.head or order.has(Ref.IT)), None)
    return start if start and not rest.since(start).without(Pause).only(*THING, Who) else None


def closing_question(message: Clause) -> Clause | None:
    """One that follows a statement, as in "lunch 90, how much is left?"."""
    amounts = message.all(AMOUNT)
    asking = message.after(amounts[-1]).first(Ask.HOW_MUCH, Ask.WHAT, Ask.HOW, Do.SHOW) if amounts else None
    if asking and (opening := message.piece(asking).words[0]).index > amounts[-1].index:
        return message.of(message.words[opening.index :])
    return None
