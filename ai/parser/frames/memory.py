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
from ai.memory.claims import share_held
from ai.parser.clause import GLUE, Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DATE,
    DEBTOR,
    GOAL,
    INCOME,
    NUMBER,
    ORDINAL,
    PERIOD,
    RECURRING,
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
from ai.parser.gist import noun_phrase
from ai.parser.mentions import listed
from ai.parser.parties import LOANS
from ai.parser.sentence import Sentence
from ai.parser.words import NOTHING, Word
from locales.keywords import keywords

_ASKING = (Ask, Do.SHOW, Metric.LIST)
_VERBS = (Do.REMEMBER, Do.FORGET, Do.PIN, Do.RECORD, Do.KEEP, Do.ADD, Do.REMIND, Do.DELETE, Noun.FACTS, Noun.NOTE)
_OF_THE_PAST = (
    Noun.FACTS,
    Noun.TOPICS,
    Noun.CONVERSATION,
    Did.SAID,
    Did.TALKED,
    Do.SEARCH,
    Do.REMIND,
    Do.SUMMARISE,
    Ref.ABOUT_ME,
)
_LEAD = (Doubt.WISH, Ref.ME, Ref.WHICH, Link.TO)
_LONGEST_LEAD = 4
_OF_ALL_FACTS = (
    Noun.SOMETHING,
    Noun.DATA,
    Noun.LIST,
    Doubt.NEGATION,
    Owe,
    Mod.HAS,
    Did.SAVED,
    Noun.ENTRIES,
    Did.SAID,
    Did.GOT,
    Do.MORE,
    Do.REMIND,
    Do.REMEMBER,
    Mod.LEFT,
)
_OF_A_REMINDER = (Every, AMOUNT, DATE, Doubt.PLAN, Doubt.NEGATION, Do.STOP, Do.DELETE, Noun.RECURRING)


def fact(clause: Clause) -> Intent | None:
    """All that follows "remember" or "forget" is the user's own, whatever it looks like."""
    if not clause.has(*_VERBS):
        return None
    verb = _heading(clause) or _order(clause) or _noting(clause)
    if verb is None:
        return _told_to_erase(clause) or _closing_request(clause)
    said = clause.after(verb).trimmed(Ask.MARK)
    if verb.has(Do.FORGET):
        is_a_name = verb.has(Who.NAME, DEBTOR) and said.head.has(Did, Owe, Mod.LEFT)  # "أنس"
        return None if is_a_name else _forget(said, clause.before(verb))
    is_named = verb.has(Do.KEEP) and said.has(Noun.NAME, Link.AS) and not said.has(UNKNOWN, Ref.WHICH)
    is_fixed = verb.has(Do.PIN) and said.has(Noun.BUDGET) and said.has(AMOUNT)  # "ثبت الميزانية على 9000"
    if clause.has(Noun.SHORTCUT, Noun.USUAL) or is_named or is_fixed or _is_for_the_books(said, verb):
        return None
    if clause.words[-1].has(Ask.MARK) and said.has(Ask.WHAT, Ask.HOW_MUCH, Ask.WHEN, Ask.WHO, Ask.WHERE):
        return Recall(question=clause.text)
    skipped = (Pause, Ref.WHICH, Ref.IT, Talk.FILLER, Noun.NOTE if verb.has(Do.PIN) else Noun.FACTS)
    text = _from_first(said, *skipped).text.strip() or None
    return PinNote(text=text) if verb.has(Do.PIN) else Remember(text=text)


def recollection(clause: Clause) -> Intent | None:
    if not clause.has(*_OF_THE_PAST) or _is_an_aside(clause):
        return None
    if _asks_about_the_user(clause):
        return ListFacts()
    is_asked = clause.has(*_ASKING, Do.REMIND, Do.SUMMARISE, Noun.FACTS)
    if clause.has(Did.SAID, Did.TALKED) and is_asked and (topic := _topic(clause)) and not clause.has(Do.DELETE):
        return Search(words=topic, period=clause.get(PERIOD))
    if clause.has(Noun.FACTS):
        return _of_the_facts(clause)
    if clause.opens_with(Do.SEARCH) and not clause.has(Doubt.REQUEST, Noun.SPENDING, Noun.ENTRIES):
        words = clause.after(clause.all(Do.SEARCH)[0]).without(Noun.CONVERSATION, Noun.CONVERSATIONS).trimmed(*GLUE)
        return Search(words=words.text or None)
    if (is_asked or clause.has(Noun.TOPICS)) and _is_of_the_talk(clause):
        is_summary = clause.has(Do.SUMMARISE) and not clause.has(Noun.TOPICS)
        return Recap(style="summary" if is_summary else "topics", period=clause.get(PERIOD))
    is_reminded = clause.has(Do.REMIND) and not clause.has(Ask, *_OF_A_REMINDER)
    return Recall(question=clause.text) if (clause.has(Did.SAID) and is_asked) or is_reminded else None


