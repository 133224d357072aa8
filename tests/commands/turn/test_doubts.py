"""What Daftar is unsure of changes nothing until the user picks a reading."""

import re
from datetime import date
from decimal import Decimal

import pytest

from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, RecordEntry
from ai.intents.talk import Doubt, NotUnderstood, Reading
from ai.parser import deciding
from ai.parser.effects import Harm, harm_of
from ai.parser.learning.corpus import read_example, writers
from ai.parser.weighing import candidate


@pytest.fixture
def unsure(monkeypatch):
    """Makes the parser doubt all that writes, from then on."""
    return lambda: monkeypatch.setattr(
        deciding, "_SURE_ENOUGH", deciding._SURE_ENOUGH | {Harm.ADD: 2, Harm.OVERWRITE: 2}
    )


def offered(*intents):
    return Doubt(readings=tuple(Reading(intents=(intent,)) for intent in intents))


def labels(chat):
    return [button.label for button in chat.answers[-1].buttons]


@pytest.mark.parametrize(
    ("text", "label"), [("taxi 45", "Save an expense: 45 EGP · taxi"), ("تاكسي 45", "تسجيل مصروف")]
)
async def test_a_doubt_saves_nothing_until_a_reading_is_tapped(chat, unsure, text, label):
    unsure()
    assert (await chat.say(text)).startswith("🤔")
    assert label in labels(chat)[0]
    assert "45" in await chat.press(labels(chat)[0])
    assert await chat.entries() == ["expense 45.00 EGP transport"]


@pytest.mark.parametrize(("answer", "saved"), [("yes", 1), ("ايوه", 1), ("no", 0)])
async def test_a_plain_yes_takes_the_likeliest_reading(chat, unsure, answer, saved):
    unsure()
    await chat.tell("taxi 45", answer)
    assert len(await chat.entries()) == saved


async def test_any_other_message_lets_the_readings_lapse(chat, unsure):
    unsure()
    await chat.say("taxi 45")
    label = labels(chat)[0]
    await chat.say("my accounts")
    assert "no longer open" in await chat.press(label, under=0)
    await chat.say("yes")
    assert await chat.entries() == []


async def test_a_late_tap_counts_from_when_the_message_was_written(chat, unsure):
    unsure()
    await chat.say("taxi 45")
    chat.wait(days=3)
    await chat.press(labels(chat)[0])
    assert [entry["date"] for entry in (await chat.export())["transactions"]] == ["2026-03-11"]


async def test_the_same_words_are_not_asked_about_twice_unless_the_tap_was_undone(chat, unsure):
    unsure()
    await chat.say("taxi 45")
    await chat.press(labels(chat)[0])
    assert "Saved: 60" in await chat.say("taxi 60")
    await chat.tell("/undo", "/undo")
    assert (await chat.say("taxi 70")).startswith("🤔")


async def test_a_tapped_reading_of_an_edit_replaces_what_the_message_saved(chat, unsure):
    await chat.tell("taxi 45", "lunch 90")
    unsure()
    await chat.say("taxi 54", edit=0)
    await chat.press(labels(chat)[0])
    assert await chat.entries() == ["expense 54.00 EGP transport", "expense 90.00 EGP food"]


async def test_a_button_names_the_entry_that_it_would_change(chat):
    await chat.tell("taxi 45", "lunch 90")
    await chat.do(
        offered(
            CorrectEntry(target=EntryRef(words="taxi"), amount=Decimal(50), date=date(2026, 3, 10)),
            DeleteEntry(target=EntryRef(words="zorbo")),
            DeleteEntry(),
            RecordEntry(kind="income", amount=Decimal(5), currency="USD"),
        )
    )
    assert labels(chat) == ["Change taxi 45 EGP: 50 EGP · yesterday", "Delete lunch 90 EGP", "Save income: 5 USD"]


async def test_a_new_sum_for_an_entry_that_is_not_there_is_offered_as_a_new_one(chat):
    await chat.say("taxi 45")
    assert (await chat.do(CorrectEntry(target=EntryRef(words="dinner"), amount=Decimal(640)))).startswith("🤔")
    await chat.press("Save an expense: 640 EGP · dinner")
    assert await chat.entries() == ["expense 45.00 EGP transport", "expense 640.00 EGP food"]


async def test_a_message_is_carried_out_whole_or_not_at_all(chat):
    await chat.say("taxi 45")
    await chat.say("lunch 90 and delete the zorbo")
    assert await chat.entries() == ["expense 45.00 EGP transport"]


@pytest.mark.parametrize("greeting", ["hello", "السلام عليكم"])
async def test_whatever_the_parser_can_offer_has_its_words(chat, greeting):
    lines = [line for path in writers() for line in path.read_text("utf-8").splitlines()]
    kinds = {(line.partition(" ")[0], *sorted(set(re.findall(r"\{(\w+)\|", line)))[:2]): line for line in lines}
    read = (candidate(one.labelling, one.marked, one.context) for one in map(read_example, kinds.values()))
    readings = [Reading(intents=one.intents) for one in read if harm_of(one.intents)]
    await chat.tell("/currency EGP", greeting)
    for at in range(0, len(readings), 20):
        assert (await chat.do(Doubt(readings=tuple(readings[at : at + 20])))).startswith("🤔")


async def test_talk_beside_a_deed_is_left_out_of_its_button(chat):
    reading = Reading(intents=(NotUnderstood(), RecordEntry(amount=Decimal(68), note="taxi")))
    await chat.do(Doubt(readings=(reading,)))
    assert [button.label for button in chat.answers[-1].buttons] == ["Save an expense: 68 EGP · taxi"]


async def test_a_change_that_names_no_entry_is_asked_about_after_a_total(chat):
    await chat.tell("coffee 40", "how much did I spend in the past 30 days?")
    assert (await chat.say("make it 14")).startswith("🤔")
    assert await chat.amounts() == [40]


async def test_a_sentence_in_another_language_saves_nothing(chat):
    await chat.say("gestern habe ich beim Friseur wieder einmal 35 bezahlt")
    assert await chat.entries() == []


async def test_a_follow_up_to_a_question_that_was_not_worked_out_is_asked_about(chat):
    await chat.tell("coffee 40", "how much today?")
    assert "can't work that one out" in await chat.do(NotUnderstood(reason="puzzle"), "by what per cent did it rise?")
    assert (await chat.say("and last month?")).startswith("🤔")


async def test_a_change_that_mentions_an_earlier_thing_does_not_land_on_the_last_entry(chat):
    await chat.tell("school books 340", "lunch 45", "looking at the book receipt now, 365 with the VAT")
    assert (await chat.amounts())[-1] == 45
