"""Updates as python-telegram-bot writes them, so that the few fields that Daftar reads keep the Bot API's names."""

from datetime import UTC, datetime

import pytest
import telegram as api

from bot.telegram.updates import incoming_from
from bot.telegram.wire import Update
from bot.turn.incoming import Press, Upload
from tests.fakes.telegram import ME

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
CHAT, NOUR = api.Chat(7, "private"), api.User(7, "Nour", is_bot=False)
SIZES = [api.PhotoSize("small", "u", 9, 9, file_size=1), api.PhotoSize("large", "u", 90, 90, file_size=5)]


def read(**update):
    return incoming_from(Update.model_validate(api.Update(1, **update).to_dict()), api.User(**ME))


@pytest.mark.parametrize(
    ("attached", "upload"),
    [
        (
            {"document": api.Document("d", "u", "a.csv", file_size=5)},
            Upload(kind="document", id="d", name="a.csv", size=5),
        ),
        ({"document": api.Document("d", "u", mime_type="image/png")}, Upload(kind="photo", id="d")),
        ({"voice": api.Voice("v", "u", 3, file_size=5)}, Upload(kind="voice", id="v", size=5)),
        ({"audio": api.Audio("a", "u", 3, file_name="a.mp3")}, Upload(kind="voice", id="a", name="a.mp3")),
        ({"photo": SIZES}, Upload(kind="photo", id="large", size=5)),
        ({"location": api.Location(31.2, 30.0)}, Upload(kind="other")),
    ],
)
def test_an_attachment_comes_with_its_caption_and_date(attached, upload):
    incoming = read(message=api.Message(2, NOON, CHAT, NOUR, caption="lunch", **attached))
    assert (incoming.upload, incoming.text, incoming.at) == (upload, "lunch", NOON)


def test_a_button_works_under_a_message_that_telegram_no_longer_gives():
    query = api.CallbackQuery("1", NOUR, "1", api.InaccessibleMessage(CHAT, 2), data="5:0")
    assert read(callback_query=query).press == Press(turn_id=5, index=0, ref="2")


def test_a_press_is_dated_no_later_than_a_message_of_the_same_second():
    query = api.CallbackQuery("1", NOUR, "1", api.InaccessibleMessage(CHAT, 2), data="5:0")
    assert read(callback_query=query).at <= read(message=api.Message(3, datetime.now(UTC), CHAT, NOUR, text="tea 5")).at


@pytest.mark.parametrize("sender", [None, api.User(8, "Another", is_bot=True)])
def test_what_no_person_wrote_is_left_alone(sender):
    assert read(message=api.Message(2, NOON, CHAT, sender, text="/help")) is None


def test_the_moves_of_a_live_location_are_left_alone():
    here = api.Location(31.2, 30.0, live_period=900)
    assert read(edited_message=api.Message(2, NOON, CHAT, NOUR, location=here, edit_date=NOON)) is None
