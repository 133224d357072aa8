"""Reads the marked messages of `locales/*/corpus/`, each with the conversation that it was said in."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from itertools import groupby
from pathlib import Path

from ai.context import Context
from ai.dialogue import Dialogue, Listed, Listing, OpenQuestion
from ai.intents import Intent
from ai.intents.accounts import OpenAccount
from ai.intents.debts import RecordDebt
from ai.intents.entries import CorrectEntry, DeleteEntry, Exchange, RecordEntry
from ai.intents.memory import Erase
from ai.intents.plans import JoinGamiya, SetBudget, SetGoal, SetPayday
from ai.intents.talk import Create, NotUnderstood
from ai.parser.building import build
from ai.parser.building.clause import UnreadableError
from ai.parser.effects import Harm, harm_of
from ai.parser.marking.words import Marked, mark
from ai.parser.readers.categories import categorise
from ai.parser.tagging.labels import NO_ROLE, Label, Labelling
from ai.parser.text.sentence import Sentence
from locales import LANGUAGES, folder
from storage.money import Money
from storage.records import Book, Entry, User

_MARK = re.compile(r"(?:^|(?<=\s))@(?P<act>[a-z_]+(?:\.[a-z_]+)*) |\{(?P<role>\w+)\|(?P<words>[^{}|]+)\}")
_SUM = re.compile(r"\d+(?:\.\d\d?)?")
_LOAN = re.compile(r"\b(?:lent|borrowed|owes?|repaid|سلفت|استلفت|تسلفت|دينت|اقرضت)\b")
_NOW = datetime(2026, 3, 11, 12, tzinfo=UTC)
_NO_TALK = Context(User(1, "", "en", "Africa/Cairo"), Book(1, "EGP"), _NOW)
_QUESTIONS: dict[str, tuple[Intent, str]] = {
    "amount": (RecordEntry(), "amount"),
    "balance": (OpenAccount(type="bank"), "balance"),
    "type": (OpenAccount(), "type"),
    "account": (RecordEntry(kind="transfer"), "account"),
    "person": (RecordDebt(direction="lent"), "person"),
    "name": (SetGoal(), "name"),
    "category": (SetBudget(), "category"),
    "day": (SetPayday(), "day"),
    "number": (JoinGamiya(), "months"),
    "currency": (Exchange(), "currency"),
    "which": (DeleteEntry(), "target"),
    "confirm": (Erase(), "confirmed"),
    "what": (Create(), "what"),
}
_LISTED: dict[str, Listed] = {"accounts": "accounts", "balance": "accounts", "account": "accounts", "debts": "people"}
_LISTED |= {"facts": "facts", "goals": "goals", "recurrings": "recurring"}
# Acts that make no intent of no words.
_DONE: dict[str, Intent] = {"fix": CorrectEntry(), "repeat": RecordEntry(), "part": RecordEntry()}


@dataclass(frozen=True)
class Example:
    line: str
    marked: Marked
    labelling: Labelling
    context: Context
    given: frozenset[str]  # the keys of the context that the line states


def writers() -> list[Path]:
    return sorted(path for language in LANGUAGES for path in (folder(language) / "corpus").glob("*.txt"))


def is_held_out(writer: Path) -> bool:
    """Such a writer is scored on, and never trained on."""
    return writer.stem.startswith("held-out")


def read_examples(paths: Sequence[Path]) -> Iterator[Example]:
    for path in paths:
        yield from (read_example(line) for line in path.read_text("utf-8").splitlines())


def read_example(line: str) -> Example:
    message, *settings = line.split(" ## ")
    stated = dict(setting.split(": ", 1) for setting in settings)
    text, acts, roles = _without_marks(message.replace("\\n", "\n"))
    marked = mark(Sentence(text), _NO_TALK)
    return Example(line, marked, _labelling(marked, acts, roles), _context(stated), frozenset(stated))


def _without_marks(message: str) -> tuple[str, list[tuple[int, str]], list[tuple[int, int, str]]]:
    """The text, where each clause begins in it, and what each role covers."""
    text, acts, roles, reached = "", [], [], 0
    for found in _MARK.finditer(message):
        text += message[reached : found.start()]
        reached = found.end()
        if found["act"]:
            acts.append((len(text), found["act"]))
        else:
            roles.append((len(text), len(text) + len(found["words"]), found["role"]))
            text += found["words"]
    return text + message[reached:], acts, roles


def _labelling(marked: Marked, acts: list[tuple[int, str]], roles: list[tuple[int, int, str]]) -> Labelling:
    places = [marked.place(word) for word in marked.words]
    found = [
        next((role for since, until, role in roles if since < end and start < until), NO_ROLE) for start, end in places
    ]
    labels = []
    for (_, named), run in groupby(range(len(places)), lambda at: max(act for act in acts if act[0] < places[at][1])):
        own = list(run)
        act, *traits = named.split(".")
        labels.append(Label(own[0], act, frozenset(traits), tuple(found[at] for at in own)))
    return tuple(labels)


def _context(stated: dict[str, str]) -> Context:
    entries = [_entry(said, at) for at, said in enumerate(stated["after"].split(";"), 1)] if "after" in stated else []
    dialogue = Dialogue(entries=entries, last=RecordEntry() if entries else None)
    dialogue.removed = entries[-1] if entries and stated.get("did") in ("delete", "undo") else None
    match stated.get("did", "").strip().split("."):
        case ["none", *_]:
            dialogue.unsaved = NotUnderstood(draft=RecordEntry(amount=Decimal(1)))
        case [act, *traits] if act:
            dialogue.last = _DONE.get(act) or _bare_intent(act, traits)
            dialogue.query = dialogue.last if dialogue.last and harm_of([dialogue.last]) == Harm.ANSWER else None
    if listed := _LISTED.get(stated.get("did", "")) or _LISTED.get(stated.get("asked", "")):
        dialogue.listing = Listing(of=listed, items=list("abcdefgh"))
    if "asked" in stated:
        intent, field = _QUESTIONS[stated["asked"].strip()]
        dialogue.question = OpenQuestion(intent=intent, field=field)
    return Context(_NO_TALK.user, _NO_TALK.book, _NOW, dialogue=dialogue)


def _entry(said: str, entry_id: int) -> Entry:
    """From "taxi 85"."""
    sums, note = _SUM.findall(said.replace(",", "")), Sentence(_SUM.sub("", said).strip())
    thing = categorise(note, 0, len(note))
    amount = Money.of(sums[-1][-12:] if sums else 1, "EGP")
    if _LOAN.search(said):
        return Entry("loan", amount, _NOW.date(), note=_LOAN.sub("", note.raw).strip(), id=entry_id)
    return Entry("expense", amount, _NOW.date(), category=thing.value if thing else "other", note=note.raw, id=entry_id)


def _bare_intent(act: str, traits: Sequence[str]) -> Intent | None:
    with suppress(UnreadableError):
        return build((Label(0, act, frozenset(traits), ()),), mark(Sentence(""), _NO_TALK), _NO_TALK)[-1]
    return None
