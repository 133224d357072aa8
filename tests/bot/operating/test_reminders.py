import asyncio
from datetime import UTC, date, datetime, timedelta

import pytest
from sqlalchemy import select, update

from ai.intents.entries import RecordEntry, Undo
from ai.intents.plans import AddRecurring, BookRecurring, StopRecurring
from bot.operating.reminders import due_events
from bot.turn.worker import Worker
from storage.schema.plans import schedules
from storage.schema.talk import threads
from storage.service.queue import forget_keys
from tests.bot.reminding import reminders_at
from tests.chat import Chat, on_both_databases

RENT = AddRecurring(note="rent", amount=3500, category="housing", day=1)
BOOKED = ["expense 3500.00 EGP housing"]


async def dates(chat):
    return sorted(entry["date"] for entry in (await chat.export())["transactions"])


@on_both_databases
async def test_a_reminder_comes_once_on_its_morning_and_its_button_books_it(chat):
    await chat.do(RENT)
    assert await reminders_at(chat, "2026-03-31 21:59") == []
    assert await reminders_at(chat, "2026-04-01 06:59") == []
    assert await reminders_at(chat, "2026-04-01 07:00") == ["🔔 rent is due today: 3,500 EGP."]
    await chat.press("Book it")

    async with chat.assistant.database.write() as connection:
        await forget_keys(connection, datetime.now(UTC))
    assert await reminders_at(chat, "2026-04-30 12:00") == []
    assert await chat.entries() == BOOKED


@pytest.mark.parametrize(
    ("zone", "day", "morning"),
    [
        ("Africa/Cairo", 24, "2026-04-24 06:00"),  # the night on which its clocks go forward
        ("Pacific/Kiritimati", 1, "2026-03-31 19:00"),
        ("America/Los_Angeles", 1, "2026-04-01 16:00"),
    ],
)
async def test_morning_is_the_users_own(chat, zone, day, morning):
    await chat.say(f"/timezone {zone}")
    await chat.do(RENT.model_copy(update={"day": day, "starts": date(2026, 4, 1)}))
    assert await reminders_at(chat, str(datetime.fromisoformat(morning) - timedelta(minutes=1))) == []
    assert len(await reminders_at(chat, morning)) == 1


async def test_a_schedule_from_a_backlog_is_quiet_at_first(chat, database):
    chat.now = datetime.now(UTC) - timedelta(days=90)
    await chat.do(RENT)
    assert await due_events(database, "test", datetime.now(UTC) + timedelta(minutes=5)) == []
    noon = (datetime.now(UTC) + timedelta(days=1)).replace(hour=12)
    assert len(await due_events(database, "test", noon)) == 1
    assert await due_events(database, "telegram", noon) == []


@on_both_databases
async def test_two_workers_send_one_reminder(chat, assistant, database):
    await chat.do(RENT)
    await reminders_at(chat, "2026-03-12 12:00")
    due = await due_events(database, "test", datetime(2026, 4, 1, 12, tzinfo=UTC))
    workers = [chat.worker, Worker(assistant, chat)]
    await asyncio.gather(*(worker.accept(due) for worker in workers))
    await asyncio.gather(*(worker.idle() for worker in workers))
    assert [answer.text for answer in chat.answers[1:]] == ["🔔 rent is due today: 3,500 EGP."]


async def test_days_missed_in_downtime_come_in_one_message_and_are_booked_on_their_dates(chat):
    await chat.do(RENT.model_copy(update={"day": 31}))
    (text,) = await reminders_at(chat, "2026-06-02 12:00")
    assert "Tue 31 Mar, Thu 30 Apr, and Sun 31 May" in text
    assert "10,500" in await chat.press("Book them all")
    assert await dates(chat) == ["2026-03-31", "2026-04-30", "2026-05-31"]

    await chat.do(Undo())
    assert await chat.entries() == []
    assert await reminders_at(chat, "2026-06-03 12:00") == []


async def test_a_late_press_books_its_own_day_and_a_second_books_nothing(chat):
    await chat.do(RENT)
    await reminders_at(chat, "2026-04-01 12:00")
    await reminders_at(chat, "2026-05-01 12:00")
    await chat.press("Book it", under=1)
    await chat.press("Book it", under=1)
    assert await dates(chat) == ["2026-04-01"]


@pytest.mark.parametrize("paid", [BookRecurring(), RecordEntry(amount=3500, category="housing", note="landlord")])
async def test_what_words_have_booked_the_button_does_not_book_again(chat, paid):
    await chat.do(AddRecurring(note="gym", amount=300, category="personal", day=20, starts="2026-06-01"))
    await chat.do(RENT)
    await reminders_at(chat, "2026-04-01 12:00")
    await chat.do(paid)
    assert "already booked" in await chat.press("Book it", under=2)
    await chat.press("Save it again")
    assert await chat.entries() == BOOKED * 2


