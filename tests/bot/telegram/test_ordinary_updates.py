"""Topics, albums, forwards, notices and the rest of what Telegram sends on an ordinary day."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import web
from sqlalchemy import update

from bot.operating.reminders import due_events
from commands.turn.reply import Reply
from storage.schema.plans import schedules
from tests.fakes.telegram import ME, refusal, until

BOT, GROUP = f"@{ME['username']}", -1000000000300
IN_TOPIC = {"message_thread_id": 55, "is_topic_message": True}
STAND_IN = {"id": 1087968824, "is_bot": True, "first_name": "Group"}
ANONYMOUS = {"from": STAND_IN, "sender_chat": {"id": GROUP, "type": "supergroup"}}


def photo(name):
    return [{"file_id": name, "file_size": 4}]


def answering(method, result):
    return lambda call: web.json_response({"ok": True, "result": result}) if call.method == method else None


async def booked(person):
    return [(entry["amount"], entry["date"]) for entry in (await person.export())["transactions"]]


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    monkeypatch.setattr("bot.turn.albums._NEXT_WITHIN", 0.1)


async def test_every_part_draft_and_typing_action_goes_to_the_topic(telegram, person, reply_with, monkeypatch):
    async def slow(errand):
        await errand.show_progress("Once")
        await until(lambda: telegram.called("sendMessageDraft"))
        return Reply(text="word " * 1000)

    monkeypatch.setattr("bot.telegram.channel._SHOW_AFTER", 0)
    reply_with(slow)
    person.send("a story", **IN_TOPIC)
    await person.answer(2)
    assert {call.fields.get("message_thread_id") for call in telegram.calls if call.method.startswith("send")} == {"55"}


async def test_a_reminder_goes_to_the_topic_in_which_it_was_set(person, database):
    await person.say("rent 5000 every month on the 1st", **IN_TOPIC)
    await person.say("spent 5 on tea", message_thread_id=66, is_topic_message=True)
    later = (datetime.now(UTC) + timedelta(days=40)).replace(hour=12)
    async with database.write() as connection:
        await connection.execute(update(schedules).values(quiet_until=later))
    assert [event.topic for event in await due_events(database, "telegram", later)] == [55]


async def test_an_answer_for_a_closed_topic_goes_to_the_chat(telegram, person):
    telegram.fault = lambda call: refusal(400, "TOPIC_CLOSED") if "message_thread_id" in call.fields else None
    assert "80" in (await person.say("spent 80 on lunch", **IN_TOPIC)).text


async def test_an_anonymous_admin_is_answered_and_can_undo(telegram, start_bot):
    await start_bot()
    admin = telegram.person(group=GROUP)
    saved = await admin.say(f"{BOT} spent 80 on lunch", **ANONYMOUS)
    telegram.fault = answering("getChatMember", {"status": "creator", "user": admin.user, "is_anonymous": True})
    admin.press("Undo", under=saved)
    assert "80" in (await admin.answer(2)).text
    assert "80" not in (await admin.say("/last")).text


async def test_a_private_bot_tells_an_anonymous_admin_why_it_does_nothing(telegram, start_bot):
    await start_bot(allowed_users="7")
    assert "Remain anonymous" in (await telegram.person(7, group=GROUP).say("/last", **ANONYMOUS)).text


async def test_notices_and_reactions_get_no_reply_but_a_sticker_does(person):
    person.edit(person.send("spent 80 on lunch"), "spent 80 on lunch")
    person.send(forum_topic_created={"name": "Money", "icon_color": 1})
    person.send(write_access_allowed={})
    person.send(sticker={"file_id": "s"})
    await person.export()
    assert len(person.received) == 3


async def test_an_album_gets_one_reply_and_its_caption_is_read_with_no_model(person):
    for name, caption in (("a", None), ("b", "groceries 300"), ("c", None)):
        person.send(photo=photo(name), caption=caption, media_group_id="9")
    assert [amount for amount, _ in await booked(person)] == ["300.00"]
    assert len(person.received) == 2


async def test_an_albums_receipts_are_shown_and_saved_together(telegram, start_bot, model):
    await start_bot(**model.settings("vision_model"))
    model.will(*(json.dumps({"amount": amount, "category": "food"}) for amount in ("40", "25")), "A cat.")
    person, telegram.files = telegram.person(), {name: name.encode() for name in "abc"}
    for name in "abc":
        person.send(photo=photo(name), media_group_id="9")
    asked = await person.answer(1)
    assert "no total: 1" in asked.text
    person.press("Yes, save", under=asked)
    assert sorted(amount for amount, _ in await booked(person)) == ["25.00", "40.00"]


async def test_only_the_owner_hears_of_a_setting(telegram, start_bot):
    await start_bot(allowed_users="7,8")
    for sent in ({"photo": photo("a")}, {"voice": {"file_id": "v"}}):
        assert "DAFTAR_" in (await telegram.person(7).say(**sent)).text
        assert "DAFTAR_" not in (await telegram.person(8).say(**sent)).text


@pytest.mark.parametrize(
    ("status", "reads_all", "is_warned"),
    [("member", False, True), ("member", True, False), ("administrator", False, False)],
)
async def test_joining_a_group_says_how_to_talk_and_if_mentions_are_hidden(
    telegram, person, status, reads_all, is_warned
):
    telegram.fault = answering("getMe", ME | {"can_read_all_group_messages": reads_all})
    change = {"old_chat_member": {"status": "left"}, "new_chat_member": {"status": status}}
    telegram.push(my_chat_member={"chat": {"id": GROUP, "type": "supergroup"}, "from": person.user, **change})
    said = (await telegram.person(group=GROUP).answer(1)).text
    assert "reply to me" in said
    assert ("make me an admin" in said) == is_warned


@pytest.mark.parametrize(
    ("language", "label", "currency", "zone"),
    [("en", "United Kingdom", "GBP", "Europe/London"), ("ar", "الكويت", "KWD", "Asia/Kuwait")],
)
async def test_start_offers_the_country_without_holding_up_an_entry(telegram, person, language, label, currency, zone):
    newcomer = telegram.person(language=language)
    welcome = await newcomer.say("/start")
    assert "EGP" in welcome.text
    assert "USD" in (await newcomer.say("spent 5 dollars on tea")).text
    newcomer.press(label, under=welcome)
    settings = (await newcomer.export())["settings"]
    assert (settings["currency"], settings["timezone"]) == (currency, zone)


async def test_a_forward_counts_from_when_it_was_first_sent(person):
    origin = {"type": "user", "sender_user": person.user, "date": int(datetime(2026, 2, 3, 12, tzinfo=UTC).timestamp())}
    await person.say("spent 80 on lunch", forward_origin=origin)
    assert await booked(person) == [("80.00", "2026-02-03")]


@pytest.mark.parametrize(
    ("author", "is_anothers"),
    [
        ({"sender_user_name": "Nour"}, False),
        ({"sender_user_name": "Hala"}, True),
        ({"sender_user": {"id": 3}}, True),
        ({}, True),
    ],
)
async def test_a_turn_knows_whether_a_forward_is_someone_elses(person, reply_with, author, is_anothers):
    async def tell(errand):
        return str(errand.context.forwarded)

    reply_with(tell)
    assert (await person.say("hello", forward_origin={"date": 1, **author})).text == str(is_anothers)


async def test_someone_elses_forwarded_command_is_not_obeyed(person):
    await person.say("spent 80 on lunch")
    await person.say("/currency SAR", forward_origin={"date": 1_780_000_000, "sender_user_name": "Hala"})
    assert (await person.export())["settings"]["currency"] == "EGP"
