"""Given the right labels, the entry and the group are those that were said."""

import pytest

from ai.intents.entries import EntryRef, SendEntry
from tests.ai.parser.test_building import built


@pytest.mark.parametrize(
    ("line", "target", "name"),
    [
        ("@send put {which|the groceries} in the {name|family} book", EntryRef(words="groceries"), "family"),
        ("@send حطها في دفتر {name|العيلة} ## after: لبن 45", EntryRef(), "العيلة"),
        ("@send pass the {was|220} one to the group ## after: butcher 220; bus 3", EntryRef(amount=220), None),
        ("@send.all put both in the group book ## after: bread 2; milk 3", EntryRef(every=True, count=2), None),
        ("@send حط {nth|1} و {nth|3} في دفتر {name|البيت} ## did: ask.list", EntryRef(numbers=(1, 3)), "البيت"),
    ],
)
def test_the_entry_is_named_as_for_a_delete(line, target, name):
    assert built(line) == [SendEntry(target=target, name=name)]


def test_it_may_follow_its_entry():
    saved, sent = built("@spend {note|groceries} {amount|600}, @send put it in the {name|family} book")
    assert (saved.amount, sent) == (600, SendEntry(name="family"))
