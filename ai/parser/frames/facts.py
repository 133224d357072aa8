"""Being asked to remember something, or to forget it."""

from itertools import dropwhile

from ai.intents import Intent
from ai.intents.memory import Erase, Forget, PinNote, Recall, Remember
from ai.memory.claims import share_held
from ai.parser.clause import GLUE, Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DATE,
    DEBTOR,
    INCOME,
    NUMBER,
    ORDINAL,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Figure,
    Link,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.frames.reminders import reminder_of
from ai.parser.grammar.gist import noun_phrase
from ai.parser.grammar.mentions import listed
from ai.parser.grammar.parties import LOANS
from ai.parser.marking.words import NOTHING, Word
from ai.parser.text.sentence import Sentence
from locales.keywords import keywords

_VERBS = (Do.REMEMBER, Do.FORGET, Do.PIN, Do.RECORD, Do.KEEP, Do.ADD, Do.REMIND, Do.DELETE, Noun.FACTS, Noun.NOTE)
_LEAD = (Doubt.WISH, Ref.ME, Ref.WHICH, Link.TO)  # "I want you to…"
_LONGEST_LEAD = 4
_AROUND_A_SUBJECT = (*GLUE, Noun.SOMETHING, Noun.FACTS, Noun.NOTE, Did.SAID, Do.REMEMBER, Ask.WHAT)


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
        return None if is_a_name else forget(said) or _pointed_at(clause.before(verb))
    is_a_shortcut = clause.has(Noun.SHORTCUT, Noun.USUAL) and (said.has(AMOUNT) or not _is_a_statement(said))
    if is_a_shortcut or _is_for_the_books(verb, said):
        return None
    if clause.words[-1].has(Ask.MARK) and _is_a_question(verb, said):
        return Recall(question=clause.text)
    if _is_a_task(verb, said) and (task := reminder_of(said)):
        return task
    return PinNote(text=_text(said, Noun.NOTE)) if verb.has(Do.PIN) else Remember(text=_text(said, Noun.FACTS))


def forget(said: Clause) -> Intent | None:
    """What these words name, if they name anything."""
    if said.has(Noun.DATA, Ref.ALL) and said.only(Noun.DATA, Noun.FACTS) and not said.has(Ref.IT, Link.ABOUT):
        return Erase()
    if said.has(Did.SAID, Noun.SOMETHING, Noun.FACTS) and (marker := said.first(Link.ABOUT)):
        said = said.after(marker)
    about = said.trimmed(*_AROUND_A_SUBJECT)
    if about.only(ORDINAL, Figure.LABEL) and (chosen := listed(said, "facts")):
        return Forget(about=chosen)
    if not about:
        return Forget() if said.has(Did.SAID) else None
    return Forget(about=_subject(about).text)


def was_just_told(clause: Clause) -> bool:
    """Whether a recent "remember that…" holds what these words are about."""
    if not clause.has(CATEGORY, INCOME, UNKNOWN) or not (asked := keywords(clause.text)):
        return False
    said = (message.text for message in clause.context.history if message.role == "user")
    alike = (text for text in said if share_held(asked, text) > 0.5)
    return any(span.value == "remember" for text in alike for span in Sentence(text).find("do"))


def _is_a_question(verb: Word, said: Clause) -> bool:
    """With a question mark, "remember my plumber" tells nothing."""
    is_only_a_subject = verb.index == 0 and said.only(CATEGORY, Who, Noun.NAME, Figure.LABEL) and not said.has(Mod.IS)
    return is_only_a_subject or said.has(Ask.WHAT, Ask.HOW_MUCH, Ask.WHEN, Ask.WHO, Ask.WHERE)


def _is_a_task(verb: Word, said: Clause) -> bool:
    """As "remember to pay the rent" and "متنساش تفكرني" are."""
    is_to_do = said.sentence.at(said.head.start, "link", ("to",)) is not None and not said.head.prefix
    is_to_be_told = (verb.has(Do.REMIND) or said.head.has(Do.REMIND)) and not said.has(Mod.IS, Ref.WHICH, Pause.COLON)
    return is_to_do or is_to_be_told


