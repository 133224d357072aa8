from datetime import UTC, datetime, timedelta

import aiohttp
import pytest
from aiohttp.test_utils import make_mocked_request
from sqlalchemy import func, insert, select, update

from bot.web.door import caller
from bot.web.site import LARGEST_FILE, WebChat
from locales.formats import LRM, RLM
from storage.schema import metadata
from storage.schema.people import members, users
from storage.schema.web import join_codes, visits
from tests.bot.serving import code_from, serving
from tests.chat import Chat, on_both_databases


async def expire(database, table):
    async with database.write() as connection:
        await connection.execute(update(table).values(expires_at=datetime.now(UTC)))


async def upload(site, visitor, content):
    async with site.http.post(
        "/files", data=content, headers={"Authorization": f"Bearer {visitor.session_id}"}
    ) as sent:
        return (await sent.json())["key"] if sent.ok else sent.status


@on_both_databases
async def test_a_code_opens_the_users_books_once(site, chat):
    await chat.say("spent 45 on coffee")
    code, visitor = await code_from(chat), await site.visitor()
    assert "Joined" in await visitor.say(f" {LRM}{code.lower()}{RLM}")
    await visitor.say("spent 20 on taxi")
    assert await chat.entries() == ["expense 45.00 EGP food", "expense 20.00 EGP transport"]
    assert (await (await site.visitor()).ask("join", code=code))["code"] == "bad_code"


async def test_a_code_ends_with_time_or_with_the_next_one(site, chat, database):
    replaced, late, visitor = await code_from(chat), await code_from(chat), await site.visitor()
    assert (await visitor.ask("join", code=replaced))["code"] == "bad_code"
    await expire(database, join_codes)
    assert (await visitor.ask("join", code=late))["code"] == "bad_code"


async def test_no_code_is_given_in_a_group_or_in_the_web_chat(site, assistant):
    assert "private" in await Chat(assistant, group="family").say("/web")
    assert "in Telegram" in await (await site.visitor()).say("/web")


async def test_one_tap_brings_a_guests_books_and_talk_into_the_users_own(site, chat):
    await chat.tell("spent 20 on taxi", "/payday 25")
    visitor = await site.visitor()
    await visitor.say("spent 45 on coffee")
    offer = await visitor.ask("join", code=await code_from(chat))
    assert await chat.entries() == ["expense 20.00 EGP transport"]

    for _ in range(2):
        await visitor.ask("press", turn=offer["turn"], index=0)
    data = await chat.export()
    assert await chat.entries() == ["expense 20.00 EGP transport", "expense 45.00 EGP food"]
    assert await chat.balances() == {"Cash": "-65.00"}
    assert "spent 45 on coffee" in [message["text"] for message in data["messages"]]
    assert data["settings"]["payday"] == 25


async def test_a_private_bot_lets_in_only_its_own_users(settings, database, assistant):
    async with serving(settings, database, allowed_users="42") as site:
        visitor = await site.visitor()
        assert (await visitor.ask("message", content="spent 45 on coffee"))["code"] == "private"
        assert await upload(site, visitor, b"a,b") == 403
        no_longer_listed = await code_from(Chat(assistant, sender="telegram:7"))
        assert (await visitor.ask("join", code=no_longer_listed))["code"] == "private"
        await visitor.say(await code_from(Chat(assistant, sender="telegram:42")))
        assert "45" in await visitor.say("spent 45 on coffee")


async def test_removing_a_member_signs_their_browser_out(site, chat, database):
    async with database.write() as connection:
        await connection.execute(insert(members), {"sender": "telegram:7", "owner": False})
    visitor = await site.visitor()
    await visitor.say(await code_from(Chat(chat.assistant, sender="telegram:7")))
    await chat.say("/members remove 7")
    assert (await visitor.ask("message", content="/accounts"))["code"] == "expired"


async def test_signing_out_ends_the_session_in_every_tab(site, chat):
    visitor = await site.visitor()
    await visitor.say(await code_from(chat))
    file = (await visitor.ask("message", content="/export json"))["file"]
    await (other_tab := await site.visitor(visitor.session_id)).send("leave")
    await other_tab.next("error")
    assert (await visitor.ask("message", content="/accounts"))["code"] == "expired"
    assert await site.status(f"/{file['url']}") == 404


@on_both_databases
async def test_after_a_day_nothing_is_left_of_a_guest(site, database):
    visitor = await site.visitor()
    await visitor.say("spent 45 on coffee")
    await upload(site, visitor, b"a,b")

    async def rows_after(**time):
        await WebChat(site.assistant, lets_guests_in=True).tidy(datetime.now(UTC) + timedelta(**time))
        async with database.read() as connection:
            counts = {name: select(func.count()).select_from(table) for name, table in metadata.tables.items()}
            return {name for name, count in counts.items() if await connection.scalar(count)}

    assert {"entries", "web_replies"} <= await rows_after(hours=23)
    assert await rows_after(hours=25) == set()


