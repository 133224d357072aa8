"""Questions about what Daftar remembers, search, and the conversation's own past."""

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
    ResumeSession,
    Search,
    ShowContext,
)
from ai.parser.clause import GLUE, Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    DATE,
    GOAL,
    INCOME,
    NUMBER,
    ORDINAL,
    PERIOD,
    RECURRING,
    Ask,
    Did,
    Do,
    Doubt,
    Every,
    Figure,
    Link,
    Metric,
    Mod,
    Noun,
    Owe,
    Ref,
    Talk,
)
from ai.parser.frames.facts import forget, was_just_told
from ai.parser.grammar.asking import questions_in

_ASKING = (Ask, Do.SHOW, Metric.LIST)
_OF_THE_TALK = (Did.SAID, Did.TALKED, Noun.TOPICS, Noun.CONVERSATION)
_SIGNS = (*_OF_THE_TALK, Noun.FACTS, Ref.ABOUT_ME, Do.SEARCH, Do.REMIND, Do.SUMMARISE)
_VAGUE_NOUNS = (Noun.SOMETHING, Noun.DATA, Noun.LIST, Noun.ENTRIES)
_VAGUE_VERBS = (Did.SAVED, Did.SAID, Did.GOT, Do.MORE, Do.REMIND, Do.REMEMBER, Mod.HAS, Mod.LEFT, Owe, Doubt.NEGATION)
_OF_FIGURES = (Did.PAID, Did.BOUGHT, Did.EARNED, Noun.BALANCE, Noun.BUDGET, Noun.SPENDING, Mod.LEFT, Metric)
_OF_THE_BOOKS = (*_OF_FIGURES, Owe, RECURRING, GOAL)
_OF_A_REMINDER = (Every, AMOUNT, DATE, Doubt.PLAN, Doubt.NEGATION, Do.STOP, Do.DELETE, Noun.RECURRING)


def recollection(clause: Clause) -> Intent | None:
    if not clause.has(*_SIGNS) or _is_an_aside(clause):
        return None
    if _asks_about_the_user(clause):
        return ListFacts()
    is_asked = clause.has(*_ASKING, Do.REMIND, Do.SUMMARISE, Noun.FACTS)
    if clause.has(Did.SAID, Did.TALKED) and is_asked and (topic := _topic(clause)) and not clause.has(Do.DELETE):
        return Search(words=topic, period=clause.get(PERIOD))
    if clause.has(Noun.FACTS) and not clause.has(Did.TALKED):
        return _of_the_facts(clause) if clause.has(Ask) or not clause.has(AMOUNT) else None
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
    if clause.has(AMOUNT):
        return None
    if not clause.has(Ask):  # "I forgot the plumber's name"
        is_forgotten = clause.has(Mod.FORGOT) and clause.has(Noun.NAME, Figure.LABEL) and not clause.has(Do, NUMBER)
        return Recall(question=clause.without(Mod.FORGOT).text) if is_forgotten else None
    questions = (cut for cut in (clause, *questions_in(clause)) if not cut.has(*_OF_THE_BOOKS))
    told = next(filter(was_just_told, questions), None)
    is_a_label = clause.has(Figure.LABEL) and not clause.has(NUMBER, ORDINAL, Do, *_OF_THE_BOOKS)
    return Recall(question=(told or clause).text) if told or is_a_label else None


def session(clause: Clause) -> Intent | None:
    if clause.strays or clause.has(Ask.HOW):
        return None
    if clause.has(Do.DELETE) and clause.has(Noun.DATA) and not clause.has(PERIOD, CATEGORY):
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


def _is_an_aside(clause: Clause) -> bool:
    """As "I told him" is, after a payment."""
    said = clause.first(Did.SAID, Did.TALKED)
    return said is not None and clause.before(said).has(AMOUNT) and clause.before(said).has(Did)


def _asks_about_the_user(clause: Clause) -> bool:
    """Whatever the verb: "what do you keep about me", "ايه اللي مخزنه عني"."""
    is_of_money = clause.has(AMOUNT, Did.PAID, Did.THEY_PAID, Ask.HOW_MUCH, Ask.WHO, Do.DELETE)
    return clause.has(Ref.ABOUT_ME) and clause.has(Ask.WHAT, Ask.MARK, Do.SHOW, Noun.FACTS) and not is_of_money


def _of_the_facts(clause: Clause) -> Intent | None:
    """All of them, unless it names something. A stray verb does not: "ايه اللي حافظاه عني"."""
    rest = clause.without(Noun.FACTS, *_ASKING, *_VAGUE_NOUNS, *_VAGUE_VERBS, *GLUE)
    if clause.has(Do.DELETE):
        return forget(rest.without(Do.DELETE)) or _unnamed(clause)
    names_nothing = len(rest) == rest.strays <= 2 and not any(word.prefix.endswith("ال") for word in rest)
    is_particular = clause.has(Link.THE, Ask.HOW_MUCH, Ask.WHEN, Ask.WHO, Ask.WHERE) or was_just_told(rest)
    is_of_all = clause.has(Ref.ALL) and clause.has(Noun.SOMETHING, Noun.DATA, Ref.WHICH) and not clause.has(Link.ABOUT)
    is_general = not rest or is_of_all or (names_nothing and not is_particular)
    return ListFacts() if is_general else Recall(question=clause.text)


def _unnamed(clause: Clause) -> Forget | Erase:
    """ "Delete that from your memory" is one fact. "Clear your memory" is everything, which is asked about first."""
    is_one = clause.has(Ref.IT, Ref.LAST, Link.FROM, Do.REMEMBER) and not clause.has(Ref.ALL)
    return Forget() if is_one else Erase()


def _is_of_the_talk(clause: Clause) -> bool:
    is_said = clause.has(Did.SAID) and not clause.has(CATEGORY, INCOME, Ask.HOW_MUCH)
    is_talk = is_said or clause.has(Did.TALKED, Noun.TOPICS, Noun.CONVERSATION)
    return is_talk and clause.strays < 2 - clause.has(Did.SAID) and not clause.has(AMOUNT)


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
