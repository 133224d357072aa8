"""A change reaches the entry that was meant, or none."""

from datetime import date
from unittest.mock import AsyncMock

import pytest

from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, RecordEntry, ShowEntry, Undo
from ai.intents.questions import Query, Selection
from bot.turn.routing import Route
from storage.calendar import Period
from tests.chat import on_both_databases

MONDAY = date(2026, 3, 9)


def delete(**ref):
    return DeleteEntry(target=EntryRef(**ref))


@pytest.fixture
async def day(chat):
    """One of an earlier session, and six of this one."""
    await chat.do(RecordEntry(amount=385, note="Zorbo market", date=MONDAY))
    chat.wait(hours=2)
    for amount, note, category in (
        (85, "cab", "transport"),
        (40, "coffee", "food"),
        (45, "coffee", "food"),
        (200, "coffee beans", "groceries"),
        (300, "نتفلكس", "entertainment"),
        (20, "bread", "groceries"),
    ):
        await chat.do(RecordEntry(amount=amount, note=note, category=category))
    return chat


@on_both_databases
async def test_an_entry_is_found_by_whatever_is_said_of_it(day):
    meant = {
        EntryRef(words="التاكسي"): 85,
        EntryRef(words="the taxi ride"): 85,
        EntryRef(words="netflix subscription"): 300,
        EntryRef(words="zorbo"): 385,
        EntryRef(words="zrobo"): 385,
        EntryRef(words="زوربو"): 385,
        EntryRef(words="coffee"): 45,
        EntryRef(words="coffee", amount=40): 40,
        EntryRef(words="coffee", numbers=[1]): 40,
        EntryRef(words="the transport one"): 85,
        EntryRef(words="eating out"): 45,
        EntryRef(words="metro", amount=85): 85,
        EntryRef(amount=200): 200,
        EntryRef(period=Period(MONDAY, MONDAY)): 385,
        EntryRef(numbers=[1]): 85,
        EntryRef(numbers=[-2]): 300,
        EntryRef(latest=True): 20,
    }
    assert {ref: int((await day.do(ShowEntry(target=ref))).split()[0]) for ref in meant} == meant


@pytest.mark.parametrize(
    "ref",
    [{"words": "gym"}, {"words": "bread", "amount": 21}, {"numbers": [7]}, {"numbers": [1, 9]}, {"kind": "income"}],
)
async def test_what_is_not_found_is_not_replaced_and_it_is_then_nothing(day, ref):
    await day.do(delete(**ref))
    assert "Which one" in await day.do(delete())
    assert len(await day.amounts()) == 7


async def test_the_rent_is_not_just_any_entry_of_housing(chat):
    await chat.say("plumber 300")
    assert "Is it one of these?" in await chat.do(delete(words="rent"))
    assert "can't find" in await chat.do(delete(words="rent", every=True))


async def test_another_thing_of_its_category_is_only_offered(day):
    assert "Is it one of these?" in await day.do(delete(words="metro"))
    await day.press("1. cab · 85 EGP")
    assert 85 not in await day.amounts()


@pytest.mark.parametrize("answer", ["2", "the second one", "the 40"])
async def test_of_several_alike_from_earlier_sessions_it_asks_which(chat, answer):
    await chat.tell("taxi 40", "taxi 50")
    chat.wait(hours=1)
    assert "Which one" in await chat.do(CorrectEntry(target=EntryRef(words="taxi"), amount=60))
    await chat.say(answer)
    assert await chat.amounts() == [60, 50]


async def test_the_other_one_is_the_one_like_it(chat):
    await chat.tell("taxi 40", "lunch 90", "taxi 50")
    await chat.do(delete(other=True))
    assert await chat.amounts() == [90, 50]


async def test_both_are_the_two_of_this_session(chat):
    await chat.say("coffee 10")
    chat.wait(days=1)
    await chat.tell("coffee 20", "taxi 50", "coffee 30")
    await chat.do(delete(words="coffee", every=True, count=2))
    assert await chat.amounts() == [10, 50]


@on_both_databases
async def test_all_that_a_question_found_are_changed_and_undone_as_one(chat):
    await chat.say("\n".join([*(f"uber {amount}" for amount in range(1, 13)), "bus 99"]))
    before = await chat.entries()
    await chat.do(Query(measure="list", where=Selection(words=["uber"])))
    await chat.do(CorrectEntry(target=EntryRef(every=True), category="travel"))
    assert [entry.split()[-1] for entry in await chat.entries()] == 12 * ["travel"] + ["transport"]
    await chat.do(Undo())
    assert await chat.entries() == before


async def test_deleting_more_than_five_asks_first(chat):
    await chat.say("\n".join([*(f"uber {amount}" for amount in range(1, 7)), "bus 99"]))
    assert "Delete 6 entries?" in await chat.do(delete(words="uber", every=True))
    assert "deleted nothing" in await chat.say("no")
    await chat.do(delete(words="uber", every=True))
    await chat.say("yes")
    assert await chat.amounts() == [99]


@on_both_databases
async def test_a_message_stands_whole_or_not_at_all(chat):
    await chat.tell("taxi 45", "lunch 120")
    assert "none of what" in await chat.say("delete the 45 and the 7")
    assert "none of what" in await chat.say("tea 5, bread 0.001")
    assert await chat.amounts() == [45, 120]


async def test_the_rest_of_a_message_waits_with_its_question_and_keeps_its_entries(chat, monkeypatch):
    await chat.tell("taxi 40", "taxi 50", "lunch 90", "tea 5")
    chat.wait(hours=1)
    await chat.say("/last")
    meant = [CorrectEntry(target=EntryRef(words="taxi"), amount=60), delete(numbers=[2])]
    with monkeypatch.context() as patch:
        patch.setattr("bot.turn.assistant.route", AsyncMock(return_value=Route("parser", meant)))
        assert "Corrected" not in await chat.say("the taxi was 60, and delete number 2")
    await chat.press("2. taxi · 40 EGP")
    assert await chat.amounts() == [60, 50, 5]


async def test_an_answer_beyond_those_offered_must_still_fit_the_first_words(chat):
    await chat.tell("lunch 11", *(f"taxi {amount}" for amount in range(10, 18)))
    chat.wait(hours=1)
    assert "earlier one" in await chat.do(delete(words="taxi"))
    await chat.do(DeleteEntry(target=EntryRef(amount=11), answers=True))
    assert await chat.amounts() == [11, 10, *range(12, 18)]


async def test_the_last_one_is_a_lists_only_until_more_is_saved(chat):
    await chat.tell("taxi 40", "lunch 90", "/last", "tea 5", "how much did I spend?")
    await chat.do(delete(numbers=[-1]))
    assert await chat.amounts() == [40, 90]


async def test_a_number_beside_an_account_is_no_entrys(chat):
    await chat.tell("taxi 40", "/accounts")
    assert "Which one" in await chat.do(delete(numbers=[1]))
