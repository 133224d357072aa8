"""What a builder is given: one clause, and its words by role."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeVar

from ai.context import Context
from ai.intents import Intent
from ai.intents.talk import Unsaved
from ai.parser.building.phrase import Phrase
from ai.parser.marking.words import Marked, Word
from ai.parser.tagging.labels import NO_ROLE, Label, Labelling

T = TypeVar("T", bound=str)
Built = Intent | list[Intent]
Builder = TypeVar("Builder", bound=Callable[["Clause"], Any])

BUILDERS: dict[str, Callable[["Clause"], Built]] = {}
_STOPS = ",،;؛:.!?؟#+*/()=-\n"
_SEPARATORS = ("link.and", "link.or", "pause.comma", "pause.line")


class UnreadableError(Exception):
    """The labels make no intent. With a `reason`, that is the message's fault and not the tagger's."""

    def __init__(self, reason: Unsaved = "unknown") -> None:
        super().__init__(reason)
        self.reason = reason


class MisfitError(UnreadableError):
    """No message could have these labels: two sums in one role, or an answer to no question."""


def builds(*acts: str) -> Callable[[Builder], Builder]:
    def register(builder: Builder) -> Builder:
        BUILDERS.update(dict.fromkeys(acts, builder))
        return builder

    return register


@dataclass
class Clause:
    label: Label
    labelling: Labelling
    marked: Marked
    context: Context
    built: list[Intent]  # of the clauses before it

    @property
    def act(self) -> str:
        return self.label.act

    @property
    def last(self) -> Intent | None:
        """What was done before it, in this message or else in the conversation."""
        return self.built[-1] if self.built else self.context.dialogue.last

    def has(self, trait: str) -> bool:
        return trait in self.label.traits

    def trait(self, *among: T) -> T | None:
        return next((trait for trait in among if trait in self.label.traits), None)

    def marks(self, *roles: str) -> bool:
        """Whether a word has one of these roles."""
        return not self._by_role.keys().isdisjoint(roles)

    def phrase(self, *roles: str) -> Phrase:
        """All the words in these roles. It is falsy if there are none."""
        by_role = self._by_role
        return Phrase(sorted([at for role in roles for at in by_role.get(role, ())]), self.marked, self.context)

    def items(self, *roles: str) -> list[Phrase]:
        """Those words, parted at each "and" or comma."""
        words, items = self.marked.words, list[list[int]]()
        for at in self.phrase(*roles).places:
            between = words[items[-1][-1] + 1 : at + 1] if items else ()
            is_parted = any(word.has(*_SEPARATORS) and not word.has("who") for word in between)
            is_parted = is_parted and not (self._goes_on_unspaced(at) or self._is_one_name(items[-1][-1], at, roles))
            is_added = any(word.has("link.with", "link.on") for word in between[:-1])  # "الدوا على البنزين"
            if not items or _is_joined(words[at]) or is_parted or (is_added and "which" not in roles):
                items.append([])
            items[-1].append(at)
        phrases = (Phrase(places, self.marked, self.context) for places in items)
        return [phrase for phrase in phrases if not all(word.has(*_SEPARATORS) for word in phrase.words)]

    def name(self, role: str) -> str | None:
        return self.phrase(role).name

    def shared(self, role: str) -> Phrase:
        """Its own words in that role, or else those that another clause gave for all: the nearest before, or after.

        A day that opens the message is for all, and so is an account that closes it.
        """
        if self.marks(role):
            return self.phrase(role)
        before = [label for label in reversed(self.labelling) if label.start <= self.label.start]
        after = [label for label in self.labelling if label.start > self.label.start]
        givers = [(label, f"{role}_all") for label in (*before, *after) if f"{role}_all" in label.roles]
        if role == "day" and self.labelling[0].roles[:1] == (role,):
            givers.append((self.labelling[0], role))
        if role == "account" and self.act == self.labelling[-1].act and self.labelling[-1].roles[-1:] == (role,):
            givers.append((self.labelling[-1], role))
        giver, given_role = givers[0] if givers else (self.label, role)
        return (self if giver is self.label else replace(self, label=giver)).phrase(given_role)

    @cached_property
    def whole(self) -> Phrase:
        return Phrase(range(self.label.start, self.label.end), self.marked, self.context)

    @cached_property
    def _by_role(self) -> dict[str, list[int]]:
        by_role: dict[str, list[int]] = {}
        role = ""
        for at, given_role in enumerate(self._roles_but_for_articles(), self.label.start):
            goes_on = role in ("note", "shop") and self._goes_on_unspaced(at)
            role = role if goes_on or (role == "tag" and self.marked.words[at - 1].text == "#") else given_role
            by_role.setdefault(role, []).append(at)
        return by_role

    def _roles_but_for_articles(self) -> Iterator[str]:
        """A "the" on its own fills no role, whatever it was taken for."""
        for role, run in groupby(enumerate(self.label.roles, self.label.start), key=itemgetter(1)):
            words = [self.marked.words[at] for at, _ in run]
            is_stray = role not in (NO_ROLE, "qty", "paid", "name") and all(word.has("link.the") for word in words)
            yield from [NO_ROLE if is_stray else role] * len(words)

    def _is_one_name(self, last: int, at: int, roles: Sequence[str]) -> bool:
        """As "Hye-jin" and "Pick n Pay" are, and "Moss & Finch" once the book knows them."""
        sentence, words = self.marked.sentence, self.marked.words
        known = (span for word in words[self.label.start : at] for _, span in sentence.phrases_at(word.start))
        if any(span.start < words[at].start < span.end and span.start <= words[last].start for span in known):
            return True
        joint = words[at] if words[at].has(*_SEPARATORS) else words[at - 1]
        if joint.text == "-":
            return all(token.attached for token in sentence.tokens[joint.start : joint.end + 1])
        after = words[at + (joint is words[at]) :][:1]
        return joint.text in ("&", "n") and "which" in roles and any(map(self.whole.is_proper, after))

    def _goes_on_unspaced(self, at: int) -> bool:
        """A name such as "Tom&Jo" is kept whole, whatever its pieces were taken for."""
        before, word = self.marked.words[at - 1 : at + 1]
        is_apart = word.number or word.has("currency", "date", "emoji") or word.text[0] in _STOPS
        return not is_apart and self.marked.place(before)[1] == self.marked.place(word)[0]


def _is_joined(word: Word) -> bool:
    return word.prefix.startswith("و") or (word.has("unknown") and word.text.startswith("و"))


def given(**fields: Any) -> dict[str, Any]:
    """Without those that were not said."""
    return {name: value for name, value in fields.items() if value not in (None, "", ())}
