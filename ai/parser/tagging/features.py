"""What the tagger sees of each word: its spelling, its marks, its number, and how it bears on the conversation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from ai.context import Context
from ai.intents.questions import Query
from ai.parser.marking.words import Marked, Word
from ai.parser.readers.amounts import Quantity
from locales.stemming import stem, stems
from locales.things import synonyms
from storage.records import Account, Entry

_ENTRY_INTENTS = ("record_entry", "record_debt", "split_bill", "book_recurring", "use_shortcut")
# Questions by the sort of answer that they take. Any other takes a name.
ASKED_FIELDS = {
    "amount": ("amount", "received", "rate", "billed", "grams"),
    "balance": ("balance",),
    "type": ("type",),
    "account": ("account", "to_account"),
    "person": ("person", "people"),
    "category": ("category",),
    "day": ("day", "date"),
    "number": ("months", "turn"),
    "currency": ("currency", "in_currency", "received_currency"),
    "which": ("target", "choice", "id"),
    "confirm": ("confirmed",),
    "what": ("what",),
}
_ASKED = {field: sort for sort, fields in ASKED_FIELDS.items() for field in fields}
_SIZES = (0, 1, 2, 3, 5, 10, 12, 24, 31, 60, 99, 300, 999, 1900, 2100, 9999, 99_999, 9_999_999)
_NEAR = Decimal("1.6")


@dataclass(frozen=True, slots=True)
class Recent:
    stems: frozenset[str]
    category: str | None
    amount: Decimal
    is_a_loan: bool = False

    @classmethod
    def of(cls, entry: Entry, debts: Sequence[Account]) -> "Recent":
        people = [debt.name for debt in debts if debt.id in (entry.source_id, entry.target_id)]
        return cls(_stems(" ".join([entry.note, *people])), entry.category, entry.amount.amount, entry.kind == "loan")


@dataclass(frozen=True, slots=True)
class Situation:
    """All that the tagger knows of the conversation."""

    last: str = ""
    asked: str = ""
    unsaved: bool = False  # the message before this one
    recent: tuple[Recent, ...] = ()  # oldest first

    @classmethod
    def of(cls, context: Context) -> "Situation":
        dialogue, last = context.dialogue, context.dialogue.last
        key = "list" if isinstance(last, Query) and last.measure == "list" else last.key if last else ""
        entries = context.about or dialogue.entries or dialogue.focus[-1:]
        asked = _ASKED.get(dialogue.question.field, "name") if dialogue.question else ""
        return cls(
            last="entry" if key in _ENTRY_INTENTS or context.about else key,
            asked="confirm" if dialogue.doubt or key == "remind" else asked,
            unsaved=dialogue.unsaved is not None,
            recent=tuple(Recent.of(entry, context.debts) for entry in entries),
        )


@lru_cache(maxsize=20_000)
def spelling(text: str, prefix: str) -> tuple[str, ...]:
    """Letter n-grams let a word that was never seen be read by its likeness to those that were."""
    bare = text[len(prefix) :]
    edged = f"<{bare}>"
    ends = (edged[:3], edged[:5], edged[-3:], edged[-5:])
    grams = dict.fromkeys((*ends, *(edged[at : at + 3] for at in range(len(edged) - 2))))
    return f"w:{text}", f"s:{stem(bare)}", *(f"g:{gram}" for gram in grams)


def spelling_of(word: Word) -> tuple[str, ...]:
    """Digits say nothing that their size does not."""
    return () if word.number and not word.number.spelled else spelling(word.text, word.prefix)


def form_features(marked: Marked) -> Iterator[list[str]]:
    """For each word, what does not depend on the conversation, but for its spelling."""
    values = [word.number.value for word in marked.words if word.number]
    for word in marked.words:
        token = marked.sentence.tokens[word.start]
        features = [f"m:{mark}" for mark in sorted(word.marks) if mark != "own_account" or not word.has("type")]
        features += [f"kind:{token.kind}", f"prefix:{word.prefix or ('?' if word.text.startswith('و') else '')}"]
        features += ["attached"] * token.attached + ["capital"] * marked.sentence.raw[token.start].isupper()
        yield [*features, *_of_a_number(word.number, values)] if word.number else features


def thread_features(words: Sequence[Word], situation: Situation) -> Iterator[list[str]]:
    """For each word, the state of the conversation, and what it shares with the entries in mind."""
    state = [f"last:{situation.last}", f"asked:{situation.asked}", f"entries:{min(len(situation.recent), 2)}"]
    state += ["unsaved"] * situation.unsaved + ["loan"] * any(entry.is_a_loan for entry in situation.recent)
    for word in words:
        is_telling = word.number or word.has("category", "income", "unknown", "who", "own_debt", "brand")
        yield [*state, *dict.fromkeys(_likes(word, situation.recent))] if is_telling else state


def pair_features(words: Sequence[Word]) -> list[str]:
    """Of a clause: each two words that stand together, and its first and last."""
    texts = ["<", *("#" if word.number else word.text for word in words), ">"]
    return [f"{first} {second}" for first, second in pairwise(texts)]


def _of_a_number(number: Quantity, values: Sequence[Decimal]) -> list[str]:
    value = number.value
    size = next((size for size in _SIZES if value <= size), "huge")
    rank = "only" if len(values) == 1 else "most" if value == max(values) else "least" if value == min(values) else ""
    roundness = "fraction" if value % 1 else next(step for step in (100, 10, 5, 1) if not value % step)
    features = ["number", f"size:{size}", f"rank:{rank}", f"round:{roundness}"]
    return features + ["money"] * number.money + ["spelled"] * number.spelled


def _likes(word: Word, recent: Sequence[Recent]) -> Iterator[str]:
    own = "" if word.number else stem(word.text[len(word.prefix) :])
    for back, entry in enumerate(reversed(recent)):
        which = "earlier" if back else "latest"
        if not word.number:
            if own in entry.stems:
                yield f"same_word:{which}"
            if f"category.{entry.category}" in word.marks:
                yield f"same_category:{which}"
        elif word.number.value == entry.amount:
            yield f"same_sum:{which}"
        elif not back and entry.amount / _NEAR < word.number.value < entry.amount * _NEAR:
            yield "near_sum"


@lru_cache(maxsize=4096)
def _stems(note: str) -> frozenset[str]:
    """With the other names of its things, in either language."""
    own = stems(note)
    return frozenset(own).union(*(synonyms(phrase) for phrase in (" ".join(own), *own)))
