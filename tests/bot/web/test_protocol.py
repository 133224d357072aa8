import asyncio
import json

import pytest

from ai.intents.talk import Help
from commands.turn.registry import ERRANDS
from commands.turn.talk import show_help
from tests.bot.serving import serving
from tests.chat import on_both_databases


@pytest.fixture
async def site(settings, database):
    async with serving(settings, database) as site:
        yield site


async def exported(site, visitor):
    file = (await visitor.ask("message", content="/export json"))["file"]
    async with site.http.get(f"/{file['url']}") as response:
        assert response.headers["Content-Disposition"].startswith("attachment")
        return json.loads(await response.read())


async def expenses(site, visitor):
    return [float(row["amount"]) for row in (await exported(site, visitor))["transactions"] if row["kind"] == "expense"]


@pytest.fixture
def slow_help(assistant, monkeypatch):
    """/help shows two drafts, then waits to be let go."""
    go_on = asyncio.Event()

    async def drafting(intent, errand):
        await errand.show_progress("One")
        await errand.show_progress("One moment")
        await go_on.wait()
        return await show_help(intent, errand)

    monkeypatch.setitem(ERRANDS, Help, drafting)
    return go_on


async def test_type_content_and_session_id_are_all_that_a_client_needs(site):
    visitor = await site.visitor(session_id="abc")
    assert "45" in await visitor.say("spent 45 on coffee")
    assert [frame["type"] for frame in visitor.frames] == ["session", "typing", "typing", "response"]
    assert visitor.frames[-1]["streaming"] is False
    assert len(visitor.session_id) > 40
    assert await expenses(site, await site.visitor(visitor.session_id)) == [45]


async def test_a_session_id_that_a_client_made_up_opens_nobodys_books(site):
    await (await site.visitor("abc")).say("spent 45 on coffee")
    assert await expenses(site, await site.visitor("abc")) == []


@on_both_databases
async def test_a_message_sent_again_after_a_drop_is_booked_and_answered_once(site):
    first = await site.visitor()
    reply = await first.ask("message", content="spent 45 on coffee", id="a")
    await first.socket.close()

    again = await site.visitor(first.session_id)
    assert await again.ask("resume", after=0) == reply
    await again.send("message", content="spent 45 on coffee", id="a")
    assert await again.next("ack") == {"type": "ack", "id": "a"}
    assert await expenses(site, again) == [45]


async def test_a_reply_made_while_away_arrives_on_return_and_earlier_ones_do_not(site, slow_help):
    first = await site.visitor()
    await first.say("spent 45 on coffee")
    await first.send("message", content="/help")
    await first.next("typing")
    await first.socket.close()
    slow_help.set()

    again = await site.visitor(first.session_id)
    await again.send("message", content="/accounts")
    assert [(await again.next("response"))["asked"]["content"] for _ in range(2)] == ["/help", "/accounts"]


@on_both_databases
async def test_a_socket_on_one_worker_gets_the_replies_of_another(site, settings, database, monkeypatch):
    monkeypatch.setattr("bot.web.site._FIND_MAIL_EVERY", 0.02)
    async with serving(settings, database) as other:
        writer = await site.visitor()
        await writer.say("/help")
        reader = await other.visitor(writer.session_id)
        await reader.ask("resume", after=0)
        reply = await writer.ask("message", content="spent 45 on coffee")
        assert await reader.next("response") == reply


async def test_drafts_stream_and_only_the_whole_reply_is_kept(site, slow_help):
    visitor = await site.visitor()
    await visitor.send("message", content="/help")
    await visitor.next("typing")
    assert [(await visitor.socket.receive_json(timeout=10))["content"] for _ in range(2)] == ["One", "One moment"]
    slow_help.set()  # only now, as a reply that is ready may overtake its drafts
    reply = await visitor.next("response")

    later = await site.visitor(visitor.session_id)
    await later.ask("resume", after=0)
    assert later.frames[1:] == [reply]


async def test_a_button_works_only_in_its_own_session(site):
    visitor, stranger = await site.visitor(), await site.visitor()
    saved = await visitor.ask("message", content="spent 45 on coffee")
    press = {"turn": saved["turn"], "index": saved["buttons"].index("Undo")}
    await stranger.ask("press", **press)
    assert await expenses(site, visitor) == [45]
    assert (await visitor.ask("press", **press))["pressed"] == press
    assert await expenses(site, visitor) == []


async def test_a_secret_is_masked_in_what_is_kept_for_the_page(site):
    reply = await (await site.visitor()).ask("message", content="Your OTP is 482913")
    assert "482913" not in json.dumps(reply)


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ("hello", "bad_frame"),
        ("[]", "bad_frame"),
        ('{"type": "message"}', "bad_frame"),
        ('{"type": "press", "turn": 99999999999999999999, "index": 0}', "bad_frame"),
        ('{"type": "message", "content": "hi", "id": "\\u0000"}', "bad_frame"),
        ('{"type": "message", "content": " "}', "empty"),
        ('{"type": "message", "content": "", "file": {"key": "none"}}', "no_file"),
    ],
)
async def test_a_bad_frame_is_named_and_the_socket_goes_on(site, frame, code):
    visitor = await site.visitor()
    await visitor.socket.send_str(frame)
    assert (await visitor.next("error"))["code"] == code
    assert "45" in await visitor.say("spent 45 on coffee")


async def test_long_messages_are_refused(site):
    visitor = await site.visitor()
    assert "4,096" in await visitor.say("x" * 5000)
    await visitor.send("message", content="x" * 100_000)
    assert (await visitor.socket.receive()).data == 1009
