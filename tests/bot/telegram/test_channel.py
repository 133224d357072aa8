import asyncio

import pytest
from sqlalchemy import select

from commands.turn.reply import File, Reply
from storage.schema import metadata
from tests.ai.statements.printing import flowed
from tests.fakes.telegram import until


@pytest.fixture
def _quick_signs(monkeypatch):
    monkeypatch.setattr("bot.telegram.channel._SHOW_AFTER", 0)
    monkeypatch.setattr("bot.telegram.channel._SHOW_EVERY", 0.02)


async def amounts(person):
    return [entry["amount"] for entry in (await person.export())["transactions"]]


async def test_a_button_works_once_however_late_and_then_goes(telegram, person):
    first = await person.say("spent 80 on lunch")
    await person.say("spent 15 on tea")
    person.press("Undo", under=first)
    person.press("Undo", under=first)

    assert "used" in (await person.answer(4)).text
    assert await amounts(person) == ["15.00"]
    assert len(telegram.called("answerCallbackQuery")) == 2
    [removal] = telegram.called("editMessageReplyMarkup")
    assert (removal.fields["message_id"], removal.buttons) == (str(first.message_id), {})


async def test_an_edit_or_a_reply_changes_that_messages_entry(person):
    lunch = person.send("spent 80 on lunch")
    await person.answer(1)
    tea = await person.say("spent 15 on tea")
    await person.say("spent 5 on water")
    person.edit(lunch, "spent 90 on lunch")
    person.send("make it 20", reply_to_message=person.quote(tea))
    assert sorted(await amounts(person)) == ["20.00", "5.00", "90.00"]


async def test_pinning_a_reply_is_no_message(person):
    person.send(pinned_message=person.quote(await person.say("spent 80 on lunch")))
    assert "15" in (await person.say("spent 15 on tea")).text


async def test_a_reaction_to_a_reply_is_kept_until_it_is_taken_back(person, database):
    async def kept():
        await person.say("/accounts")
        async with database.read() as connection:
            return (await connection.scalars(select(metadata.tables["reactions"].c.emoji))).all()

    reply = await person.say("/help")
    assert await kept() == []
    person.react("👎", to=reply)
    assert await kept() == ["👎"]
    person.react(None, to=reply)
    assert await kept() == []


@pytest.mark.parametrize(("sentence", "marker"), [("Line {} is here.", "[Part {}/2]"), ("هذا هو السطر {}.", "{}/2]")])
async def test_a_long_reply_comes_in_marked_parts_cut_between_sentences(person, reply_with, sentence, marker):
    whole = " ".join(sentence.format(number) for number in range(300))

    async def write(errand):
        return whole

    reply_with(write)
    person.send(sentence)
    await person.answer(2)
    heads, bodies = zip(*(part.text.split("\n", 1) for part in person.received), strict=True)
    assert all(head.endswith(marker.format(number)) for number, head in enumerate(heads, 1))
    assert " ".join(bodies) == whole
    assert bodies[0].endswith(".")


async def test_a_picture_with_more_text_than_a_caption_holds_is_followed_by_it(person, reply_with):
    async def draw(errand):
        return Reply(text="word " * 300, file=File(name="chart.png", kind="picture", content=b"pixels"))

    reply_with(draw)
    assert (await person.say("chart")).fields["photo"] == b"pixels"
    assert (await person.answer(2)).text.count("word") == 300


async def test_a_file_is_fetched_and_a_missing_one_is_not_waited_for(telegram, person, reply_with):
    async def read(errand):
        with pytest.raises(FileNotFoundError):
            await errand.download("gone")
        return (await errand.download("here")).decode()

    telegram.files["here"] = b"its content"
    reply_with(read)
    assert (await person.say("read")).text == "its content"


@pytest.mark.usefixtures("_quick_signs")
async def test_slow_work_shows_typing_and_only_the_latest_draft(telegram, person, reply_with):
    async def stream(errand):
        for count in range(1, 50):
            await errand.show_progress(f"{count} words")
        await until(lambda: telegram.called("sendMessageDraft"))
        return "Done."

    reply_with(stream)
    assert (await person.say("tell me a story")).text == "Done."
    assert [call.text for call in telegram.called("sendMessageDraft")] == ["49 words"]
    assert telegram.called("sendChatAction")[0].fields["action"] == "typing"


@pytest.mark.usefixtures("_quick_signs")
async def test_a_draft_that_hangs_does_not_delay_the_answer(person, reply_with, monkeypatch):
    hanging = asyncio.Event()

    async def hang(*_, **options):
        hanging.set()
        await asyncio.Future()

    async def stream(errand):
        await errand.show_progress("So far")
        await hanging.wait()
        return "Done."

    monkeypatch.setattr("bot.telegram.api.Api.send_message_draft", hang)
    reply_with(stream)
    assert (await person.say("tell me a story")).text == "Done."


async def test_a_pdfs_password_is_removed_from_the_chat(person, telegram):
    telegram.files["locked"] = flowed(["Date", "Amount"], [["2026-02-14", "-4.00"]], password="0pen")
    await person.say(document={"file_id": "locked", "file_unique_id": "u", "file_name": "a.pdf", "file_size": 9})
    secret = person.send("0pen")["message"]["message_id"]
    assert "Imported 1 entry" in (await person.answer(2)).text
    assert (await until(lambda: telegram.called("deleteMessage")))[0].fields["message_id"] == str(secret)
