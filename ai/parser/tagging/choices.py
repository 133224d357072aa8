"""A message's likeliest labelling, and at each choice what else the tagger might have chosen."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from ai.parser.marking.words import Word
from ai.parser.tagging.labels import NO_ROLE, Label, Labelling

Chances = dict[str, float]  # of all that is not too faint

FAINTEST = 0.01  # A rival that is less likely is not looked at.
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
class Scored:
    """A clause."""

    label: Label
    acts: Chances
    traits: Sequence[Chances]  # for each group that is at all likely; "" is none of it
    roles: Sequence[Chances]  # for each word


Relabel = Callable[[int, int, str | None], Label]  # the words from a start up to an end, perhaps with their act given


def likeliest_of(chances: Chances) -> str:
    return max(chances, key=chances.__getitem__)


def likeliest_bounds(begins: Sequence[float]) -> Iterator[tuple[int, int]]:
    """Where a clause begins may be in doubt when it is plain that one does, so their number is settled first."""
    likeliest = sorted(range(1, len(begins)), key=lambda at: -begins[at])
    return pairwise([0, *sorted(likeliest[: round(sum(begins))]), len(begins)])


class Tagging:
    """`begins` is the chance that each word begins a further clause. `choices` are those that were not plain."""

    def __init__(
        self, words: Sequence[Word], begins: Sequence[float], clauses: Sequence[Scored], relabel: Relabel
    ) -> None:
        self._words, self._begins, self._clauses, self._relabel = words, begins, clauses, relabel
        self.best: Labelling = tuple(clause.label for clause in clauses)
        self.choices = [*self._of_cuts(), *(one for at in range(len(self.best)) for one in self._of_clause(at))]

    def _of_cuts(self) -> Iterator[Choice]:
        """A word that may begin a clause either takes over from the nearest unsure beginning, or adds one."""
        shortfalls = {label.start: 1 - self._begins[label.start] for label in self.best[1:]}
        cuts = frozenset(shortfalls)
        for at, chance in enumerate(self._begins):
            if chance >= FAINTEST and at not in cuts:
                unsure = [cut for cut in sorted(cuts) if shortfalls[cut] > chance / 2]
                moved = sorted(unsure, key=lambda cut: abs(cut - at))[:1]
                shortfalls |= {cut: shortfalls[cut] - chance for cut in moved}
                yield Choice(1 - chance, [Rival(chance, partial(self._cut, cuts.difference(moved) | {at}))])
        for cut, chance in shortfalls.items():
            if chance >= FAINTEST:
                yield Choice(1 - chance, [Rival(chance, partial(self._cut, cuts - {cut}))])

    def _of_clause(self, at: int) -> Iterator[Choice]:
        clause, label = self._clauses[at], self.best[at]
        yield _choice({label.act: FAINTEST} | clause.acts, label.act, partial(self._with_act, at))
        for group in clause.traits:
            chosen = likeliest_of(group)
            yield _choice(group, chosen, partial(self._with_trait, at, chosen))
        for word, (role, chances) in enumerate(zip(label.roles, clause.roles, strict=True)):
            if chances[role] < 1 - FAINTEST:
                with_the_faint = {role: chances[role] + 1 - sum(chances.values())}
                yield _choice(chances | with_the_faint, role, partial(self._with_role, at, word))

    def _cut(self, cuts: frozenset[int]) -> Labelling:
        known = {(label.start, label.end): label for label in self.best}
        bounds = pairwise([0, *sorted(cuts), len(self._words)])
        return tuple(known.get((start, end)) or self._relabel(start, end, None) for start, end in bounds)

    def _with(self, at: int, label: Label) -> Labelling:
        return *self.best[:at], label, *self.best[at + 1 :]

    def _with_act(self, at: int, act: str) -> Labelling:
        return self._with(at, self._relabel(self.best[at].start, self.best[at].end, act))

    def _with_trait(self, at: int, old: str, new: str) -> Labelling:
        return self._with(at, replace(self.best[at], traits=(self.best[at].traits - {old} | {new}) - {""}))

    def _with_role(self, at: int, word: int, role: str) -> Labelling:
        label = self.best[at]
        is_taken_over = role in _HELD_ONCE and self._words[label.start + word].number
        roles = [NO_ROLE if is_taken_over and other == role else other for other in label.roles]
        return self._with(at, replace(label, roles=(*roles[:word], role, *roles[word + 1 :])))


def _choice(chances: Chances, chosen: str, otherwise: Callable[[str], Labelling]) -> Choice:
    others = ((name, chance) for name, chance in chances.items() if name != chosen and chance >= FAINTEST)
    return Choice(chances[chosen], [Rival(chance, partial(otherwise, name)) for name, chance in others])
