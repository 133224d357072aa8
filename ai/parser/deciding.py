"""Whether to act on the likeliest reading, or to offer the likely ones."""

from collections.abc import Sequence

from ai.parser.effects import Harm, harm_of
from ai.parser.marking.words import Marked
from ai.parser.weighing import Candidate, calibrated, evidence

# The least probability at which a reading is acted on.
_SURE_ENOUGH = {Harm.NONE: 0.6, Harm.ANSWER: 0.65, Harm.ADD: 0.7, Harm.OVERWRITE: 0.75}
_WORTH_OFFERING = 0.06
_WORTH_ASKING = 0.3  # of all that are offered, together
_MOST_OFFERED = 3


def is_sure(best: Candidate, marked: Marked, calibration: Sequence[float]) -> bool:
    is_sound = best.is_readable and not best.is_suspect
    return is_sound and calibrated(evidence(best, marked), calibration) >= _SURE_ENOUGH[harm_of(best.intents)]


def offers(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Doing nothing needs no button."""
    likely = [one for one in candidates if harm_of(one.intents) and one.chance >= _WORTH_OFFERING][:_MOST_OFFERED]
    return likely if sum(one.chance for one in likely) >= _WORTH_ASKING else []