def _heading(clause: Clause) -> Word | None:
    """The last word of a short one: "note for memory: …", "للذاكرة: …"."""
    lead = clause.until(Pause.COLON).trimmed(*GLUE)
    if not clause.has(Pause.COLON) or len(lead) > _LONGEST_LEAD or lead.has(Ask, Do.DELETE, Do.FORGET, Do.PIN, NUMBER):
        return None
    return lead.words[-1] if lead and lead.words[-1].has(Noun.FACTS, Do.REMEMBER) else None


def _order(clause: Clause) -> Word | None:
    """A "remember" or "forget" that opens the message, or a thought after some chatter."""
    verbs = (verb for verb in clause.all(Do.REMEMBER, Do.FORGET, Do.PIN) if not _is_the_users_own(clause, verb))
    return next((verb for verb in verbs if clause.before(verb).only(*_LEAD) or _follows_chatter(clause, verb)), None)


def _is_the_users_own(clause: Clause, verb: Word) -> bool:
    """As in "I remember", "before I forget" and "لا اتذكر"."""
    before = clause.beside(verb, -1)
    is_own = before.has(Ref.ME) or (before.has(Talk.NO) and verb.has(Do.REMEMBER))
    return is_own and not _is_a_statement(clause.after(verb))


def _is_a_statement(said: Clause) -> bool:
    """Whether a colon or "that" opens it. "اللي" is another "that"."""
    return said.head.has(Ref.WHICH, Ref.THAT_I, Pause.COLON) and not said.sentence.text(said.head.start).startswith(
        "ال"
    )


def _follows_chatter(clause: Clause, verb: Word) -> bool:
    lead, said = clause.piece(verb).before(verb), clause.after(verb)
    if verb.has(Do.PIN) or clause.before(verb).has(AMOUNT) or lead.has(Doubt.NEGATION, Ask):
        return False
    is_opening = lead.only(*_LEAD, Noun.SOMETHING) or clause.beside(verb, -1).has(Pause.COLON) or _is_a_statement(said)
    if verb.has(Do.REMEMBER):
        return is_opening and bool(said.trimmed(*GLUE))
    is_ordered = is_opening or said.head.has(Link.ABOUT) or lead.words[-1].has(Talk) or was_just_told(said)
    return is_ordered and (bool(said) or verb.has(Ref.IT))


def _noting(clause: Clause) -> Word | None:
    """A weaker verb asks the same before "that": "اكتب عندك ان…", "ابيك تتذكر ان…", "save this: …"."""
    polite = clause.of(word for word in clause if not (word.index < _LONGEST_LEAD and word.has(*_LEAD, UNKNOWN)))
    verb = polite.opens_with(Do.RECORD, Do.KEEP, Do.ADD, Do.REMIND, Noun.FACTS, Noun.NOTE)
    is_an_entrys = verb and verb.has(Noun.NOTE) and not verb.has(Do) and clause.context.dialogue.entries
    if verb is None or is_an_entrys or (clause.has(Ask.MARK) and not clause.before(verb)):
        return None
    rest = clause.after(verb).without(Talk.FILLER, Link.IN, Link.TO, Link.AND)
    if not verb.has(Noun.FACTS) and rest.head.has(Noun.FACTS, Do.REMEMBER):
        return rest.head
    is_a_sum = rest.has(AMOUNT) and rest.has(Did, Owe, Noun.BALANCE, Noun.BUDGET, Every)
    is_of_the_books = is_a_sum or rest.has(Did.PAID, Did.BOUGHT, Did.EARNED, *LOANS)
    is_put_off = verb.has(Do.REMIND) and rest.has(Doubt.PLAN, DATE, Every)
    if is_put_off or (is_of_the_books and not verb.has(Noun.FACTS)):
        return None
    return verb if _is_a_note(verb, rest) else None


