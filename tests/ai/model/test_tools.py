import json
from datetime import date
from decimal import Decimal

import pytest

from ai.intents.entries import DeleteEntry, EntryRef, RecordEntry
from ai.intents.plans import AddRecurring, SetBudget
from ai.intents.questions import Query, Selection
from ai.model import ToolCall
from ai.tools.calls import BadCallError, Ground, as_call, called
from ai.tools.offer import CORE, MOST_CHARACTERS, MOST_TOOLS, Toolbox, all_actions, for_a_reply, for_an_intent
from ai.tools.schemas import tool_schema
from commands.turn.registry import TOOLS, load_handlers
from storage.calendar import Period

load_handlers()
TOOLBOX = Toolbox(TOOLS, None)


def read(name, arguments, waiting=None):
    return called(ToolCall("1", name, arguments), all_actions(), Ground(date(2026, 3, 11), "EGP", {"e1": 70}, waiting))


def call(name, waiting=None, /, **arguments):
    return read(name, json.dumps(arguments), waiting)


def nodes(schema):
    yield schema
    for child in [*schema.get("properties", {}).values(), *([schema["items"]] if "items" in schema else [])]:
        yield from nodes(child)


def is_small(tools):
    return len(tools) <= MOST_TOOLS and len(json.dumps(list(tools.values()), ensure_ascii=False)) <= MOST_CHARACTERS


def test_every_tool_is_described_and_each_field_has_one_plain_type():
    for intent in [*all_actions(), *TOOLS]:
        function = tool_schema(intent)["function"]
        assert function["description"], intent
        for node in nodes(function["parameters"]):
            assert node["type"] in ("object", "array", "string", "integer", "boolean"), intent
            assert not {"$ref", "$defs", "anyOf", "title", "default"} & set(node), intent


def test_whichever_tool_is_likely_follows_the_whole_core_in_a_small_call():
    for tool in all_actions():
        tools = for_an_intent(TOOLBOX, [tool], [], None)
        assert tuple(tools)[: len(CORE)] == CORE
        assert tool in tools
        assert is_small(tools)
    assert is_small(for_a_reply(TOOLBOX))


def test_a_likely_tool_brings_others_of_its_subject():
    assert {tool.subject for tool in for_an_intent(TOOLBOX, [SetBudget], [], None) if tool not in CORE} == {"plans"}


def test_what_the_model_asks_for_may_push_out_some_of_the_core():
    asked = [tool for tool in all_actions() if tool.subject == AddRecurring.subject][:8]
    tools = for_an_intent(TOOLBOX, [], asked, None)
    assert {RecordEntry, *asked} <= tools.keys()
    assert is_small(tools)


def test_nulls_and_blanks_mean_not_said():
    read = call("record_entry", kind=None, amount=12.1, currency="", date=None, account="", tags=[])
    assert read == RecordEntry(amount=Decimal("12.1"))
    assert call("query", where={}) == Query()


@pytest.mark.parametrize(
    ("given", "currency", "amount"),
    [
        ("3*40+15", None, "135"),
        ("0.1+0.2", None, "0.3"),
        (" (200 - 35.5) * 1.1", None, "180.95"),
        ("100/3", None, "33.33"),
        ("100/3", "kwd", "33.333"),
        ("1.005", None, "1.005"),
    ],
)
def test_a_sum_is_worked_out_exactly(given, currency, amount):
    assert call("record_entry", amount=given, currency=currency).amount == Decimal(amount)


@pytest.mark.parametrize(
    "given",
    ["lots", "0", "5-9", "NaN", "9**9**9", "1/0", "1e999999*1e999999", "1e99*2", "0x10", "1,200", "True", "1+" * 999],
)
def test_any_other_amount_is_refused(given):
    with pytest.raises(BadCallError, match="amount"):
        call("record_entry", amount=given)


def test_a_handle_names_its_entry_whatever_else_is_said():
    assert call("delete_entry", target={"handles": ["e1"], "words": "tea"}) == DeleteEntry(target=EntryRef(ids=(70,)))


def test_a_query_is_shown_as_the_model_would_call_it():
    march = Period(date(2026, 3, 1), date(2026, 3, 31))
    query = Query(where=Selection(period=march, above=5), by="payee", against=Selection(tags=("work",)))
    assert as_call(query)["query"]["where"]["period"] == "2026-03-01/2026-03-31"
    assert call("query", **as_call(query.model_copy(update={"shown": (4,)}))["query"]) == query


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
        ("record_entry", '{"amount": "5", "currency": "ZZZ"}', "currency"),
        ("record_entry", '{"amount": "5", "currency": "XXX"}', "currency"),
        ("record_entry", '{"amount": "5", "currency": "DEM"}', "currency"),
        ("record_entry", '{"amount": "5", "date": "2026-02-30"}', "date"),
        ("record_entry", '{"amount": "5", "date": "0001-01-01"}', "years from today"),
        ("record_entry", '{"amount": "5", "fingerprint": "f"}', "no field fingerprint"),
        ("record_entry", '{"amount": "5"', "not JSON"),
        ("record_entry", "[5]", "not an object"),
        ("delete_entry", '{"target": {"id": 7}}', "no field id"),
        ("delete_entry", '{"target": {"handles": ["e2"]}}', "handle e2"),
        ("delete_entry", '{"target": {"every": true}, "confirmed": true}', "no field confirmed"),
        ("query", '{"where": {"period": "2026-03-02/2026-03-01"}}', "period"),
        ("query", '{"where": {"period": {"start": "2026-03-02", "end": "9999-12-31"}}}', "years from today"),
        ("erase", '{"confirmed": true}', "no such tool"),
    ],
)
def test_a_bad_call_names_its_fault(name, arguments, fault):
    with pytest.raises(BadCallError, match=fault):
        read(name, arguments)
