"""Which of a file's entries the book holds already, though it may have changed them since."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date

from storage.money import Money
from storage.records import Entry

CATEGORISED = ("expense", "income", "refund", "sent")


@dataclass(frozen=True)
class Booked:
    entries: Sequence[Entry]
    stated: Collection[tuple[int, date]]  # the account and the day of each stated balance
    is_the_files: bool  # the file is this book's own export, so its ids are the book's
    replaced: Mapping[int, Collection[date]]


def sort_out(given: Sequence[Entry], booked: Booked) -> tuple[list[Entry], dict[int, int]]:
    """The new entries, and the book's ids for the rest, by the file's."""
    held = {entry.id for entry in booked.entries} if booked.is_the_files else set()
    ids = {entry.id: entry.id for entry in given if entry.id in held}
    alike, bills = _by_identity([entry for entry in booked.entries if entry.id not in ids])
    new = []
    for entry in given:
        if entry.transaction_id in held or entry.id in held or _has_given_way(entry, booked):
            continue
        if found := alike.get(_identity(entry)) or bills.get(_identity(entry)):
            ids[entry.id] = found.pop()
        else:
            new.append(entry)
    return new, ids


def _has_given_way(entry: Entry, booked: Booked) -> bool:
    """To another entry, or to what a stated balance's correction has become."""
    if entry.kind == "adjustment" and (entry.account_id, entry.date) in booked.stated:
        return True
    return booked.is_the_files and entry.date in booked.replaced.get(entry.id, ())


def _by_identity(booked: Sequence[Entry]) -> tuple[dict[Hashable, list[int]], dict[Hashable, list[int]]]:
    """The entries, and the whole bills of those that were split: the file may be from before that."""
    alike, bills, parts = defaultdict(list), defaultdict(list), Counter[int]()
    for entry in booked:
        if entry.part_of and entry.role not in ("fee", "settlement"):
            parts[entry.part_of] += entry.amount.minor
    for entry in reversed(booked):
        alike[_identity(entry)].append(entry.id)
        if entry.id in parts:
            bill = Money(entry.amount.minor + parts[entry.id], entry.amount.currency)
            bills[_identity(replace(entry, amount=bill))].append(entry.id)
    return alike, bills


def _identity(entry: Entry) -> Hashable:
    """Only what every export tells: not the direction of a correction, nor a category, which may have changed."""
    kind = entry.kind_paid_as if entry.kind in CATEGORISED else None
    note = " ".join(entry.note.lstrip("'").split())  # as a spreadsheet may have left it
    return kind, entry.amount, entry.date, entry.account_id, note