def recall(clause: Clause) -> Recall | None:
    """A question that sounds like one about the books, but asks for a number or for what was just told."""
    is_of_the_books = clause.has(AMOUNT, Did.PAID, Did.BOUGHT, Did.EARNED, Noun.BALANCE, Mod.LEFT, Metric, Owe)
    if not clause.has(Ask) or is_of_the_books or clause.has(RECURRING, GOAL, Noun.BUDGET, Noun.SPENDING):
        return None
    is_a_label = clause.has(Figure.LABEL) and not clause.has(NUMBER, ORDINAL, Do)
    return Recall(question=clause.text) if is_a_label or was_just_told(clause) else None


def session(clause: Clause) -> Intent | None:
    if clause.strays or clause.has(Ask.HOW):
        return None
    if clause.has(Do.DELETE) and clause.has(Noun.DATA):
        return Erase()
    if clause.has(Do.PIN) and clause.has(Do.DELETE):
        return PinNote()
    is_talk = clause.has(Noun.CONVERSATION, Noun.CONVERSATIONS)
    place = clause.get(ORDINAL) or (clause.amount if clause.amount in range(1, 100) else None)
    is_listed = isinstance(clause.context.dialogue.last, ListSessions) and not clause.has(Talk.NO)
    is_picked = is_listed and clause.only(ORDINAL, NUMBER, Do.RESUME, Do.CREATE, Figure.LABEL)
    if place and place > 0 and (is_picked or (is_talk and clause.has(Do.RESUME, Do.CREATE))):
        return ResumeSession(position=int(place))
    if clause.has(Noun.CONVERSATIONS):
        return ListSessions()
    if clause.has(Do.RESTART) or (is_talk and clause.has(Mod.NEW)):
        return NewSession()
    return ShowContext() if clause.has(Noun.CONTEXT) and clause.only(Noun.CONTEXT, *_ASKING) else None


def _is_for_the_books(said: Clause, verb: Word) -> bool:
    """ "Note that Sara owes me 300" records a debt, where "remember that…" keeps the words."""
    is_written_down = said.sentence.at(verb.start, "do", ("record",)) is not None
    return is_written_down and said.has(AMOUNT) and said.has(Owe.TO_ME, Owe.BY_ME, *LOANS) and not said.has(Every)


def _heading(clause: Clause) -> Word | None:
    """The last word of a short one: "note for memory: …", "للذاكرة: …"."""
    colon = clause.first(Pause.COLON)
    lead = clause.before(colon) if colon else clause.of(())
    is_for_keeping = lead.has(Noun.FACTS, Do.REMEMBER) and not lead.has(Ask, Do.DELETE, Do.FORGET, Do.PIN, NUMBER)
    return (
        lead.words[-1]
        if is_for_keeping and len(lead) <= _LONGEST_LEAD and lead.after(lead.all(Noun.FACTS, Do.REMEMBER)[-1]).only()
        else None
    )


def _order(clause: Clause) -> Word | None:
    """A "remember" or "forget" that opens the message, or a thought after some chatter."""
    verbs = (verb for verb in clause.all(Do.REMEMBER, Do.FORGET, Do.PIN) if not _is_the_users_own(clause, verb))
    return next((verb for verb in verbs if clause.before(verb).only(*_LEAD) or _follows_chatter(clause, verb)), None)


def _is_the_users_own(clause: Clause, verb: Word) -> bool:
    """As in "I remember", "before I forget" and "لا اتذكر"."""
    before = clause.beside(verb, -1)
    return (before.has(Ref.ME) or (before.has(Talk.NO) and verb.has(Do.REMEMBER))) and not _is_stated(clause, verb)


def _is_stated(clause: Clause, verb: Word) -> bool:
    """Followed by "that", or for forgetting, by "about"."""
    after = clause.beside(verb, 1)
    return (after.has(Ref.WHICH, Pause.COLON) and not after.has(Ref.ME)) or (
        verb.has(Do.FORGET) and after.has(Link.ABOUT)
    )


