import re
from datetime import UTC, datetime

from sqlalchemy import update

from storage.schema.plans import digests
from tests.chat import on_both_databases
from tests.fakes.telegram import until


def code_in(text):
    return re.search(r"start=([\w-]+)", text)[1]


@on_both_databases
async def test_the_owner_claims_the_bot_once_and_invites_a_friend_once(telegram, start_bot, capsys):
    await start_bot(allowed_users="")
    claim = f"/start {code_in(capsys.readouterr().out)}"
    owner, friend, second_claimer, second_friend = (telegram.person() for _ in range(4))

    assert "private" not in (await owner.say(claim)).text
    assert "private" in (await second_claimer.say(claim)).text

    invitation = f"/start {code_in((await owner.say('/invite')).text)}"
    await owner.say(invitation)  # to see that it works
    assert "private" not in (await friend.say(invitation)).text
    assert "private" in (await second_friend.say(invitation)).text
    assert "owner" in (await friend.say("/invite")).text
    assert (await friend.export())["messages"][0]["text"] == "/start"


async def invited_by(owner):
    friend = owner.telegram.person()
    await friend.say(f"/start {code_in((await owner.say('/invite')).text)}")
    return friend


@on_both_databases
async def test_a_removed_member_is_shut_out_and_finds_their_books_when_invited_again(telegram, start_bot, capsys):
    await start_bot(allowed_users="")
    owner = telegram.person()
    await owner.say(f"/start {code_in(capsys.readouterr().out)}")
    assert "Nobody" in (await owner.say("/members")).text
    friend = await invited_by(owner)
    await friend.say("spent 80 on lunch")
    for text in ("/members", f"/members remove {owner.id}"):
        assert "Only the bot's owner" in (await friend.say(text)).text
    assert "No member" in (await owner.say(f"/members remove {owner.id}")).text

    listed = await owner.say("/members")
    assert f"Nour · {friend.id}" in listed.text
    owner.press(*listed.buttons, under=listed)
    assert "Removed Nour" in (await owner.answer(len(owner.received) + 1)).text
    friend.send("spent 30 on tea")
    assert "private" in (await friend.say("/start")).text

    await friend.say(f"/start {code_in((await owner.say('/invite')).text)}")
    assert [entry["note"] for entry in (await friend.export())["transactions"]] == ["lunch"]


async def test_a_removed_member_is_reminded_of_nothing(telegram, start_bot, database, monkeypatch):
    monkeypatch.setattr("storage.plans.alarms._MORNING", 0)
    first_run, owner = await start_bot(allowed_users="7"), telegram.person(7)
    friend = await invited_by(owner)
    for person in (friend, owner):
        await person.say("/digest weekly")
    await owner.say(f"/members remove {friend.id}")
    first_run.cancel()
    await until(first_run.done)
    async with database.write() as connection:
        long_ago = datetime(2020, 1, 1, tzinfo=UTC)
        await connection.execute(update(digests).values(next_due=long_ago.date(), quiet_until=long_ago))

    had = len(owner.received), len(friend.received)
    await start_bot(allowed_users="7")
    await owner.answer(had[0] + 1)
    assert len(friend.received) == had[1]


async def test_a_claimed_bot_prints_no_link_and_old_links_are_void(telegram, start_bot, capsys):
    (await start_bot(allowed_users="")).cancel()
    first_link = code_in(capsys.readouterr().out)
    second_run = await start_bot(allowed_users="")
    owner = telegram.person()
    await owner.say(f"/start {code_in(capsys.readouterr().out)}")
    assert "private" in (await telegram.person().say(f"/start {first_link}")).text
    second_run.cancel()
    await until(second_run.done)

    await start_bot(allowed_users="")
    assert capsys.readouterr().out == ""
    assert "start=" in (await owner.say("/invite")).text


async def test_naming_the_owner_in_the_settings_voids_a_link_that_was_printed(telegram, start_bot, capsys):
    (unclaimed := await start_bot(allowed_users="")).cancel()
    await until(unclaimed.done)
    await start_bot(allowed_users="7")
    assert "private" in (await telegram.person().say(f"/start {code_in(capsys.readouterr().out)}")).text


async def test_one_who_was_invited_can_claim_a_bot_that_has_lost_its_owner(telegram, start_bot, capsys):
    listed, friend = await start_bot(allowed_users="7"), telegram.person()
    await friend.say(f"/start {code_in((await telegram.person(7).say('/invite')).text)}")
    listed.cancel()
    await until(listed.done)

    await start_bot(allowed_users="")
    await friend.say(f"/start {code_in(capsys.readouterr().out)}")
    assert "start=" in (await friend.say("/invite")).text


async def test_a_stranger_is_turned_away_once_and_nothing_is_kept(telegram, start_bot, database):
    await start_bot(allowed_users="7")
    stranger = telegram.person(language="ar")
    for text in ("/start", "/start guess", "spent 80 on lunch"):
        stranger.send(text)
    await telegram.person(7).say("/help")

    assert "خاص" in (await stranger.answer(1)).text
    assert len(stranger.received) == 1
    async with database.read() as connection:
        assert (await connection.exec_driver_sql("SELECT sender FROM turns")).all() == [("telegram:7",)]


async def test_the_menu_is_set_in_both_languages(telegram, person):
    await until(lambda: len(telegram.called("setMyCommands")) == 2)
    menus = {call.fields.get("language_code"): call.fields["commands"] for call in telegram.called("setMyCommands")}
    assert menus.keys() == {None, "ar"}
    assert menus[None] != menus["ar"]
    assert all('"undo"' in menu for menu in menus.values())
