from pathlib import Path

from tests.ai.statements.printing import flowed, moves, sided
from tests.commands.files.books import open_account

HEADERS = ["Date", "Description", "Debit", "Credit", "Balance"]
ROWS = sided(moves(6))


async def test_a_password_is_used_once_and_kept_nowhere(chat, database_url):
    await open_account(chat, "CIB")
    await open_account(chat, "QNB")
    assert "password" in await chat.upload("a.pdf", flowed(HEADERS, ROWS, password="0pen-sesame"))
    assert "didn't open" in await chat.say("0pen-barley")
    assert "Which account" in await chat.say("0pen-sesame")
    assert chat.answers[-1].removes == chat.sent[-1].ref
    assert "add up to the statement's own balances" in await chat.press("QNB")
    assert len(await chat.entries()) == 6
    stored = Path(database_url.removeprefix("sqlite:///"))
    assert not any(b"0pen" in file.read_bytes() for file in stored.parent.glob(f"{stored.name}*"))


async def test_a_reading_that_does_not_add_up_is_shown_and_asked_about(chat):
    content = flowed(HEADERS, ROWS[:2] + ROWS[3:])
    reply = await chat.upload("a.pdf", content)
    assert all(words in reply for words in ("Page 1", "Rows read: 5", "nothing is saved"))
    await chat.press("Leave it")
    assert await chat.entries() == []
    await chat.upload("a.pdf", content)
    assert "5 entries" in await chat.press("Take it in")


async def test_a_plain_word_long_after_the_question_is_no_password(chat):
    await chat.upload("a.pdf", flowed(HEADERS, ROWS, password="0pen-sesame"))
    chat.wait(hours=2)
    await chat.say("thanks")
    assert chat.answers[-1].removes is None