@on_both_databases
async def test_erasing_also_deletes_what_was_saved_as_a_guest_before_joining(site, chat, database):
    visitor = await site.visitor()
    await visitor.say("spent 45 on coffee")
    await visitor.say(await code_from(chat))
    await chat.say("/erase")
    await chat.press("Yes, erase everything")
    async with database.read() as connection:
        assert (await connection.scalars(select(users.c.sender))).all() == []


async def test_an_expired_session_id_gets_a_new_session(site, database):
    visitor = await site.visitor()
    await visitor.say("spent 45 on coffee")
    assert "45" in await visitor.say("/accounts")
    await expire(database, visits)
    later = await site.visitor(visitor.session_id)
    assert "45" not in await later.say("/accounts")
    assert later.session_id != visitor.session_id


@pytest.mark.parametrize(
    ("origin", "host", "is_let_in"),
    [
        ("http://localhost:8080", "localhost:8080", True),
        ("https://money.example", "127.0.0.1:8080", True),
        ("https://other.example", "localhost:8080", False),
        ("http://localhost:9000", "localhost:8080", False),
        ("http://rebound.example:8080", "rebound.example:8080", False),
        ("null", "localhost:8080", False),
    ],
)
async def test_only_its_own_page_may_connect(settings, database, origin, host, is_let_in):
    async with serving(settings, database, web_url="https://money.example/chat/") as site:
        try:
            status = (await site.visitor(origin=origin, headers={"Host": host})) and 101
        except aiohttp.WSServerHandshakeError as refusal:
            status = refusal.status
        assert status == (101 if is_let_in else 403)


async def test_guesses_are_limited_across_sessions_and_messages_within_one(settings, database, chat):
    async with serving(settings, database, send_rate=None) as site:
        guesses = [(await (await site.visitor()).ask("join", code="wrong"))["code"] for _ in range(6)]
        assert guesses == 5 * ["bad_code"] + ["too_many_guesses"]

        visitor = await site.visitor()
        answers = [(await visitor.ask("message", content=""))["code"] for _ in range(50)]
        assert answers[:30] == 30 * ["empty"]
        assert "too_fast" in answers


async def test_one_address_cannot_hold_all_the_sockets(settings, database):
    async with serving(settings, database, send_rate=None) as site:
        held = [await site.visitor() for _ in range(20)]
        with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
            await site.visitor()
        held.append(await site.visitor(headers={"X-Forwarded-For": "203.0.113.9"}))
        assert "45" in await held[-1].say("spent 45 on coffee")


@pytest.mark.parametrize(
    ("one", "other", "are_one"),
    [
        ("2001:db8::1", "2001:db8::2", True),
        ("2001:db8::1", "2001:db8:0:1::1", False),
        ("::ffff:203.0.113.9", "::ffff:203.0.113.8", False),
        ("no address", "nor this", True),
    ],
)
def test_a_caller_is_an_address_or_an_ipv6_network(one, other, are_one):
    first, second = (caller(make_mocked_request("GET", "/", {"X-Forwarded-For": hop})) for hop in (one, other))
    assert (first == second) is are_one


async def test_a_flood_of_bad_frames_is_hung_up_on(settings, database):
    async with serving(settings, database, send_rate=None) as site:
        socket = (await site.visitor()).socket
        for _ in range(200):
            await socket.send_str("?")
        assert 100 < len([frame async for frame in socket]) < 200
        assert socket.close_code == aiohttp.WSCloseCode.POLICY_VIOLATION


async def test_a_file_needs_a_session_and_has_a_limit(site):
    visitor, other = await site.visitor(), await site.visitor()
    assert await upload(site, visitor, b"a,b") == 403
    await visitor.say("/help")
    key = await upload(site, visitor, b"a,b")
    assert (await other.ask("message", content="", file={"key": key}))["code"] == "no_file"

    async def endless():
        for _ in range(LARGEST_FILE // 2**20 + 1):
            yield bytes(2**20)

    assert await upload(site, visitor, endless()) == 413


async def test_the_model_streams_to_a_joined_user_and_to_a_guest_only_if_allowed(settings, database, chat, model):
    async def drafts(visitor):
        model.will("Save a little each month.")
        await visitor.say("any wisdom on getting rich slowly?")
        return [frame["content"] for frame in visitor.frames if frame.get("streaming")]

    async with serving(settings, database, **model.settings("model")) as site:
        await site.assistant.model.library
        visitor = await site.visitor()
        assert await drafts(visitor) == model.requests == []
        await visitor.say(await code_from(chat))
        assert "Save a little" in await drafts(visitor)
    async with serving(settings, database, web_model=True, **model.settings("model")) as site:
        assert "Save a little" in await drafts(await site.visitor())


async def test_erasing_ones_data_leaves_no_copy_for_the_page(site):
    visitor = await site.visitor()
    await visitor.say("spent 45 on coffee")
    question = await visitor.ask("message", content="/erase")
    erased = await visitor.ask("press", turn=question["turn"], index=0)
    assert await (await site.visitor(visitor.session_id)).ask("resume", after=0) == erased
