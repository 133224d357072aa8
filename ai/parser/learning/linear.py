"""Fits the linear model: a support vector machine for each act, and one for each trait among the acts that have it."""

from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.svm import LinearSVC

from ai.parser.learning.variation import Sample, Variation
from ai.parser.tagging.features import pair_features, thread_features
from ai.parser.tagging.labels import Label
from ai.parser.tagging.linear import weighted
from ai.parser.tagging.network import Array
from ai.parser.tagging.weights import Names

_VARIATIONS = 2
_COST = 0.7
_STEP = 0.05  # Weights are kept as whole numbers of this, which makes most of them zero.


def fit_linear(samples: Sequence[Sample], names: Names, seed: int) -> dict[str, Array]:
    vary, ids = Variation(samples, seed), {name: at for at, name in enumerate([*names.features, *names.pairs])}
    clauses = [clause for sample in [*samples] * _VARIATIONS for clause in _clauses(vary(sample), ids)]
    uses = np.bincount(np.concatenate([held for _, held in clauses]), minlength=len(ids))
    rarity = (1 + np.log((1 + len(clauses)) / (1 + uses))).astype(np.float32)
    held, weights = zip(*(weighted(held.tolist(), rarity) for _, held in clauses), strict=True)
    starts = np.cumsum([0, *map(len, held)])
    rows = csr_matrix((np.concatenate(weights), np.concatenate(held), starts), (len(clauses), len(ids)), float)
    acts = np.array([names.acts.index(label.act) for label, _ in clauses])
    machines = [_machine(rows, acts == act, seed) for act in range(len(names.acts))]
    for trait in names.traits:
        has_it = np.array([trait in label.traits for label, _ in clauses])
        may_have_it = np.isin(acts, acts[has_it])
        machines.append(_machine(rows[may_have_it], has_it[may_have_it], seed))
    steps = csr_matrix(np.clip(np.round(np.array([weights for weights, _ in machines]).T / _STEP), -127, 127))
    biases = np.array([bias for _, bias in machines], np.float32)
    return {
        "rarity": rarity,
        "linear": steps.data.astype(np.int8),
        "linear_columns": steps.indices.astype(np.int16),
        "linear_starts": steps.indptr,
        "linear_step": np.array([_STEP], np.float32),
        "linear_bias": biases,
    }


def _clauses(sample: Sample, ids: dict[str, int]) -> Iterator[tuple[Label, Array]]:
    for label, pieces in sample.clauses:
        words = [piece.word for piece in pieces]
        features = chain(
            *(piece.features for piece in pieces), *thread_features(words, sample.situation), pair_features(words)
        )
        yield label, np.fromiter({ids[name] for name in features if name in ids}, np.int32)


def _machine(rows: csr_matrix, answers: Array, seed: int) -> tuple[Array, float]:
    if answers.all():
        return np.zeros(rows.shape[1]), 1.0
    machine = LinearSVC(C=_COST, dual=True, tol=0.1, random_state=seed).fit(rows, answers)
    return machine.coef_[0], machine.intercept_[0]
