"""The conversation itself: greetings, help, "more", "never mind", and what is said when nothing else fits."""

from typing import Literal, cast

from ai.intents import Intent
from ai.intents.memory import Recall
from ai.intents.talk import Create, Help, More, NotUnderstood, SmallTalk
from ai.parser.clause import Clause
from ai.parser.cues import (
    AMOUNT,
    CATEGORY,
    INCOME,
    UNKNOWN,
    Ask,
    Did,
    Do,
    Doubt,
    Link,
    Mod,
    Noun,
    Owe,
    Pause,
    Ref,
    Talk,
    Who,
)
from ai.parser.grammar.doers import is_someone_elses
from ai.parser.grammar.doubts import doubt
from ai.parser.grammar.mentions import ACCOUNT_WORDS

Courtesy = Literal["greeting", "salaam", "morning", "evening", "how_are_you", "thanks", "okay", "goodbye"]
Subject = Literal["entry", "question", "account", "debt", "plan"]

_COURTESIES = (Talk.HOW_ARE_YOU, Talk.THANKS, Talk.GOODBYE, Talk.SALAAM, Talk.MORNING, Talk.EVENING, Talk.GREETING)
_FEATURES = (Noun, Do.CREATE, Do.ADD, Do.DELETE, Do.UNDO, Do.EXPORT, Do.RECORD, Do.SET, Do.RENAME, Did.SPLIT)


def small_talk(clause: Clause) -> Intent | None:
    dialogue = clause.context.dialogue
    if clause.has(Do.MORE) and all(word.has(Do.MORE, Do.SHOW, Talk, Pause) for word in clause):
        return More() if dialogue.listing or not dialogue.entries else None
    if (
        clause.has(Do.HELP)
        and clause.without(UNKNOWN).only(Do.HELP, Doubt.WISH, Ask, Do.MORE, Do.SET, Doubt.PLAN)
        and clause.strays < 2
    ):
        return Help()
    if (
        clause.has(Do.CREATE, Do.ADD)
        and clause.only(Do.CREATE, Do.ADD, Doubt.WISH, Noun.SOMETHING, Mod.NEW)
        and not clause.has(Ref.IT, Ref.SAME, Ref.AGAIN)
    ):
        return Create()
    kind = next((cue for cue in _COURTESIES if clause.has(cue)), None)
    is_plain = all(word.has(Talk, Pause, Link.AND, Ref.ME, Who) for word in clause)
    if kind and (is_plain or (clause.only(UNKNOWN, Who, Link) and clause.strays < 2)):
        return SmallTalk(kind=cast(Courtesy, kind.name.lower()))
    return SmallTalk(kind="okay") if is_plain and clause.has(Talk) and not clause.has(Who, Ask) else None


def puzzlement(clause: Clause) -> Intent:
    """What is done, with no model, about a clause that no frame reads."""
    if clause.has(AMOUNT) and clause.only(AMOUNT) and not clause.has(Ask):
        return NotUnderstood(reason="lone_number", near="entry")
    is_of_daftar = clause.sentence.at(0, "ability") or (clause.has(Ask.HOW) and clause.has(*_FEATURES))
    if is_of_daftar and not clause.has(AMOUNT):
        return Help(question=clause.text)
    if _is_asked(clause) and clause.text.strip():
        return Recall(question=clause.text)
    is_theirs = is_someone_elses(clause) or (clause.head.has(Who) and clause.has(Doubt.SOMEONE_ELSE))
    reason = ("someone_else" if is_theirs else doubt(clause)) if clause.has(AMOUNT) else None
    return NotUnderstood(reason=reason or "unknown", near=_near(clause))


def _is_asked(clause: Clause) -> bool:
    """A "whether" inside a sentence only muses: "not sure whether to sell my kayak"."""
    asking = (word for word in clause.without(Ref, Link).all(Ask) if word is clause.head or not word.has(Ask.WHETHER))
    return any(asking) or clause.opens_with(Do.SHOW) is not None


def _near(clause: Clause) -> Subject | None:
    if clause.has(Owe, Noun.LOAN, Did.LENT, Did.BORROWED):
        return "debt"
    if clause.has(Noun.BUDGET, Noun.GOAL, Noun.RECURRING):
        return "plan"
    if clause.has(AMOUNT, Did.PAID, Did.BOUGHT):
        return "entry"
    if clause.has(*ACCOUNT_WORDS, Noun.BALANCE):
        return "account"
    is_asked = clause.has(Noun.SPENDING) or (clause.has(Ask) and clause.has(CATEGORY, INCOME))
    return "question" if is_asked else None
