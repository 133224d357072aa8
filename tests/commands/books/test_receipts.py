import json

import pytest

from bot.settings import Settings
from bot.turn.assistant import Assistant
from tests.chat import Chat

SAVED = "expense 240.50 EGP groceries"


@pytest.fixture
def settings(database_url, model):
    return Settings(database_url=database_url, **model.settings("vision_model"))


@pytest.fixture
def photograph(chat, model):
    async def send(photo=b"jpeg", caption="", **read):
        fields = {"amount": "240.50", "currency": None, "date": "2026-03-09", "note": "Seoudi", "category": "groceries"}
        model.will(f"```json\n{json.dumps(fields | read)}\n```")
        return await chat.upload("", photo, caption, kind="photo")

    return send


async def test_nothing_is_saved_until_the_total_is_confirmed(chat, model, photograph):
    answer = await photograph()
    assert all(part in answer for part in ("240.50 EGP", "Seoudi", "9 Mar", "Shall I save it?"))
    assert model.requests[0]["messages"][-1]["content"][0]["image_url"]["url"] == "data:image/jpeg;base64,anBlZw=="
    assert await chat.entries() == []

    await chat.press("Yes, save", under=0)
    assert await chat.entries() == [SAVED]
    assert "Shall I" not in await chat.say("thanks")


@pytest.mark.parametrize(
    ("caption", "answer", "entries"),
    [("", "yes", [SAVED]), ("", "no", []), ("هذه فاتورة اليوم", "نعم", [SAVED]), ("هذه فاتورة اليوم", "لا", [])],
)
async def test_a_word_answers_as_the_buttons_do(chat, photograph, caption, answer, entries):
    await photograph(caption=caption)
    await chat.say(answer)
    assert "🧾" not in await chat.say("/accounts")
    assert await chat.entries() == entries


async def test_each_of_several_photos_keeps_its_own_buttons(chat, photograph):
    await photograph(b"one")
    await photograph(b"two", amount="30", currency="USD", category="food")
    await chat.press("Yes, save", under=0)
    await chat.press("Yes, save", under=1)
    assert await chat.entries() == [SAVED, "expense 30.00 USD food"]


async def test_the_same_photo_is_not_saved_twice(chat, photograph):
    for _ in range(2):
        await photograph()
        await chat.press("Yes, save")
    assert await chat.entries() == [SAVED]


@pytest.mark.parametrize("receipt_first", [True, False])
async def test_a_receipt_and_the_banks_message_are_one_payment(chat, photograph, receipt_first):
    async def save_the_receipt():
        await photograph(date=None)
        return await chat.press("Yes, save")

    async def paste_the_message():
        return await chat.say("Your card ending 4410 was charged EGP 240.50 at SEOUDI MARKET")

    first, second = (save_the_receipt, paste_the_message) if receipt_first else (paste_the_message, save_the_receipt)
    await first()
    assert "already have" in await second()
    assert len(await chat.entries()) == 1


async def test_two_receipts_of_one_sum_are_two_payments(chat, photograph):
    for photo in (b"one", b"other"):
        await photograph(photo)
        await chat.press("Yes, save")
    assert await chat.entries() == [SAVED, SAVED]


async def test_a_misread_future_day_becomes_today(chat, photograph):
    await photograph(date="2026-11-03")
    await chat.press("Yes, save")
    assert (await chat.export())["transactions"][0]["date"] == "2026-03-11"


@pytest.mark.parametrize("seen", ["{}", "That is a cat.", '{"amount": "unclear"}', '{"amount": "-4"}'])
async def test_a_photo_with_no_total_saves_nothing(chat, model, seen):
    model.will(seen)
    assert "couldn't read a total" in await chat.upload("cat.png", b"png", kind="photo")
    assert chat.answers[-1].buttons == []


async def test_with_no_vision_model_it_says_how_to_set_one(database_url, database):
    chat = Chat(Assistant(Settings(database_url=database_url), database))
    assert "DAFTAR_VISION_MODEL" in await chat.upload("", b"jpeg", kind="photo")