def _is_a_note(verb: Word, rest: Clause) -> bool:
    is_headed = rest.without(Ref.IT).head.has(Pause.COLON)
    if (verb.has(Noun.NOTE, Do.KEEP) and (is_headed or rest.has(Mod.IS))) or (verb.has(Do.REMIND) and is_headed):
        return True
    is_a_statement = not is_headed and _is_a_statement(rest) and not verb.has(Do.ADD)
    is_a_label = verb.has(Do.RECORD, Do.KEEP) and rest.head.has(Figure.LABEL, Noun.NAME)  # "سجل عندك رقم السباك"
    return is_a_statement or is_a_label or (is_headed and not rest.has(AMOUNT))


def _is_for_the_books(verb: Word, said: Clause) -> bool:
    """ "Save it as lunch" is a shortcut, "ثبت الميزانية على 900" a budget, and "note that Sara owes me 30" a debt."""
    if verb.has(Do.KEEP) and said.has(Noun.NAME, Link.AS) and not said.has(UNKNOWN, Ref.WHICH):
        return True
    is_written_down = said.sentence.at(verb.start, "do", ("record",)) is not None
    is_a_debt = is_written_down and said.has(Owe.TO_ME, Owe.BY_ME, *LOANS) and not said.has(Every)
    return said.has(AMOUNT) and (is_a_debt or (verb.has(Do.PIN) and said.has(Noun.BUDGET)))


def _told_to_erase(clause: Clause) -> Intent | None:
    """ "Delete what I told you about the plumber" is no entry's end."""
    verb = clause.opens_with(Do.DELETE)
    if verb is None or (rest := clause.after(verb)).has(AMOUNT, Noun.ENTRY):
        return None
    about = rest.first(Link.ABOUT)
    is_of_a_topic = about and (rest.has(Did.SAID, Noun.NOTE) or was_just_told(rest.after(about)))
    is_no_entrys = was_just_told(rest.without(Noun.NOTE)) or (rest.has(Link.OF) and not clause.context.dialogue.entries)
    is_a_fact = is_of_a_topic or (rest.has(Noun.NOTE) and is_no_entrys) or rest.has(Do.REMEMBER)
    return forget(rest) or _pointed_at(clause.before(verb)) if is_a_fact else None


def _closing_request(clause: Clause) -> Intent | None:
    """ "My plumber is Gaber, remember that", "موضوع السباك انساه"."""
    closing = next(reversed(clause.trimmed(*GLUE).words), NOTHING)
    if closing.index < 2 or clause.has(Ask, Doubt.NEGATION) or (clause.has(DEBTOR) and clause.has(Did)):
        return None
    if closing.has(Do.FORGET) and clause.head.has(Link.ABOUT):
        return forget(clause.before(closing))
    told = clause.before(closing).trimmed(Pause, Link.AND, Talk)
    return Remember(text=told.text.strip()) if closing.has(Do.REMEMBER) and len(told) > 2 else None


def _pointed_at(story: Clause) -> Forget | None:
    """The coat, in "I got the coat back, so forget that". With no such thing, what was told a moment ago."""
    things = (story.of([word]) for word in story)
    last = Forget() if isinstance(story.context.dialogue.last, Remember) else None
    return next((Forget(about=thing.name) for thing in things if was_just_told(thing)), last)


def _subject(about: Clause) -> Clause:
    """Without the reason that follows it: "…, it has changed"."""
    reason = about.after(about.head).first(Talk.OKAY, Talk.BECAUSE, Mod.REPRICED, Pause.COMMA, Ref.AGAIN)
    about = about.before(reason) if reason else about
    is_the_fact_itself = about.has(Mod.IS, Noun.NAME, NUMBER)
    return about if is_the_fact_itself else noun_phrase(about)


def _text(said: Clause, heading: Noun) -> str | None:
    """From its first word of substance."""

    def is_empty(word: Word) -> bool:
        is_someone = word.has(Who, Ref.ME) and not word.has(Ref.WHICH)
        return word.has(Pause, Ref.WHICH, Ref.IT, Talk.FILLER, heading) and not is_someone

    return said.of(dropwhile(is_empty, said)).text.strip() or None
