import re

from tests.chat import on_both_databases
from tests.fake_telegram import until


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
