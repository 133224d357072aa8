"""Varies an example for one pass of training, in ways that cannot change what it means."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from ai.parser.learning.corpus import Example
from ai.parser.marking.words import Word
from ai.parser.tagging.features import Recent, Situation, form_features, spelling_of
from ai.parser.tagging.labels import Label
from locales.stemming import stem

# Any thing, name or day may stand where another of its kind stood.
_SWAPPED = ("note", "shop", "person", "payer", "day", "name", "what", "except", "account", "text", "amount")
_SWAP_CHANCE, _SEQUEL_CHANCE, _BARE_CHANCE, _DETOUR_CHANCE = 0.3, 0.2, 0.12, 0.2
# What may have come between a line and what it follows up, by the act of the line.
_DETOURS = {"ask": ("entry", "correct_entry", "query", "list"), "fix": ("correct_entry", "show_entry", "query")}
# How often a word in such a role, of that act or of any, is a name that the user's book already holds.
OWN_NAMES = {
    "own_account": {("", role): 0.4 for role in ("account", "to", "account_all", "whichaccount")},
    "own_debt": {("", "person"): 0.4, ("repaid", "person"): 0.8, ("repay", "person"): 0.8, ("", "payer"): 0.1},
    "own_goal": {("goal", "name"): 0.2} | {(act, "name"): 0.8 for act in ("goal_add", "goals", "goal_remove")},
    "own_shortcut": {("shortcut_use", "name"): 0.9, ("shortcut_remove", "name"): 0.9},
    "own_recurring": {("", role): 0.03 for role in ("note", "which", "what")}
    | {("recurring", "note"): 0.3, ("recurrings", "note"): 0.8, ("recurring_stop", "note"): 0.8},
}


@dataclass(frozen=True, slots=True)
class Piece:
    """A word, with the features that do not depend on the conversation."""

    word: Word
    features: tuple[str, ...]
    role: str


Clause = tuple[Label, list[Piece]]


@dataclass(frozen=True)
class Sample:
    clauses: list[Clause]
    situation: Situation
    given: frozenset[str]

    @classmethod
    def of(cls, example: Example) -> "Sample":
        words, forms = example.marked.words, list(form_features(example.marked))
        clauses = [
            (
                label,
                [
                    Piece(words[at], (*spelling_of(words[at]), *forms[at]), role)
                    for at, role in enumerate(label.roles, label.start)
                ],
            )
            for label in example.labelling
        ]
        return cls(clauses, Situation.of(example.context), example.given)

    @property
    def pieces(self) -> list[Piece]:
        return [piece for _, pieces in self.clauses for piece in pieces]


class Variation:
    def __init__(self, samples: Sequence[Sample], seed: int) -> None:
        self.random = random.Random(seed)
        self.talks = [one.situation.recent for one in samples if one.situation.recent]
        self.deeds = [one.situation.last for one in samples if "did" in one.given]
        self.questions = [one.situation.asked for one in samples if one.situation.asked]
        self.phrases: dict[object, list[list[Piece]]] = defaultdict(list)
        for label, pieces in (clause for sample in samples for clause in sample.clauses):
            for run in _runs(pieces):
                self.phrases[_kind_of(label, run)].append(run)
        self.sequels: dict[object, list[Clause]] = defaultdict(list)
        for before, after in (pair for sample in samples for pair in pairwise(sample.clauses)):
            if _may_be_moved(before) and _may_be_moved(after):
                self.sequels[_ending_of(before)].append(after)

    def __call__(self, sample: Sample) -> Sample:
        """Few messages have several clauses, so some borrow one that followed a like clause elsewhere."""
        sample = _bare(sample) if self.random.random() < _BARE_CHANCE else sample
        while self.random.random() < _SEQUEL_CHANCE and _may_be_moved(sample.clauses[-1]):
            sequels = self.sequels.get(_ending_of(sample.clauses[-1]), [])
            sample = replace(sample, clauses=[*sample.clauses, *self.random.sample(sequels, min(len(sequels), 1))])
        clauses = [(label, list(self._reworded(label, pieces, sample))) for label, pieces in sample.clauses]
        varied = replace(sample, clauses=clauses)
        return replace(varied, situation=self._situation(varied))

    def _reworded(self, label: Label, pieces: list[Piece], sample: Sample) -> Iterator[Piece]:
        """A line that states its entries may name one of them, so it keeps its words."""
        for run in _runs(pieces):
            role, luck = run[0].role, self.random.random()
            if role in _SWAPPED and "after" not in sample.given and self.random.random() < _SWAP_CHANCE:
                run = self.random.choice(self.phrases[_kind_of(label, run)])
            chances = {mark: by.get((label.act, role), by.get(("", role), 0)) for mark, by in OWN_NAMES.items()}
            own = [f"m:{mark}" for mark, chance in chances.items() if luck < chance]
            yield from (_known_as(own, piece) if own else piece for piece in run)

    def _situation(self, sample: Sample) -> Situation:
        """What a line does not state may be anything. Else all talk after an entry would be taken for a repair."""
        given, situation, chance = sample.given, sample.situation, self.random.random
        first, length = sample.clauses[0][0], len(sample.pieces)
        if "after" not in given and chance() < 0.6:
            talk = self.random.choice(self.talks)
            talk = (
                (*talk[:-1], self._namesake(sample, talk[-1])) if _is_plainly_new(sample) and chance() < 0.25 else talk
            )
            talk = tuple(self.random.sample(talk, len(talk)))
            situation = replace(situation, recent=talk, last=situation.last or "entry")
        stands_alone = first.act != "none" and not {"note", "which", "what", "person"}.isdisjoint(first.roles)
        may_wait = first.act == "ask" or (first.act == "fix" and "which" in first.roles)
        if may_wait and situation.last in ("entry", "query") and chance() < _DETOUR_CHANCE:
            situation = replace(situation, last=self.random.choice(_DETOURS[first.act]))
        if "did" not in given and (stands_alone or not given or "asked" in given):
            last = self.random.choice(self.deeds) if chance() < 0.2 else situation.last
            situation = replace(situation, last=last, unsaved=chance() < 0.08)
        if "asked" not in given and (stands_alone or length > 4) and length > 1 and chance() < 0.05:
            situation = replace(situation, asked=self.random.choice(self.questions))
        return situation

    def _namesake(self, sample: Sample, entry: Recent) -> Recent:
        """An earlier entry for the thing that the message names, and at times for its sum too."""
        words = [piece.word for piece in sample.pieces]
        sums = [word.number.value for word in words if word.number and word.number.value]
        if not (things := [word for word in words if word.has("category")]):
            return entry
        thing = self.random.choice(things)
        category = min(mark for mark in thing.marks if mark.startswith("category.")).partition(".")[2]
        amount = sums[0] * self.random.choice((10, 10, 7, 8, 12, 14, 25, 1)) / 10 if sums else entry.amount
        return Recent(frozenset({stem(thing.text[len(thing.prefix) :])}), category, amount)


def _known_as(own: list[str], piece: Piece) -> Piece:
    if not piece.word.has("unknown", "who", "brand", "category", "income", "noun.usual"):
        return piece
    return replace(piece, features=(*(one for one in piece.features if one != "m:unknown"), *own))


def _bare(sample: Sample) -> Sample:
    """Told as "thing 40", an expense is one still. Most are told so, and few lines are."""
    (label, pieces), *others = sample.clauses
    kept = [piece for piece in pieces if piece.role in ("note", "amount")]
    is_simple = label.act == "spend" and not (others or label.traits or sample.given) and len(_runs(kept)) == 2
    is_bare = is_simple and not (kept[0].word.prefix or kept[0].word.has("link", "did"))
    return replace(sample, clauses=[(label, kept)]) if is_bare and _rank_of(kept) == "rank:only" else sample


def _rank_of(pieces: list[Piece]) -> str | None:
    return next((name for piece in pieces for name in piece.features if name.startswith("rank:")), None)


def _is_plainly_new(sample: Sample) -> bool:
    """ "The taxi was 90" is a new entry only if no taxi was just saved, and "paid 90 for the taxi" in any case."""
    acts, words = {label.act for label, _ in sample.clauses}, [piece.word for piece in sample.pieces]
    if not acts.isdisjoint(("spend", "earn", "none")):
        is_definite = any(word.has("link.the", "mod.was", "mod.is") or word.prefix.endswith("ال") for word in words)
        return not is_definite or any(word.has("did") for word in words)
    return "fix" not in acts


def _may_be_moved(clause: Clause) -> bool:
    label = clause[0]
    is_named = not {"note", "shop", "which", "person", "name"}.isdisjoint(label.roles)
    return is_named and label.act != "none" and not label.traits & {"also", "that", "them"}


def _ending_of(clause: Clause) -> object:
    label, pieces = clause
    return label.act, "amount" in label.roles, pieces[0].word.text.isascii(), pieces[-1].word.has("pause")


def _runs(pieces: list[Piece]) -> list[list[Piece]]:
    return [list(run) for _, run in groupby(pieces, lambda piece: piece.role)]


def _kind_of(label: Label, run: list[Piece]) -> object:
    """Phrases of one kind can stand for each other: the act, the role, the script and what joins it to the rest."""
    first = run[0].word
    shape = first.text.isascii(), first.prefix, first.text.startswith("و"), first.has("link"), first.has("did")
    return label.act, label.traits & {"income", "plan", "price", "number"}, run[0].role, shape, _rank_of(run)