def _follows_chatter(clause: Clause, verb: Word) -> bool:
    story, lead, said = clause.before(verb), clause.piece(verb).before(verb), clause.after(verb)
    if verb.has(Do.PIN) or story.has(AMOUNT) or lead.has(Doubt.NEGATION, Ask):
        return False
    is_opening = (
        lead.only(*_LEAD, Noun.SOMETHING)
        or _is_stated(clause, verb)
        or (verb.has(Do.FORGET) and (lead.words[-1].has(Talk) or was_just_told(said)))
    )
    return is_opening and bool(said.trimmed(*GLUE) or (verb.has(Do.FORGET) and (said or verb.has(Ref.IT))))


def _noting(clause: Clause) -> Word | None:
    """A weaker verb asks the same before "that": "اكتب عندك ان…", "ابيك تتذكر ان…", "save this: …"."""
    polite = clause.of(word for word in clause if not (word.index < _LONGEST_LEAD and word.has(*_LEAD)))
    verb = polite.opens_with(Do.RECORD, Do.KEEP, Do.ADD, Do.REMIND, Noun.FACTS)
    if verb is None or (clause.has(Ask.MARK) and not clause.before(verb)):
        return None
    rest = clause.after(verb).without(Talk.FILLER, Link.IN, Link.TO, Link.AND)
    if not verb.has(Noun.FACTS) and rest.head.has(Noun.FACTS, Do.REMEMBER):
        return rest.head
    if clause.has(AMOUNT) and clause.has(Did, Owe, Noun.BALANCE, Noun.BUDGET, Every) and not verb.has(Noun.FACTS):
        return None
    is_a_statement = rest.head.has(Ref.WHICH) and not rest.head.has(Ref.ME) and not verb.has(Do.ADD)
    is_headed = rest.without(Ref.IT).head.has(Pause.COLON) and (verb.has(Noun.NOTE, Do.KEEP) or not clause.has(AMOUNT))
    is_a_note = is_headed or (verb.has(Noun.NOTE, Do.KEEP) and rest.has(Mod.IS))
    is_a_label = verb.has(Do.RECORD, Do.KEEP) and rest.head.has(Figure.LABEL, Noun.NAME)  # "سجل عندك رقم السباك"
    is_put_off = verb.has(Do.REMIND) and rest.has(Doubt.PLAN, DATE, Every)
    return verb if (is_a_statement or is_a_note or is_a_label) and not is_put_off else None


def _told_to_erase(clause: Clause) -> Intent | None:
    """ "Delete what I told you about the plumber" is no entry's end."""
    verb = clause.opens_with(Do.DELETE)
    rest = clause.after(verb) if verb else clause.of(())
    is_of_a_note = rest.has(Noun.NOTE) and rest.has(Link.ABOUT, Link.OF) and not clause.context.dialogue.entries
    is_of_a_topic = rest.has(Link.ABOUT) and was_just_told(rest.after(rest.all(Link.ABOUT)[0]))
    is_of_a_fact = (
        is_of_a_note
        or is_of_a_topic
        or rest.has(Do.REMEMBER)
        or (rest.has(Did.SAID, Noun.NOTE) and rest.has(Link.ABOUT))
    )
    return _forget(rest) if is_of_a_fact and not rest.has(AMOUNT, Noun.ENTRY) else None


def _closing_request(clause: Clause) -> Intent | None:
    """ "My plumber is Gaber, remember that", "موضوع السباك انساه"."""
    closing = next(reversed(clause.trimmed(*GLUE).words), NOTHING)
    if closing.index < 2 or clause.has(Ask, Doubt.NEGATION) or (clause.has(DEBTOR) and clause.has(Did)):
        return None
    if closing.has(Do.FORGET) and clause.head.has(Link.ABOUT):
        return _forget(clause.before(closing))
    told = clause.before(closing).trimmed(Pause, Link.AND, Talk)
    return Remember(text=told.text.strip()) if closing.has(Do.REMEMBER) and len(told) > 2 else None


def _is_an_aside(clause: Clause) -> bool:
    """As "I told him" is, after a payment."""
    said = clause.first(Did.SAID, Did.TALKED)
    return said is not None and clause.before(said).has(AMOUNT) and clause.before(said).has(Did)


