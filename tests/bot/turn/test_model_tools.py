"""What the model is shown of the books, and what its calls can do to them."""

import json
from decimal import Decimal

import pytest

from ai.intents.entries import RecordEntry
from ai.intents.plans import SetBudget, SetGoal
from ai.intents.questions import Query, Selection
from ai.intents.talk import Doubt, Reading
from ai.parser.parse import Parse
from bot.settings import Settings
from tests.fakes.model import call


@pytest.fixture
def settings(database_url, model):
    return Settings(database_url=database_url, **model.settings("model"))


@pytest.fixture(autouse=True)
def readings(monkeypatch):
    """The parser doubts every message, and offers these."""

    async def doubt(text, errand):
        return Parse((Doubt(readings=tuple(Reading(intents=(one,)) for one in offered)),), sure=False)

    offered = []
    monkeypatch.setattr("bot.turn.routing.read_words", doubt)
    return offered


async def spend(chat, **amounts):
    for note, amount in amounts.items():
        await chat.do(RecordEntry(amount=Decimal(amount), note=note, category="food"), f"{note} {amount}")


def known(model):
    return json.loads(model.requests[-1]["messages"][0]["content"].rpartition("\n")[2])


def offered(request):
    return [tool["function"]["name"] for tool in request["tools"]]


def results(model):
    return [message["content"] for message in model.requests[-1]["messages"] if message["role"] == "tool"]


async def test_it_sees_the_entries_the_list_the_budgets_and_what_is_replied_to(chat, model):
    await spend(chat, tea=5, cake=30)
    await chat.do(SetBudget(category="food", amount=Decimal(100)))
    await chat.do(Query(where=Selection(categories=("food",)), measure="list"))
    await chat.say("hm", reply_to=0)
    data = known(model)
    assert data["entries"][0] == ["e1", "2026-03-11", "expense", "5 EGP", "food", "Cash", None, "tea"]
    assert (data["replied_to"], data["last_list"]) == (["e1"], {"1": "e2", "2": "e1"})
    assert data["budgets"] == [{"for": "food", "limit": "100 EGP", "left": "65 EGP"}]
    assert data["last_query"] == [{"query": {"where": {"categories": ["food"]}, "measure": "list"}}]


async def test_the_parsers_readings_are_shown_and_bring_their_tools(chat, model, readings):
    readings.append(SetGoal(name="bike"))
    await chat.say("hm")
    assert known(model)["parser_guesses"] == [[{"set_goal": {"name": "bike"}}]]
    assert "set_goal" in offered(model.requests[0])


async def test_it_can_ask_for_any_other_tool(chat, model):
    model.will(call("more_tools", names=["set_budget"]), call("set_budget", amount="900"))
    await chat.say("hm")
    assert ["set_budget" in offered(request) for request in model.requests] == [False, True]
    assert [budget["amount"] for budget in (await chat.export())["budgets"]] == ["900.00"]


async def test_an_earlier_entry_is_mended_by_its_handle(chat, model):
    await spend(chat, tea=5, cake=30, soup=12)
    model.will(
        [
            call("correct_entry", target={"handles": ["e1"]}, amount="2*4"),
            call("delete_entry", target={"handles": ["e2"]}),
        ]
    )
    await chat.say("hm")
    assert await chat.amounts() == [8, 12]


async def test_a_figure_goes_straight_to_the_user(chat, model):
    await spend(chat, tea=5, cake=30)
    model.will(call("query"))
    assert "35 EGP" in await chat.say("hm")
    assert len(model.requests) == 1


async def test_a_bad_call_can_be_mended_and_the_good_one_beside_it_is_saved_once(chat, model):
    tea = call("record_entry", amount="5")
    model.will([tea, call("record_entry", amount="7", currency="XXX")], [tea, call("record_entry", amount="7")])
    await chat.say("hm")
    assert [result.split()[0] for result in results(model)] == ["not", "error:"]
    assert await chat.amounts() == [5, 7]


async def test_it_may_look_before_it_acts(chat, model):
    await spend(chat, tea=5)
    model.will(call("query", look=True), call("record_entry", amount="5"))
    await chat.say("hm")
    assert "5 EGP" in results(model)[0]
    assert await chat.amounts() == [5, 5]


@pytest.mark.parametrize(
    "calls",
    [
        [call("delete_entry", target={"category": "food", "every": True})],
        [call("delete_entry", target={"handles": [f"e{n}" for n in range(1, 7)]})],
        [call("delete_entry", target={"handles": [f"e{n}"]}) for n in range(1, 7)],
    ],
    ids=["all that fit", "by handles", "one by one"],
)
async def test_deleting_more_than_five_asks_first(chat, model, calls):
    await spend(chat, a=1, b=2, c=3, d=4, e=5, f=6)
    model.will(calls)
    assert "Deleted" not in await chat.say("hm")
    assert "Deleted 6" in await chat.press(chat.answers[-1].buttons[0].label)
    assert await chat.amounts() == []


async def test_an_edit_reaches_only_what_its_message_saved(chat, model):
    await spend(chat, tea=5, cake=30)
    model.will(call("delete_entry", target={"handles": ["e2"]}), call("record_entry", amount="6", note="tea"))
    await chat.say("hm", edit=0)
    await chat.say("hmm", edit=0)
    assert known(model)["edited_message_saved"] == ["e1"]
    assert await chat.amounts() == [6, 30]
