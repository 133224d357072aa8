"""What a message does to the entries that were just saved."""

from dataclasses import replace

import pytest

from ai.intents.accounts import SetBalance
from ai.intents.entries import CorrectEntry, DeleteEntry, RecordEntry
from ai.parser.parse import parse
from storage.money import Money
from tests.ai.parser.test_parse import TAXI, context

LUNCH = replace(TAXI, id=8, amount=Money(12000, "EGP"), category="food", note="lunch")


def after_two_entries(text, note="lunch"):
    return parse(text, context(entries=[TAXI, LUNCH], last=RecordEntry(amount=120, note=note))).intents


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("add 10 to that", [(None, 130)]),
        ("نقص منها 20", [(None, 100)]),
        ("الصواب 130 لا 120", [(8, 130)]),
        ("taxi 55 not 50", [(7, 55)]),
        ("make lunch 130 and taxi 55", [(8, 130), (7, 55)]),
    ],
)
def test_a_new_amount_goes_to_the_entry_that_is_meant(text, expected):
    assert [(intent.target.id, intent.amount) for intent in after_two_entries(text)] == expected


@pytest.mark.parametrize(
    ("text", "ids"),
    [("delete both", [7, 8]), ("امسح اخر عمليتين", [7, 8]), ("don't count the taxi", [7]), ("لا تسجلها", [None])],
)
def test_entries_are_deleted_as_they_are_pointed_at(text, ids):
    intents = after_two_entries(text)
    assert [(type(intent), intent.target.id) for intent in intents] == [(DeleteEntry, one) for one in ids]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("my cash is actually 950", SetBalance),
        ("paid the card", RecordEntry),
        ("طلعت 500 من البنك", RecordEntry),
        ("that was junk, they refunded me the 120", RecordEntry),
    ],
)
def test_other_business_leaves_the_last_entry_alone(text, meant):
    assert [type(intent) for intent in after_two_entries(text)] == [meant]


def test_a_thing_after_a_bare_sum_says_what_it_was_for():
    assert after_two_entries("سباك", note="") == (CorrectEntry(category="housing", note="سباك"),)
