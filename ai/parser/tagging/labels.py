"""What the corpus marks and the tagger predicts. docs/corpus.md says what each act, trait and role means."""

from dataclasses import dataclass

NO_ROLE = ""

_KINDS = ("spending", "income", "transfers", "refunds", "everything")
_OF_QUESTIONS = ("also", "overall", "rest", "plus", "history", "of_income", "ever", "least", "compare")
_FLAGS = (*_OF_QUESTIONS, "them", "owed", "all", "half", "that", "teach", "other")


@dataclass(frozen=True, slots=True)
class Label:
    """One clause: the words from `start` on, one for each role."""

    start: int
    act: str
    traits: frozenset[str]
    roles: tuple[str, ...]

    @property
    def end(self) -> int:
        return self.start + len(self.roles)


Labelling = tuple[Label, ...]


def group_of(trait: str) -> str:
    """A clause has at most one trait of each group."""
    if trait in _FLAGS:
        return trait
    if trait.startswith(("by_", "per_")):
        return trait.partition("_")[0]
    return "kind" if trait in _KINDS else "variant"
