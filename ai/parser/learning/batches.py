"""The examples as arrays. Some clues are hidden on each pass, so that the tagger cannot lean on any one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain

import numpy as np

from ai.parser.learning.variation import OWN_NAMES, Sample, Variation
from ai.parser.tagging.features import pair_features, thread_features
from ai.parser.tagging.labels import NO_ROLE
from ai.parser.tagging.network import Array
from ai.parser.tagging.weights import Names

ROWS, ROW_LENGTH = 24, 56  # Messages are packed end to end into rows, so that every batch has one shape.
WORDS = ROWS * ROW_LENGTH
CLAUSES = WORDS * 3 // 10
_FEATURES = 16 * WORDS
_RAREST = 3  # uses of a feature
_HIDDEN_SPELLING, _HIDDEN_WORD, _HIDDEN_MARKS, _HIDDEN_FEATURE = 0.05, 0.2, 0.08, 0.1
_SPELT, _WHOLE_WORD, _MARK, _OTHER = range(4)
_SORTS = {"g:": _SPELT, "w:": _WHOLE_WORD, "s:": _WHOLE_WORD, "m:": _MARK}


def names_in(samples: Sequence[Sample]) -> Names:
    uses = Counter(chain.from_iterable(features for sample in samples for features in _features_of(sample)))
    labels = [label for sample in samples for label, _ in sample.clauses]
    common = {name for name, count in uses.items() if count >= _RAREST}
    pairs = Counter(
        chain.from_iterable(
            pair_features([one.word for one in pieces]) for sample in samples for _, pieces in sample.clauses
        )
    )
    return Names(
        pairs=sorted(pair for pair, count in pairs.items() if count >= _RAREST),
        features=sorted(common | {f"m:{mark}" for mark in OWN_NAMES}),
        acts=sorted({label.act for label in labels}),
        traits=sorted({trait for label in labels for trait in label.traits}),
        roles=sorted({NO_ROLE, *(role for label in labels for role in label.roles)}),
    )


def _features_of(sample: Sample) -> Iterator[tuple[str, ...]]:
    """Two runs for each word."""
    pieces = sample.pieces
    for piece, thread in zip(pieces, thread_features([one.word for one in pieces], sample.situation), strict=True):
        yield from (piece.features, tuple(thread))


class Batches:
    def __init__(self, samples: Sequence[Sample], names: Names, seed: int) -> None:
        self.samples, self.names = samples, names
        self.vary, self.noise = Variation(samples, seed), np.random.default_rng(seed)
        self.sorts = np.array([_SORTS.get(name[:2], _OTHER) for name in names.features])
        self.roles = {role: at for at, role in enumerate(names.roles)}
        ids = {name: at for at, name in enumerate(names.features)}
        self.ids = cache(lambda features: [ids[name] for name in features if name in ids])

    def one_pass(self) -> Iterator[dict[str, Array]]:
        placed: list[tuple[int, Sample]] = []
        rooms, clauses = [ROW_LENGTH] * ROWS, 0
        for sample in (self.vary(self.samples[at]) for at in self.noise.permutation(len(self.samples))):
            if not 0 < (length := len(sample.pieces)) <= ROW_LENGTH:
                continue
            row = next((row for row, room in enumerate(rooms) if room >= length), None)
            if row is None or clauses + len(sample.clauses) >= CLAUSES:
                yield self._features(placed) | self._answers(placed)
                placed, rooms, clauses, row = [], [ROW_LENGTH] * ROWS, 0, 0
            placed.append(((row + 1) * ROW_LENGTH - rooms[row], sample))
            rooms[row] -= length
            clauses += len(sample.clauses)

    def _answers(self, placed: Sequence[tuple[int, Sample]]) -> dict[str, Array]:
        """The last clause takes the words that are only padding."""
        clause_of, roles = np.full(WORDS, CLAUSES - 1, np.int32), np.zeros(WORDS, np.int32)
        goes_on, starts = np.zeros(WORDS, np.float32), np.zeros(WORDS, np.float32)
        acts, traits = np.zeros(CLAUSES, np.int32), np.zeros((CLAUSES, len(self.names.traits)), np.float32)
        clause = 0
        for at, sample in placed:
            goes_on[at + 1 : at + len(sample.pieces)] = 1
            for label, pieces in sample.clauses:
                roles[at : at + len(pieces)] = [self.roles[piece.role] for piece in pieces]
                clause_of[at : at + len(pieces)], starts[at] = clause, 1
                acts[clause] = self.names.acts.index(label.act)
                traits[clause, [self.names.traits.index(trait) for trait in label.traits]] = 1
                at, clause = at + len(pieces), clause + 1
        layout = {"goes_on": goes_on, "clause_of": clause_of, "clauses": np.int32(clause)}
        return layout | {"starts": starts, "acts": acts, "traits": traits, "roles": roles}

    def _features(self, placed: Sequence[tuple[int, Sample]]) -> dict[str, Array]:
        """The word past the last takes the features that are only padding."""
        runs = [
            (at + step // 2, self.ids(run)) for at, sample in placed for step, run in enumerate(_features_of(sample))
        ]
        features = np.fromiter(chain.from_iterable(ids for _, ids in runs), np.int32)
        word_of = np.repeat([word for word, _ in runs], [len(ids) for _, ids in runs]).astype(np.int32)
        luck, hidden, sorts = self.noise.random((3, WORDS)), np.zeros((4, WORDS), bool), self.sorts[features]
        hidden[_SPELT], hidden[_MARK] = luck[0] < _HIDDEN_SPELLING, luck[1] < _HIDDEN_MARKS
        hidden[_WHOLE_WORD] = hidden[_SPELT] | (luck[2] < _HIDDEN_WORD)
        is_lost = hidden[sorts, word_of] | ((self.noise.random(len(features)) < _HIDDEN_FEATURE) & (sorts != _OTHER))
        kept = np.flatnonzero(~is_lost)[:_FEATURES]
        padding = (0, _FEATURES - len(kept))
        return {
            "features": np.pad(features[kept], padding),
            "word_of": np.pad(word_of[kept], padding, constant_values=WORDS),
        }
