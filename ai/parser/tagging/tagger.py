"""Labels a message, and says at each choice what else it might have chosen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import accumulate, chain, pairwise

import numpy as np

from ai.parser.marking.words import Marked, Word
from ai.parser.tagging.features import Situation, form_features, pair_features, spelling_of, thread_features
from ai.parser.tagging.labels import NO_ROLE, Label, Labelling, group_of
from ai.parser.tagging.linear import margins
from ai.parser.tagging.network import Array, Network, Step
from ai.parser.tagging.weights import Weights

# How much the networks' log probability and the linear model's margin count, for an act and for a trait.
# They were fitted on the held-out writers. Both models undersell a trait, which the third number makes up for.
_FOR_ACTS, _FOR_TRAITS = (0.75, 1.0), (0.75, 2.5, 1.1)
_FAINTEST = 0.01  # A rival that is less likely is not looked at.
_HELD_ONCE = ("amount", "each", "gave", "change")  # by one number of a clause


@dataclass(frozen=True, slots=True)
class Rival:
    """The best labelling with one choice made otherwise. It is worked out only if it is wanted."""

    chance: float
    labelling: Callable[[], Labelling]


@dataclass(frozen=True, slots=True)
class Choice:
    """`chance` is that of what was chosen."""

    chance: float
    rivals: Sequence[Rival]


@dataclass(frozen=True, slots=True)
class _Clause:
    label: Label
    acts: Array
    traits: Array
    roles: Array


class Tagger:
    def __init__(self, weights: Weights) -> None:
        self.names, self.calibration, self.arrays = weights.names, weights.calibration, weights.arrays
        self.network = Network(weights.arrays, np, _scan)
        self.ids = {name: at for at, name in enumerate([*self.names.features, *self.names.pairs])}

    def tag(self, marked: Marked, situation: Situation) -> "Tagging":
        words, ids = marked.words, self.ids
        described = zip(map(spelling_of, words), form_features(marked), thread_features(words, situation), strict=True)
        rows = [[ids[name] for names in parts for name in names if name in ids] for parts in described]
        firsts = list(accumulate(map(len, rows[:-1]), initial=0))
        held = np.fromiter(chain(*rows), np.intp)
        vectors = self.arrays["vectors"].take(held, axis=1) * self.arrays["scales"].take(held, axis=1)
        states = self.network.read(np.add.reduceat(vectors, firsts, axis=1)[:, :, None])[:, :, 0]
        return Tagging(self, words, rows, states)


class Tagging:
    """`best` is the likeliest labelling, and `choices` those of its choices that were not plain."""

    def __init__(self, tagger: Tagger, words: Sequence[Word], features: Sequence[list[int]], states: Array) -> None:
        self._tagger, self._names, self._network = tagger, tagger.names, tagger.network
        self._words, self._features, self._states = words, features, states
        self._begins: list[float] = [0, *_mean(0.5 + 0.5 * np.tanh(self._network.starts(states) / 2)).tolist()[1:]]
        # Where a clause begins may be in doubt when it is plain that one does, so their number is settled first.
        likeliest = sorted(range(1, len(words)), key=lambda at: -self._begins[at])
        self._cuts = frozenset(likeliest[: round(sum(self._begins))])
        self._clauses = [self._clause(start, end) for start, end in self._bounds(self._cuts)]
        self.best: Labelling = tuple(clause.label for clause in self._clauses)
        self.choices = [*self._of_cuts(), *(one for at in range(len(self.best)) for one in self._of_clause(at))]

    def _bounds(self, cuts: frozenset[int]) -> Iterator[tuple[int, int]]:
        return pairwise([0, *sorted(cuts), len(self._words)])

    def _clause(self, start: int, end: int, act: int | None = None) -> _Clause:
        names, network, states = self._names, self._network, self._states[:, start:end]
        clause = network.clauses(states, lambda rows: rows.sum(axis=1, keepdims=True))
        pairs = (at for pair in pair_features(self._words[start:end]) if (at := self._tagger.ids.get(pair)))
        linear = margins(chain(*self._features[start:end], pairs), self._tagger.arrays)
        acts = _pooled(network.acts(clause))[0] ** _FOR_ACTS[0] * np.exp(_FOR_ACTS[1] * linear[: len(names.acts)])
        acts /= acts.sum()
        act = int(acts.argmax()) if act is None else act
        chosen = slice(act, act + 1)
        odds = _FOR_TRAITS[0] * _mean(network.traits(clause, chosen)) + _FOR_TRAITS[1] * linear[len(names.acts) :]
        traits, roles = np.exp(network.by_group(odds + _FOR_TRAITS[2])[0][0]), _pooled(network.roles(states, chosen))
        held = {trait for group in self._trait_chances(traits) if (trait := max(group, key=group.__getitem__))}
        label = Label(start, names.acts[act], frozenset(held), tuple(names.roles[at] for at in roles.argmax(axis=1)))
        return _Clause(label, acts, traits, roles)

    def _trait_chances(self, traits: Array) -> list[dict[str, float]]:
        """For each group that is at all likely. "" is none of it."""
        groups: dict[str, dict[str, float]] = {}
        for trait, chance in _likely(traits, self._names.traits).items():
            groups.setdefault(group_of(trait), {})[trait] = chance
        return [{"": 1 - sum(group.values()), **group} for group in groups.values()]

    def _of_cuts(self) -> Iterator[Choice]:
        """A word that may begin a clause either takes over from the nearest unsure beginning, or adds one."""
        shortfalls = {cut: 1 - self._begins[cut] for cut in self._cuts}
        for at, chance in enumerate(self._begins):
            if chance >= _FAINTEST and at not in self._cuts:
                unsure = [cut for cut in sorted(self._cuts) if shortfalls[cut] > chance / 2]
                moved = sorted(unsure, key=lambda cut: abs(cut - at))[:1]
                shortfalls |= {cut: shortfalls[cut] - chance for cut in moved}
                yield Choice(1 - chance, [Rival(chance, partial(self._cut, self._cuts.difference(moved) | {at}))])
        for cut, chance in shortfalls.items():
            if chance >= _FAINTEST:
                yield Choice(1 - chance, [Rival(chance, partial(self._cut, self._cuts - {cut}))])

    def _of_clause(self, at: int) -> Iterator[Choice]:
        clause, label = self._clauses[at], self.best[at]
        acts = _likely(clause.acts, self._names.acts) | {label.act: float(clause.acts.max())}
        yield _choice(acts, label.act, partial(self._with_act, at))
        for group in self._trait_chances(clause.traits):
            chosen = max(group, key=group.__getitem__)
            yield _choice(group, chosen, partial(self._with_trait, at, chosen))
        for word in (clause.roles.max(axis=1) < 1 - _FAINTEST).nonzero()[0].tolist():
            roles = _likely(clause.roles[word], self._names.roles)
            roles[label.roles[word]] += 1 - sum(roles.values())
            yield _choice(roles, label.roles[word], partial(self._with_role, at, word))

    def _cut(self, cuts: frozenset[int]) -> Labelling:
        known = {(label.start, label.end): label for label in self.best}
        return tuple(known.get(bounds) or self._clause(*bounds).label for bounds in self._bounds(cuts))

    def _with(self, at: int, label: Label) -> Labelling:
        return *self.best[:at], label, *self.best[at + 1 :]

    def _with_act(self, at: int, act: str) -> Labelling:
        return self._with(at, self._clause(self.best[at].start, self.best[at].end, self._names.acts.index(act)).label)

    def _with_trait(self, at: int, old: str, new: str) -> Labelling:
        return self._with(at, replace(self.best[at], traits=(self.best[at].traits - {old} | {new}) - {""}))

    def _with_role(self, at: int, word: int, role: str) -> Labelling:
        label = self.best[at]
        is_taken_over = role in _HELD_ONCE and self._words[label.start + word].number
        roles = [NO_ROLE if is_taken_over and other == role else other for other in label.roles]
        return self._with(at, replace(label, roles=(*roles[:word], role, *roles[word + 1 :])))


def _pooled(log_chances: Array) -> Array:
    """The members' mean, so that they are unsure where they disagree."""
    return _mean(np.exp(log_chances))


def _mean(by_member: Array) -> Array:
    return np.add.reduce(by_member) / len(by_member)


def _likely(chances: Array, names: Sequence[str]) -> dict[str, float]:
    return {names[at]: float(chances[at]) for at in (chances >= _FAINTEST).nonzero()[0].tolist()}


def _choice(chances: dict[str, float], chosen: str, otherwise: Callable[[str], Labelling]) -> Choice:
    others = ((name, chance) for name, chance in chances.items() if name != chosen and chance >= _FAINTEST)
    return Choice(chances[chosen], [Rival(chance, partial(otherwise, name)) for name, chance in others])


def _scan(step: Step, state: Array, inputs: Array) -> Array:
    return np.array([*accumulate(inputs, step, initial=state)][1:])
