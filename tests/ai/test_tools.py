import json
from decimal import Decimal

import pytest

from ai.budget import tokens_in
from ai.intents import INTENTS
from ai.intents.entries import DeleteEntry, EntryRef, RecordEntry
from ai.intents.questions import Query
from ai.model import ToolCall
from ai.tools import BadCallError, called, tool_schema
from commands.turn.registry import TOOLS, load_handlers

load_handlers()
OFFERED = [intent for intent in INTENTS.values() if intent.offered]


def call(name, waiting=None, /, **arguments):
    return called(ToolCall("1", name, json.dumps(arguments)), OFFERED, waiting)


def nodes(schema):
    yield schema
    for child in [*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else [])]:
        yield from nodes(child)


def test_every_tool_is_described_and_each_field_has_one_plain_type():
    for intent in [*OFFERED, *TOOLS]:
        function = tool_schema(intent)["function"]
        assert function["description"], intent
        for node in nodes(function["parameters"]):
            assert node["type"] in ("object", "array", "string", "integer", "boolean"), intent
            assert not {"$ref", "$defs", "anyOf", "title", "default"} & set(node), intent


def test_the_tools_stay_few_and_small_enough_for_any_provider():
    assert len(OFFERED) <= 128
    assert tokens_in([tool_schema(intent) for intent in OFFERED]) < 8200


def test_nulls_and_blanks_mean_not_said():
    read = call("record_entry", kind=None, amount=12.1, currency="", date=None, account="")
    assert read == RecordEntry(amount=Decimal("12.1"))
    assert call("query", where={}) == Query()


def test_fields_that_the_model_was_not_shown_are_ignored():
    assert call("record_entry", amount="5", fingerprint="f", answers=True, user_id=2) == RecordEntry(amount=5)
    assert call("delete_entry", target={"id": 7, "words": "tea"}) == DeleteEntry(target=EntryRef(words="tea"))


def test_an_answer_keeps_what_the_open_question_knew():
    waiting = RecordEntry(category="transport", note="taxi", digits="1234")
    assert call("record_entry", waiting, amount="45", answers=True) == waiting.model_copy(
        update={"amount": 45, "answers": True}
    )
    assert call("record_entry", waiting, amount="20", note="tea") == RecordEntry(amount=20, note="tea")
    assert call("query", waiting, answers=True) == Query()


@pytest.mark.parametrize(
    ("name", "arguments", "fault"),
    [
        ("record_entry", '{"amount": "lots"}', "amount"),
        ("record_entry", '{"amount": "0"}', "amount"),
        ("record_entry", '{"amount": "NaN"}', "amount"),
        ("record_entry", '{"amount": "5", "currency": "ZZZ"}', "currency"),
        ("record_entry", '{"amount": "5", "date": "2026-02-30"}', "date"),
        ("record_entry", '{"amount": "5"', "not JSON"),
        ("record_entry", "[5]", "dictionary"),
        ("query", '{"where": {"period": {"start": "2026-03-02", "end": "2026-03-01"}}}', "period"),
        ("erase", '{"confirmed": true}', "no such tool"),
    ],
)
def test_a_bad_call_names_its_fault(name, arguments, fault):
    with pytest.raises(BadCallError, match=fault):
        called(ToolCall("1", name, arguments), OFFERED)