async def test_a_payment_made_early_is_known_on_the_day(chat):
    await chat.do(RENT)
    chat.wait(days=18)
    await chat.do(BookRecurring(name="the rent"))
    (text,) = await reminders_at(chat, "2026-04-01 12:00")
    assert "already booked" in text


async def test_an_undone_booking_can_be_booked_again(chat):
    await chat.do(RENT)
    await reminders_at(chat, "2026-04-01 12:00")
    await chat.press("Book it")
    await chat.press("Undo")
    await chat.do(BookRecurring(amount=3600))
    assert await chat.entries() == ["expense 3600.00 EGP housing"]


async def test_two_subscriptions_of_one_price_are_booked_apart(chat):
    for name in ("Netflix", "Shahid"):
        await chat.do(AddRecurring(note=name, amount=200, category="entertainment", day=1))
    await reminders_at(chat, "2026-04-01 12:00")
    await chat.press("Book it", under=2)
    await chat.press("Book it", under=3)
    assert len(await chat.entries()) == 2


async def test_instalments_end_and_the_last_can_still_be_booked(chat):
    await chat.do(AddRecurring(note="phone", amount=900, category="shopping", day=1, times=2))
    assert "Payment 1 of 2." in (await reminders_at(chat, "2026-04-01 12:00"))[0]
    assert "the last one" in (await reminders_at(chat, "2026-05-01 12:00"))[0]
    assert await reminders_at(chat, "2026-06-01 12:00") == []
    await chat.press("Book it")
    assert await dates(chat) == ["2026-05-01"]


async def test_a_stopped_entry_reminds_no_more_until_that_is_undone(chat):
    await chat.do(RENT)
    await reminders_at(chat, "2026-04-01 12:00")
    await chat.do(StopRecurring())
    assert "stopped" in await chat.press("Book it", under=1)
    assert await reminders_at(chat, "2026-05-01 12:00") == []

    await chat.do(Undo())
    assert await reminders_at(chat, "2026-05-01 12:01") == ["🔔 rent is due today: 3,500 EGP."]


async def test_a_groups_reminder_goes_to_the_group_for_the_member_who_set_it(assistant, database):
    other, member = Chat(assistant, group="family"), Chat(assistant, group="family")
    await other.say("/budgets")
    await member.do(RENT)
    await reminders_at(member, "2026-03-12 12:00")

    (event,) = await due_events(database, "test", datetime(2026, 4, 1, 12, tzinfo=UTC))
    assert (event.chat, event.sender, event.shared) == ("test:family", member.sender, True)


async def test_a_browser_is_reminded_only_where_the_book_has_no_other_chat(chat, assistant, database):
    browser, due = Chat(assistant, sender="web:1"), datetime(2026, 4, 1, 12, tzinfo=UTC)
    await browser.do(RENT)
    await reminders_at(browser, "2026-03-12 12:00")
    assert len(await due_events(database, "web", due)) == 1

    await chat.say("/budgets")
    async with database.write() as connection:
        await connection.execute(update(threads).values(book_id=select(schedules.c.book_id).scalar_subquery()))
    assert await due_events(database, "web", due) == []
    assert len(await due_events(database, "test", due)) == 1


async def test_rent_paid_on_setting_up_is_not_next_months(chat):
    await chat.do(RENT)
    await chat.do(BookRecurring())
    assert await reminders_at(chat, "2026-04-01 12:00") == ["🔔 rent is due today: 3,500 EGP."]


async def test_a_restored_book_reminds_its_new_owner_and_knows_what_is_booked(chat, assistant):
    await chat.do(RENT)
    chat.wait(days=18)
    await chat.do(BookRecurring())
    await chat.say("/export json")
    heir = Chat(assistant, at=chat.now)
    await heir.upload("daftar.json", chat.answers[-1].file.content)
    await chat.do(StopRecurring())

    (text,) = await reminders_at(heir, "2026-04-01 12:00")
    assert "already booked" in text
    assert await reminders_at(heir, "2026-05-01 12:00") == ["🔔 rent is due today: 3,500 EGP."]


@pytest.mark.parametrize(
    ("setting_up", "paid"),
    [("rent 3500 every month on the 1st", "paid the rent"), ("الإيجار 3500 كل شهر يوم 1", "سجلها")],
)
async def test_plain_words_set_it_up_and_book_it(chat, setting_up, paid):
    await chat.say(setting_up)
    assert "3,500" in (await reminders_at(chat, "2026-04-01 12:00"))[0]
    await chat.say(paid)
    assert await chat.entries() == BOOKED
