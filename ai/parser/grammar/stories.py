"""A story that leads up to a deed: "what a day, couldn't face cooking, ordered pizza for 48"."""

from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DATE,
    DEBTOR,
    INCOME,
    SIGN,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Link,
    Mod,
    Noun,
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.doers import DONE_TO_ME, main_verb
from ai.parser.grammar.mentions import ACCOUNT_WORDS
from ai.parser.marking.words import NOTHING, Word

_DEEDS = (Did.PAID, Did.BOUGHT, Did.GAVE, Did.TOPPED_UP, Did.COST, Did.EARNED, Did.RECEIVED, Did.SOLD)
_GOVERNING = (Doubt, Ask, Did.SAID, Link.TO, Ref.WHICH, Ref.THAT_I)
_PEOPLE = (Who, DEBTOR, Ref.THEM, Ref.ME)
_SHORTEST_STORY = 3


def punchline(clause: Clause) -> Clause | None:
    """The user's deed and its sum. Of the story it keeps the day, the account, and the thing if it names none."""
    verb = _deed(clause)
    if verb is None or clause.after(verb).has(Every):
        return None
    story, told = clause.before(verb), clause.since(verb)
    if len(story) < _SHORTEST_STORY or _is_governed(story) or not _is_the_users(story, verb):
        return None
    is_named = any(part.has(CATEGORY, INCOME) for part in (told.until(AMOUNT), told.piece(told.all(AMOUNT)[0])))
    things = [] if is_named else story.of(story.all(CATEGORY, INCOME)).runs()[-1:]
    means = story.via(Link.BY, Link.FROM).all(*ACCOUNT_WORDS)
    kept = {*story.all(DATE), *means, *(word for run in things for word in run)}
    return clause.of([*(word for word in story if word in kept), *_without_musing(told)])


def _deed(clause: Clause) -> Word | None:
    """A weak verb is one only with a price: "خدتها ب 700"."""
    verb, amount = main_verb(clause), clause.first(AMOUNT)
    if not (verb and amount and verb.index < amount.index):
        return None
    return verb if verb.has(*_DEEDS) or (verb.has(Did.GOT) and amount.follows(Link.BY, Link.FOR)) else None


def _is_governed(story: Clause) -> bool:
    """Whether the deed is only supposed, recalled or reported: "if…", "back then…", "I wish I had paid"."""
    lead = story.of(word for word in story if word.has(*_GOVERNING) or not word.has(Ref.ME, Talk, DATE, Mod, Did.WENT))
    is_unreal = story.has(Doubt.CONDITION, Doubt.RETRACTION) or story.says("bygone")
    is_of_the_books = story.has(Do.DISCARD, Do.RECORD, Do.ADD, Noun.ENTRIES)  # "don't log this, I paid…"
    near = story.piece(story.words[-1]) if not story.words[-1].opens_a_piece else story.of(())
    is_english = story.sentence.text(story.head.start).isascii()  # Arabic runs on with no pause.
    is_doubted = near.has(Ask.WHY, Ask.WHETHER, Ask.HOW) or (is_english and near.has(Doubt.NEGATION, Doubt.WISH))
    return is_unreal or is_of_the_books or is_doubted or (lead.words or [NOTHING])[-1].has(*_GOVERNING)


def _is_the_users(story: Clause, verb: Word) -> bool:
    """With no "I", it is whoever the story was last about."""
    if verb.has(*DONE_TO_ME, Ref.THEM) and not verb.has(Doubt.SOMEONE_ELSE):
        return True
    last = next((word for word in reversed(story.words) if word.has(SIGN) or not word.has(Talk.FILLER, DATE)), NOTHING)
    is_a_subject = story.sentence.text(verb.start).isascii() and not last.has(Ref.ME, Link.AND, Pause, SIGN)
    people = [word for word in story.without(Link, CATEGORY, Who.EMPLOYER).all(*_PEOPLE) if not word.via]
    return not is_a_subject and (not people or (people[-1].has(Ref.ME) and not people[-1].has(Ref.WHICH)))


def _without_musing(told: Clause) -> Clause:
    """Up to a question that is about something else: "…وهو انا فاتح مصنع"."""
    rest = told.after(told.all(AMOUNT)[0])
    asking = next((word for word in rest.all(Ask) if rest.after(word).has(UNKNOWN)), None)
    return told.before(asking) if asking else told
