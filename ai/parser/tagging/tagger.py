"""Labels messages. Several cost far less each than one alone, since the weights are then fetched once for all."""

from collections.abc import Iterable, Sequence, Sized
from functools import partial
from itertools import accumulate, chain, islice, pairwise
from typing import NamedTuple

import numpy as np

from ai.parser.marking.words import Marked, Word
from ai.parser.tagging.choices import FAINTEST, Chances, Scored, Tagging, likeliest_bounds, likeliest_of
from ai.parser.tagging.features import Situation, form_features, pair_features, spelling_of, thread_features
from ai.parser.tagging.labels import Label, group_of
from ai.parser.tagging.linear import margins
from ai.parser.tagging.network import Array, Network, Step
from ai.parser.tagging.weights import Weights

Message = tuple[Marked, Situation]

# How much the networks' log probability and the linear model's margin count, for an act and for a trait.
# They were fitted on the held-out writers. Both models undersell a trait, which the third number makes up for.
_FOR_ACTS, _FOR_TRAITS = (0.75, 1.0), (0.75, 2.5, 1.1)


class _Stretch(NamedTuple):
    """A message's words from `start` on, as the network has read them."""

    start: int
    words: Sequence[Word]
    features: Sequence[Sequence[int]]
    states: Array

    def part(self, start: int, end: int) -> "_Stretch":
        return _Stretch(start, self.words[start:end], self.features[start:end], self.states[:, start:end])


class Tagger:
    def __init__(self, weights: Weights) -> None:
        self.names, self.calibration, self._arrays = weights.names, weights.calibration, weights.arrays
        self._network = Network(weights.arrays, np, _scan)
        self._ids = {name: at for at, name in enumerate([*self.names.features, *self.names.pairs])}

    def tag(self, messages: Sequence[Message]) -> list[Tagging]:
        features = [self._features(*message) for message in messages]
        states = self._read(features)
        chances = _mean(0.5 + 0.5 * np.tanh(self._network.starts(states) / 2)).tolist()
        places = list(pairwise(accumulate(map(len, features), initial=0)))
        wholes = [
            _Stretch(0, marked.words, rows, states[:, first:end])
            for (marked, _), rows, (first, end) in zip(messages, features, places, strict=True)
        ]
        begins = [[0, *chances[first + 1 : end]] for first, end in places]
        parts = [[whole.part(*one) for one in likeliest_bounds(at)] for whole, at in zip(wholes, begins, strict=True)]
        scored = iter(self._score(list(chain(*parts))))
        return [
            Tagging(whole.words, at, list(islice(scored, len(clauses))), partial(self._relabel, whole))
            for whole, at, clauses in zip(wholes, begins, parts, strict=True)
        ]

    def _features(self, marked: Marked, situation: Situation) -> list[list[int]]:
        words, ids = marked.words, self._ids
        described = zip(map(spelling_of, words), form_features(marked), thread_features(words, situation), strict=True)
        return [[ids[name] for names in parts for name in names if name in ids] for parts in described]

    def _read(self, messages: Sequence[Sequence[list[int]]]) -> Array:
        """The states of all their words, end to end."""
        words = list(chain(*messages))
        held = np.fromiter(chain(*words), np.intp)
        vectors = self._arrays["vectors"].take(held, axis=1) * self._arrays["scales"].take(held, axis=1)
        summed = np.add.reduceat(vectors, _firsts(words), axis=1)
        lengths = list(map(len, messages))
        rows, places = np.divmod(_packed(lengths), max(lengths))
        packed = np.zeros((len(summed), max(lengths), rows[-1] + 1, summed.shape[-1]), summed.dtype)
        goes_on = np.zeros((*packed.shape[1:3], 1), summed.dtype)
        packed[:, places, rows] = summed
        goes_on[places, rows, 0] = [at > 0 for length in lengths for at in range(length)]
        return self._network.read(packed, goes_on)[:, places, rows]

    def _score(self, clauses: Sequence[_Stretch], act: str | None = None) -> list[Scored]:
        names, network, words = self.names, self._network, [clause.words for clause in clauses]
        states = np.concatenate([clause.states for clause in clauses], axis=1)
        pooled = network.clauses(states, partial(np.add.reduceat, indices=_firsts(words), axis=1))
        linear = np.array([margins(self._clause_features(clause), self._arrays) for clause in clauses])
        acts = _pooled(network.acts(pooled)) ** _FOR_ACTS[0] * np.exp(_FOR_ACTS[1] * linear[:, : len(names.acts)])
        acts /= acts.sum(axis=1, keepdims=True)
        chosen = acts.argmax(axis=1) if act is None else np.array([names.acts.index(act)] * len(clauses))
        odds = _FOR_TRAITS[0] * _mean(network.traits(pooled, chosen)) + _FOR_TRAITS[1] * linear[:, len(names.acts) :]
        traits = _likely(np.exp(network.by_group(odds + _FOR_TRAITS[2])[0]), names.traits)
        roles = iter(_likely(_pooled(network.roles(states, chosen.repeat(list(map(len, words))))), names.roles))
        return [
            _scored(clause.start, names.acts[at], of_acts, of_traits, list(islice(roles, len(clause.words))))
            for clause, at, of_acts, of_traits in zip(clauses, chosen, _likely(acts, names.acts), traits, strict=True)
        ]

    def _clause_features(self, clause: _Stretch) -> Iterable[int]:
        return chain(*clause.features, filter(None, map(self._ids.get, pair_features(clause.words))))

    def _relabel(self, whole: _Stretch, start: int, end: int, act: str | None) -> Label:
        return self._score([whole.part(start, end)], act)[0].label


def _scored(start: int, act: str, acts: Chances, traits: Chances, roles: Sequence[Chances]) -> Scored:
    groups: dict[str, Chances] = {}
    for trait, chance in traits.items():
        groups.setdefault(group_of(trait), {})[trait] = chance
    by_group = [{"": 1 - sum(group.values()), **group} for group in groups.values()]
    held = frozenset(filter(None, map(likeliest_of, by_group)))
    return Scored(Label(start, act, held, tuple(map(likeliest_of, roles))), acts, by_group, roles)


def _firsts(runs: Sequence[Sized]) -> list[int]:
    """Where each begins, were they laid end to end."""
    return list(accumulate(map(len, runs[:-1]), initial=0))


def _packed(lengths: Sequence[int]) -> list[int]:
    """Each word's spot, in rows as long as the longest message. No message runs over the end of a row."""
    spots: list[int] = []
    longest, reached = max(lengths), 0
    for length in lengths:
        room = -reached % longest
        reached += length + (room if room < length else 0)
        spots += range(reached - length, reached)
    return spots


def _pooled(log_chances: Array) -> Array:
    """The members' mean, so that they are unsure where they disagree."""
    return _mean(np.exp(log_chances))


def _mean(by_member: Array) -> Array:
    return np.add.reduce(by_member) / len(by_member)


def _likely(chances: Array, names: Sequence[str]) -> list[Chances]:
    """For each row."""
    likely: list[Chances] = [{} for _ in range(len(chances))]
    rows, columns = (chances >= FAINTEST).nonzero()
    for row, column, chance in zip(rows.tolist(), columns.tolist(), chances[rows, columns].tolist(), strict=True):
        likely[row][names[column]] = chance
    return likely


def _scan(step: Step, state: Array, inputs: tuple[Array, Array]) -> Array:
    return np.array([*accumulate(zip(*inputs, strict=True), step, initial=state)][1:])
