"""A message's likely readings, each with the probability that it is what was meant."""

import math
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from ai.context import Context
from ai.intents import Intent
from ai.intents.talk import NotUnderstood
from ai.parser.building import build
from ai.parser.building.clause import MisfitError, UnreadableError
from ai.parser.effects import Harm, effect_of, harm_of
from ai.parser.marking.words import Marked, Word
from ai.parser.tagging.choices import Tagging
from ai.parser.tagging.labels import Labelling

_MOST_RIVALS = 16  # The less likely ones are taken to differ, without being built.
_SLACK = 0.05  # keeps a faint reading from becoming sure only because a likelier one cannot be
_TELLING = (("unknown",), ("category", "type"), ("date", "days", "ordinal"))
_CERTAIN = 0.9995
_UNREADABLE, _MISFIT = "unreadable", "misfit"


@dataclass(frozen=True, slots=True)
class Candidate:
    labelling: Labelling
    intents: tuple[Intent, ...]
    effect: Hashable
    chance: float = 1.0

    @property
    def is_readable(self) -> bool:
        return self.effect not in (_UNREADABLE, _MISFIT)

    def idle(self, marked: Marked) -> list[Word]:
        """The words that were given no role."""
        roles = (role for label in self.labelling for role in label.roles)
        return [word for word, role in zip(marked.words, roles, strict=True) if not role]


def candidate(labelling: Labelling, marked: Marked, context: Context) -> Candidate:
    try:
        intents = build(labelling, marked, context)
    except MisfitError:
        return Candidate(labelling, (NotUnderstood(),), _MISFIT)
    except UnreadableError as error:
        unread = (NotUnderstood(reason=error.reason),)
        return Candidate(labelling, unread, _UNREADABLE if error.reason == "unknown" else error.reason)
    return Candidate(labelling, intents, effect_of(intents))


def likeliest(tagging: Tagging, marked: Marked, context: Context) -> Candidate:
    """With the least that its probability can be, as if every rival came to something else."""
    return replace(candidate(tagging.best, marked, context), chance=math.prod(one.chance for one in tagging.choices))


def weigh(best: Candidate, tagging: Tagging, marked: Marked, context: Context) -> list[Candidate]:
    """The likeliest first. A rival that comes to the same as the best labelling is no doubt about it."""
    rivals = [(rival, at) for at, choice in enumerate(tagging.choices) for rival in choice.rivals]
    rivals.sort(key=lambda pair: -pair[0].chance)
    built = [(candidate(rival.labelling(), marked, context), rival.chance, at) for rival, at in rivals[:_MOST_RIVALS]]
    agreed = [choice.chance for choice in tagging.choices]
    for other, chance, at in built:
        agreed[at] += chance * (other.effect == best.effect)
    best = replace(best, chance=math.prod(agreed))
    found = {best.effect: best}
    for other, chance, at in built:
        if other.effect != best.effect:
            known = found.get(other.effect, replace(other, chance=0))
            found[other.effect] = replace(known, chance=known.chance + best.chance * chance / agreed[at])
    unweighed = max(1 - sum(one.chance for one in found.values()), 0)
    possible = sum(one.chance for one in found.values() if one.effect != _MISFIT) + unweighed + _SLACK
    likely = (replace(one, chance=min(one.chance * (1 + _SLACK) / possible, 1)) for one in found.values())
    return sorted(likely, key=lambda one: (not one.is_readable, -one.chance))


def evidence(best: Candidate, marked: Marked) -> list[float]:
    """What the calibration weighs: the tagger's own odds, and words that carry meaning but were given no role."""
    chance = min(max(best.chance, 1 - _CERTAIN), _CERTAIN)
    idle, harm = best.idle(marked), harm_of(best.intents)
    left_out = [math.log1p(sum(word.has(*marks) for word in idle)) for marks in _TELLING]
    numbers = math.log1p(sum(word.number is not None for word in idle))
    by_harm = [applies * count for applies in (harm == Harm.ANSWER, harm > Harm.ANSWER) for count in left_out]
    return [math.log(chance / (1 - chance)), *(harm == one for one in Harm), bool(harm) * numbers, *by_harm]


def calibrated(clues: Sequence[float], calibration: Sequence[float]) -> float:
    return 1 / (1 + math.exp(-sum(clue * weight for clue, weight in zip(clues, calibration, strict=True))))