def _asks_about_the_user(clause: Clause) -> bool:
    """Whatever the verb: "what do you keep about me", "ايه اللي مخزنه عني"."""
    is_of_money = clause.has(AMOUNT, Did.PAID, Did.THEY_PAID, Ask.HOW_MUCH, Ask.WHO, Do.DELETE)
    return clause.has(Ref.ABOUT_ME) and clause.has(Ask.WHAT, Do.SHOW, Noun.FACTS) and not is_of_money


def _of_the_facts(clause: Clause) -> Intent | None:
    """All of them, unless it names something. A stray verb does not: "ايه اللي حافظاه عني"."""
    rest = clause.without(Noun.FACTS, *_ASKING, *_OF_ALL_FACTS, *GLUE)
    if clause.has(Do.DELETE):
        return _forget(rest.without(Do.DELETE))
    names_nothing = len(rest) == rest.strays <= 2 and not any(word.prefix.endswith("ال") for word in rest)
    is_general = (
        names_nothing
        and not clause.has(Link.THE, Ask.HOW_MUCH, Ask.WHEN, Ask.WHO, Ask.WHERE)
        and not was_just_told(rest)
    )
    return ListFacts() if not rest or is_general else Recall(question=clause.text)


def _is_of_the_talk(clause: Clause) -> bool:
    is_said = clause.has(Did.SAID) and not clause.has(CATEGORY, INCOME, Ask.HOW_MUCH)
    is_talk = is_said or clause.has(Did.TALKED, Noun.TOPICS, Noun.CONVERSATION)
    return is_talk and clause.strays < 2 - clause.has(Did.SAID) and not clause.has(AMOUNT)


def was_just_told(clause: Clause) -> bool:
    """Whether a recent "remember that…" holds what it asks about."""
    if not clause.has(CATEGORY, INCOME, UNKNOWN) or not (asked := keywords(clause.text)):
        return False
    said = (message.text for message in clause.context.history if message.role == "user")
    alike = (text for text in said if share_held(asked, text) > 0.5)
    return any(span.value == "remember" for text in alike for span in Sentence(text).find("do"))


def _forget(said: Clause, story: Clause | None = None) -> Intent | None:
    if said.has(Noun.DATA) and said.only(Noun.DATA, Noun.FACTS):
        return Erase()
    said = (
        said.after(marker)
        if said.has(Did.SAID, Noun.SOMETHING, Noun.FACTS) and (marker := said.first(Link.ABOUT))
        else said
    )
    about = said.trimmed(*GLUE, Noun.SOMETHING, Did.SAID, Noun.FACTS, Do.REMEMBER, Ask.WHAT, Noun.NOTE)
    if about.only(ORDINAL, Figure.LABEL) and (chosen := listed(said, "facts")):
        return Forget(about=chosen)
    if about:
        return Forget(about=_subject(about).text)
    if story and (told := next((word for word in story if was_just_told(story.of([word]))), None)):
        return Forget(about=story.of([told]).name)  # "I got the coat back, forget that"
    return Forget() if isinstance(said.context.dialogue.last, Remember) else None


def _subject(about: Clause) -> Clause:
    """Without the reason that follows it: "…, it has changed"."""
    reason = about.after(about.head).first(Talk.OKAY, Talk.BECAUSE, Mod.REPRICED, Pause.COMMA, Ref.AGAIN)
    about = about.before(reason) if reason else about
    is_a_statement = about.has(Mod.IS, Noun.NAME, NUMBER)  # The fact itself, which is matched as a whole.
    return about if is_a_statement else noun_phrase(about)


def _topic(clause: Clause) -> str | None:
    """What follows "about", if that is more than a question word."""
    said = clause.first(Did.SAID, Did.TALKED)
    about = clause.first(Link.ABOUT) or (clause.after(said).first(Link.ON) if said and said.has(Did.SAID) else None)
    if about is None or (rest := clause.after(about)).has(Did.TALKED, Did.SAID):  # "عن إيش تكلمنا؟"
        return None
    is_a_time = rest.only(PERIOD, Ask)
    if (is_a_time or rest.head.has(Ask.WHAT)) and clause.has(Did.TALKED):
        return None
    return rest.without(Ask if is_a_time else PERIOD).trimmed(*GLUE, Ask).text or None


def _from_first(said: Clause, *skipped: Mark) -> Clause:
    start = next(
        (word for word in said if not word.has(*skipped) or (word.has(Who, Ref.ME) and not word.has(Ref.WHICH))), None
    )
    return said.of(word for word in said if start and word.index >= start.index)
