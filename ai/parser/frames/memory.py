"""Facts, search and the conversation's own past."""

from ai.intents import Intent
from ai.intents.memory import (
    Erase,
    Forget,
    ListFacts,
    ListSessions,
    NewSession,
    PinNote,
    Recall,
    Recap,
    Remember,
    ResumeSession,
    Search,
    ShowContext,
)
from ai.parser.clause import GLUE, Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    INCOME,
    NUMBER,
    ORDINAL,
    PERIOD,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Figure,
    Link,
    Mark,
    Metric,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.mentions import listed

_ASKING = (Ask, Do.SHOW, Metric.LIST)


def fact(clause: Clause) -> Intent | None:
    """All that follows "remember" or "forget" is the user's own, whatever it looks like."""
    polite = clause.of(
        word for word in clause if not (word.index < 3 and word.has(Doubt.WISH, Ref.ME, Ref.WHICH, Link.TO))
    )
    if verb := polite.opens_with(Do.REMEMBER, Do.FORGET, Do.PIN):
        said = clause.after(verb).trimmed(Ask.MARK)
        if verb.has(Do.FORGET):
            return _forget(said)
        if clause.has(Noun.SHORTCUT, Noun.USUAL) or (
            verb.has(Do.KEEP) and not said.has(UNKNOWN, Ref.WHICH) and said.has(Noun.NAME, Link.AS)
        ):
            return None
        if clause.words[-1].has(Ask.MARK) and said.has(Ask.WHAT, Ask.HOW_MUCH, Ask.WHEN, Ask.WHO, Ask.WHERE):
            return Recall(question=clause.text)
        text = (
            _from_first(
                said, Pause, Ref.WHICH, Ref.IT, Talk.FILLER, Noun.NOTE if verb.has(Do.PIN) else Pause
            ).text.strip()
            or None
        )
        return PinNote(text=text) if verb.has(Do.PIN) else Remember(text=text)
    closing = clause.trimmed(*GLUE).words[-1:]
    if closing and closing[0].has(Do.REMEMBER) and closing[0].index > 2 and not clause.has(Ask, Doubt.NEGATION):
        return Remember(text=clause.before(closing[0]).trimmed(Pause, Link.AND, Talk).text.strip() or None)
    return None


def recollection(clause: Clause) -> Intent | None:
    if clause.has(Noun.FACTS):
        rest = clause.without(Noun.FACTS, *_ASKING, Noun.SOMETHING, Noun.DATA, Noun.LIST, Doubt.NEGATION, Owe, *GLUE)
        if clause.has(Do.DELETE):
            return _forget(rest.without(Do.DELETE))
        return Recall(question=clause.text) if rest else ListFacts()
    period = clause.get(PERIOD)
    topic = _topic(clause)
    if clause.opens_with(Do.SEARCH) and not clause.has(Doubt.REQUEST, Noun.SPENDING, Noun.ENTRIES):
        words = clause.after(clause.all(Do.SEARCH)[0]).without(Noun.CONVERSATION, Noun.CONVERSATIONS).trimmed(*GLUE)
        return Search(words=words.text or None)
    is_asked = clause.has(*_ASKING, Do.REMIND, Do.SUMMARISE)
    if clause.has(Did.SAID, Did.TALKED) and is_asked and topic:
        return Search(words=topic, period=period)
    is_talk = clause.has(Did.TALKED, Noun.TOPICS, Noun.CONVERSATION) or (
        clause.has(Did.SAID) and not clause.has(CATEGORY, INCOME, Ask.HOW_MUCH)
    )
    if (
        is_talk
        and (is_asked or clause.has(Noun.TOPICS))
        and clause.strays < 2 - clause.has(Did.SAID)
        and not clause.has(AMOUNT)
    ):
        return Recap(
            style="summary" if clause.has(Do.SUMMARISE) and not clause.has(Noun.TOPICS) else "topics", period=period
        )
    is_reminded = clause.has(Do.REMIND) and not clause.has(
        Ask, Every, AMOUNT, Doubt.PLAN, Doubt.NEGATION, Do.STOP, Do.DELETE, Noun.RECURRING
    )
    return Recall(question=clause.text) if (clause.has(Did.SAID) and is_asked) or is_reminded else None


def session(clause: Clause) -> Intent | None:
    if clause.strays or clause.has(Ask.HOW):
        return None
    if clause.has(Do.DELETE) and clause.has(Noun.DATA):
        return Erase()
    if clause.has(Do.PIN) and clause.has(Do.DELETE):
        return PinNote()
    is_talk = clause.has(Noun.CONVERSATION, Noun.CONVERSATIONS)
    listing = clause.context.dialogue.listing
    place = clause.get(ORDINAL) or (clause.amount if clause.amount in range(1, 100) else None)
    is_picked = (
        listing and listing.of == "sessions" and clause.only(ORDINAL, NUMBER, Do.RESUME, Do.CREATE, Figure.LABEL)
    )
    if place and place > 0 and (is_picked or (is_talk and clause.has(Do.RESUME, Do.CREATE))):
        return ResumeSession(position=int(place))
    if clause.has(Noun.CONVERSATIONS):
        return ListSessions()
    if clause.has(Do.RESTART) or (is_talk and clause.has(Mod.NEW)):
        return NewSession()
    return ShowContext() if clause.has(Noun.CONTEXT) and clause.only(Noun.CONTEXT, *_ASKING) else None


def _forget(said: Clause) -> Intent | None:
    if said.has(Noun.DATA) and said.only(Noun.DATA, Noun.FACTS):
        return Erase()
    said = said.after(marker) if said.has(Did.SAID) and (marker := said.first(Link.ABOUT)) else said
    about = said.trimmed(*GLUE, Noun.SOMETHING, Did.SAID, Noun.FACTS, Ask.WHAT, Noun.NOTE)
    if about.only(ORDINAL, Figure.LABEL) and (chosen := listed(said, "facts")):
        return Forget(about=chosen)
    if about:
        return Forget(about=about.text)
    return Forget() if isinstance(said.context.dialogue.last, Remember) else None


def _topic(clause: Clause) -> str | None:
    """What follows "about", if that is more than a question word."""
    about = clause.first(Link.ABOUT)
    if about and clause.after(about).has(Did.TALKED, Did.SAID):  # "عن إيش تكلمنا؟"
        return None
    words = (
        clause.after(about).without(PERIOD if not clause.after(about).only(PERIOD, Ask) else Ask).trimmed(*GLUE, Ask)
        if about
        else None
    )
    if words and clause.has(Did.TALKED) and words.only(PERIOD):
        return None
    return words.text if words else None


def _from_first(said: Clause, *skipped: Mark) -> Clause:
    start = next(
        (word for word in said if not word.has(*skipped) or (word.has(Who, Ref.ME) and not word.has(Ref.WHICH))), None
    )
    return said.of(word for word in said if start and word.index >= start.index)
