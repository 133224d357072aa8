import json
import time

import pytest

from tests.fakes.telegram import ME, refusal

BOT = f"@{ME['username']}"
GROUP, SUPERGROUP = -300, -1000000000300


async def test_in_a_group_only_what_is_addressed_to_daftar_is_answered(telegram, start_bot):
    await start_bot()
    member = telegram.person(group=GROUP)
    member.send("spent 999 on lunch")
    member.send("/help@another_bot")
    mention = member.send(f"{BOT} spent 80 on lunch")
    saved = await member.answer(1)
    assert "80" in saved.text
    assert json.loads(saved.fields["reply_parameters"])["message_id"] == mention["message"]["message_id"]

    assert "90" in (await member.say("make it 90", reply_to_message=member.quote(saved))).text
    listed = (await member.say(f"/last{BOT}")).text
    assert "90" in listed
    assert "999" not in listed


async def test_the_answer_to_a_button_stays_in_its_topic_by_quoting_it(telegram, start_bot):
    await start_bot()
    member = telegram.person(group=GROUP)
    member.press("Undo", under=(saved := await member.say(f"{BOT} spent 80 on lunch")))
    assert json.loads((await member.answer(2)).fields["reply_parameters"])["message_id"] == saved.message_id


async def test_an_apology_stays_in_its_topic_too(telegram, start_bot, reply_with):
    async def fail(errand):
        raise LookupError

    reply_with(fail)
    await start_bot()
    member = telegram.person(group=GROUP)
    asked, apology = member.send("/last"), await member.answer(1)
    assert json.loads(apology.fields["reply_parameters"])["message_id"] == asked["message"]["message_id"]


async def test_a_members_button_does_nothing_for_another(telegram, start_bot):
    await start_bot()
    payer, other = telegram.person(group=GROUP), telegram.person(group=GROUP)
    other.press("Undo", under=await payer.say(f"{BOT} spent 80 on lunch"))
    await other.answer(2)
    assert "80" in (await payer.say("/last")).text
    assert not telegram.called("editMessageReplyMarkup")


@pytest.mark.parametrize("order", [1, -1])
async def test_a_group_keeps_its_book_and_its_waiting_turns_as_a_supergroup(telegram, start_bot, order):
    before, after = telegram.person(7, group=GROUP), telegram.person(7, group=SUPERGROUP)
    telegram.fault = lambda call: (
        refusal(400, migrate_to_chat_id=SUPERGROUP) if call.fields.get("chat_id") == str(GROUP) else None
    )
    before.send(f"{BOT} spent 80 on lunch")
    before.send(f"{BOT} spent 15 on tea")
    for member, news in [(before, {"migrate_to_chat_id": SUPERGROUP}), (after, {"migrate_from_chat_id": GROUP})][
        ::order
    ]:
        member.send(**news)
    after.send("/last")
    await start_bot()

    listed = (await after.answer(3)).text
    assert "lunch" in listed
    assert "tea" in listed


async def test_a_move_that_telegram_tells_of_only_by_refusing_is_followed(telegram, start_bot):
    await start_bot()
    before, after = telegram.person(7, group=GROUP), telegram.person(7, group=SUPERGROUP)
    telegram.fault = lambda call: (
        refusal(400, migrate_to_chat_id=SUPERGROUP) if call.fields.get("chat_id") == str(GROUP) else None
    )
    before.send(f"{BOT} spent 80 on lunch")
    await after.answer(1)
    assert "lunch" in (await after.say("/last")).text


@pytest.mark.parametrize("is_the_bot", [False, True])
async def test_nothing_is_sent_to_a_group_that_was_left(telegram, start_bot, is_the_bot):
    await start_bot()
    member, alone = telegram.person(7, group=GROUP), telegram.person(7)
    await member.say("/help", chat={"id": GROUP, "type": "group", "title": "Home"})
    await alone.say("spent 80 on lunch")
    assert "Home" in (await alone.say("/send")).text
    member.send(left_chat_member=ME if is_the_bot else member.user)
    await alone.say("spent 15 on tea")
    assert "no group's book" in (await alone.say("/send")).text

    await member.say("/help", date=int(time.time()) + 1)
    assert "tea" in (await alone.say("/send")).text
