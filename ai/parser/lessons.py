"""A reading that a user tapped is kept with the dialogue, so that the same words are not asked about twice.

It is kept as labels under a digest of the words, less their numbers: the text is not stored, and the next such
message has its own sum and day.
"""

import hashlib

from ai.context import Context
from ai.intents.talk import Learn
from ai.parser.marking.words import Marked
from ai.parser.tagging.features import Situation
from ai.parser.tagging.labels import Label, Labelling


def lesson(labelling: Labelling, marked: Marked, situation: Situation) -> Learn:
    clauses = (f"{'.'.join([label.act, *sorted(label.traits)])} {','.join(label.roles)}" for label in labelling)
    return Learn(digest=_digest(marked, situation), labels=";".join(clauses))


def learnt(marked: Marked, situation: Situation, context: Context) -> Labelling | None:
    digest, labels = _digest(marked, situation), list[Label]()
    kept = next((one.labels for one in context.dialogue.lessons if one.digest == digest), "")
    for clause in filter(None, kept.split(";")):
        named, _, roles = clause.partition(" ")
        act, *traits = named.split(".")
        labels.append(Label(labels[-1].end if labels else 0, act, frozenset(traits), tuple(roles.split(","))))
    return tuple(labels) if labels and labels[-1].end == len(marked.words) else None


def _digest(marked: Marked, situation: Situation) -> str:
    words = ("#" if word.number else word.text for word in marked.words)
    return hashlib.sha256(" ".join([situation.asked, *words]).encode()).hexdigest()[:20]
