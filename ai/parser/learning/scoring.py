"""How the parser does on examples: a verdict for each, and how well its probabilities match its record."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from ai.parser.deciding import is_sure, offers
from ai.parser.effects import Harm, harm_of
from ai.parser.learning.corpus import Example
from ai.parser.tagging.features import Situation
from ai.parser.tagging.tagger import Tagger
from ai.parser.weighing import Candidate, calibrated, candidate, evidence, likeliest, weigh

VERDICTS = ("right", "asked", "missed", "misled", "wrong")
_BANDS = (0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.97, 1.001)
_NEWTON_STEPS = 25


@dataclass(frozen=True)
class Trial:
    example: Example
    meant: Candidate
    candidates: Sequence[Candidate]
    clues: Sequence[float]

    @property
    def is_a_hit(self) -> bool:
        return self.candidates[0].effect == self.meant.effect and self.meant.is_readable

    def verdict(self, calibration: Sequence[float]) -> str:
        """Labels that make no intent are the parser's failure too."""
        best = self.candidates[0]
        if is_sure(best, self.example.marked, self.example.context, calibration):
            failed = {Harm.NONE: "missed", Harm.ANSWER: "misled"}.get(harm_of(best.intents), "wrong")
            return "right" if self.is_a_hit else failed
        offered = offers(self.candidates)
        if self.meant.is_readable and not harm_of(self.meant.intents):
            return "asked" if offered else "right"
        return "asked" if any(one.effect == self.meant.effect for one in offered) else "missed"


def try_all(examples: Iterable[Example], tagger: Tagger) -> list[Trial]:
    return [_trial(example, tagger) for example in examples if example.marked.words]


def _trial(example: Example, tagger: Tagger) -> Trial:
    marked, context = example.marked, example.context
    [tagging] = tagger.tag([(marked, Situation.of(context))])
    candidates = weigh(likeliest(tagging, marked, context), tagging, marked, context)
    return Trial(example, candidate(example.labelling, marked, context), candidates, evidence(candidates[0], marked))


def calibrate(trials: Sequence[Trial]) -> list[float]:
    """A logistic regression of being right on the evidence."""
    trials = [trial for trial in trials if trial.meant.is_readable and trial.candidates[0].is_readable]
    clues, hits = np.array([trial.clues for trial in trials]), np.array([trial.is_a_hit for trial in trials])
    weights = np.zeros(clues.shape[1])
    for _ in range(_NEWTON_STEPS):
        chances = 1 / (1 + np.exp(-clues @ weights))
        curvature = (clues.T * chances * (1 - chances)) @ clues + np.eye(len(weights))
        weights += np.linalg.solve(curvature, clues.T @ (hits - chances) - weights)
    return [round(float(weight), 4) for weight in weights]


def shares(trials: Sequence[Trial], calibration: Sequence[float]) -> dict[str, float]:
    """The percentage of each verdict."""
    counts = Counter(trial.verdict(calibration) for trial in trials)
    return {verdict: 100 * counts[verdict] / len(trials) for verdict in VERDICTS}


def calibration_table(trials: Sequence[Trial], calibration: Sequence[float]) -> Iterator[str]:
    yield f"{'probability':14}{'messages':>9}{'expected':>10}{'correct':>9}"
    scored = [(calibrated(trial.clues, calibration), trial.is_a_hit) for trial in trials]
    for low, high in pairwise(_BANDS):
        if band := [(chance, hit) for chance, hit in scored if low <= chance < high]:
            expected, correct = np.mean(band, axis=0)
            yield f"{f'{low:.2f} to {high:.2f}':14}{len(band):9}{expected:10.1%}{correct:9.1%}"


def written(trial: Trial) -> str:
    """The likeliest reading, marked as the corpus is."""
    marked, pieces, reached = trial.example.marked, [], 0
    for label in trial.candidates[0].labelling:
        for at, role in enumerate(label.roles):
            start, end = marked.place(marked.words[label.start + at])
            act = "" if at else f"@{'.'.join([label.act, *sorted(label.traits)])} "
            opening = f"{{{role}|" if role and label.roles[at - 1 : at] != (role,) else ""
            closing = "}" if role and label.roles[at + 1 : at + 2] != (role,) else ""
            pieces += [marked.sentence.raw[reached:start], act, opening, marked.sentence.raw[start:end], closing]
            reached = end
    return "".join(pieces).replace("\n", "\\n")
