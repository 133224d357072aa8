"""Whether to act on the likeliest reading, or to offer the likely ones."""

from collections.abc import Sequence

from ai.context import Context
from ai.intents.entries import EntryRef
from ai.intents.questions import Query
from ai.parser.effects import Harm, harm_of
from ai.parser.marking.words import Marked
from ai.parser.weighing import Candidate, calibrated, evidence

# The least probability at which a reading is acted on.
_SURE_ENOUGH = {Harm.NONE: 0.6, Harm.ANSWER: 0.65, Harm.ADD: 0.7, Harm.OVERWRITE: 0.75}
_FOREIGN_WORDS, _FOREIGN_SHARE = 5, 0.4  # that are unknown
_WORTH_OFFERING = 0.06
_WORTH_ASKING = 0.3  # of all that are offered, together
_MOST_OFFERED = 3


def is_sure(best: Candidate, marked: Marked, context: Context, calibration: Sequence[float]) -> bool:
    if not best.is_readable or calibrated(evidence(best, marked), calibration) < _SURE_ENOUGH[harm_of(best.intents)]:
        return False
    return not (_is_foreign(best, marked) or _may_be_another(best, marked, context) or _is_loose(best, marked, context))


def offers(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Doing nothing needs no button."""
    likely = [one for one in candidates if harm_of(one.intents) and one.chance >= _WORTH_OFFERING][:_MOST_OFFERED]
    return likely if sum(one.chance for one in likely) >= _WORTH_ASKING else []


def _is_foreign(best: Candidate, marked: Marked) -> bool:
    unknown = sum(word.has("unknown") for word in marked.words)
    return bool(harm_of(best.intents)) and unknown >= max(_FOREIGN_WORDS, len(marked.words) * _FOREIGN_SHARE)


def _may_be_another(best: Candidate, marked: Marked, context: Context) -> bool:
    """After a total, or beside an earlier entry's thing, "it" need not be the last entry."""
    if context.trace or not any(getattr(intent, "target", None) == EntryRef() for intent in best.intents):
        return False
    asked = context.dialogue.last
    *earlier, latest = ["", *(f"category.{entry.category}" for entry in context.dialogue.entries)]
    is_after_a_total = isinstance(asked, Query) and asked.measure in ("sum", "count", "mean", "share", "net")
    return is_after_a_total or any(word.has(*earlier) and not word.has(latest) for word in best.idle(marked))


def _is_loose(best: Candidate, marked: Marked, context: Context) -> bool:
    """A follow-up that comes to the question just answered, or follows an unread one, is likely read only in part."""
    if "also" not in best.labelling[0].traits:
        return False
    dialogue, is_asked_again = context.dialogue, any(word.has("ref.again", "date_part.now") for word in marked.words)
    follows_unread = bool(dialogue.doubt or (dialogue.unsaved and dialogue.unsaved.reason == "puzzle"))
    return follows_unread or (best.intents == (dialogue.last,) and not is_asked_again)
