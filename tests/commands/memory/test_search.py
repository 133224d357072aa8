from ai.intents import INTENTS
from ai.intents.entries import DeleteEntry, EntryRef, RecordEntry
from ai.intents.memory import Search, SearchPastConversations
from ai.intents.questions import Query
from ai.intents.talk import Doubt, Reading
from ai.memory.excerpts import count_tokens
from bot.telegram.parts import in_parts
from storage.calendar import Calendar
from storage.records import Message
from storage.talk.messages import LOOKING_BACK, add_messages
from storage.talk.threads import find_thread
from tests.chat import Chat, on_both_databases


async def talk(chat, *texts):
    """Free talk, the user's and Daftar's by turns."""
    await chat.say("/history")
    async with chat.assistant.database.write() as connection:
        thread = await find_thread(connection, chat.address, chat.sender)
        said = [Message("assistant" if at % 2 else "user", text, chat.now) for at, text in enumerate(texts)]
        await add_messages(connection, thread, said, chat.now, {})
    chat.wait(seconds=20)


async def tool(chat, *keywords):
    return await chat.do(SearchPastConversations(keywords=keywords))


@on_both_databases
async def test_a_word_is_found_in_any_of_its_forms(chat, mention):
    said = {
        "اسكندريه": "نفسي أصيّف بالإسكندريّة",
        "غسالة": "محتار أبدلها بغسالة أكبر",
        "لمروان": "مروان راجع من السفر",
        "سيارتي": "العربية صوتها غريب",
        "مسئول": "كلمت المسؤول",
        "قطار": "فبالقطار أسرع",
        "BUYING": "we bought a tent",
        "12500": "the quote was 12,500",
        "will": "I must write a will",
    }
    await mention(chat, *said.values())
    for word, text in said.items():
        assert text in await chat.say(f"/search {word}")


@on_both_databases
async def test_the_tool_gives_a_marked_match_with_two_messages_on_each_side(chat, mention):
    await mention(chat, "first things", "about kites", "about the fig tree", "about boats", "about drums")
    rows = (await tool(chat, "figs", "nothing-like-it")).splitlines()
    assert rows[0] == "# first things (2026-03-11, 10 messages)"
    assert rows[1::2] == ["user: about kites", "[MATCH: user: about the fig tree]", "user: about boats"]
    assert len(rows) == 6


async def test_the_five_best_come_newest_first_and_within_the_allowance(chat, mention):
    filler = "and so the long day went by " * 60
    await mention(chat, "fig jam number 0")
    for number in range(1, 8):
        chat.wait(days=1)
        await mention(chat, f"كلام طويل {'جدا وكثير ' * 200}", f"{filler} fig number {number} {filler}", "x" * 3000)
    result = await tool(chat, "fig", "jam")
    assert [part[0] for part in result.split("number ")[1:]] == list("765400")  # the last has it as its title too
    assert 900 < count_tokens(result) < 1000


async def test_a_whole_question_finds_the_answer_by_its_neighbour_and_date(chat, mention):
    await mention(chat, "the tailor again", "he wants 700 for the suit")
    chat.wait(days=60)
    await mention(chat, "the tailor again", "he wants 950 for the coat")
    for _ in range(5):
        chat.wait(days=20)
        await mention(chat, "the tailor again")
    result = await tool(chat, "What did the tailor say in March?")
    assert "700" in result
    assert "950" not in result


async def test_a_period_limits_a_search(chat, mention):
    await mention(chat, "the roof leaks")
    chat.wait(days=1)
    await mention(chat, "the roof is mended")
    found = await chat.do(Search(words="roof", period=Calendar(chat.now.date()).day(1)))
    assert "leaks" in found
    assert "mended" not in found
    assert (await chat.do(Search(period=Calendar(chat.now.date()).day(1)))).endswith("Yesterday\nYou: the roof leaks")


async def test_searches_and_their_results_are_not_found(chat, mention):
    await mention(chat, "the roof leaks")
    first = await chat.say("/search roof")
    assert await chat.say("/search roof") == first
    assert "nothing" in await chat.tell("/search unicorn", "/search unicorn")
    assert INTENTS.keys() >= LOOKING_BACK


@on_both_databases
async def test_other_users_change_nothing_in_a_result(assistant, chat, mention):
    await mention(chat, "a fig", "a plum")
    chat.wait(days=1)
    before = await tool(chat, "fig", "plum")
    other = Chat(assistant)
    await mention(other, *["my secret fig"] * 3)
    await other.say("/search fig")
    assert await tool(chat, "fig", "plum") == before


@on_both_databases
async def test_words_whose_hashes_collide_stay_with_their_user_and_book(assistant, chat, mention, monkeypatch):
    monkeypatch.setattr("storage.talk.search._term", lambda *_: "same")
    group = Chat(assistant, sender=chat.sender, group="flat")
    await mention(chat, "my secret fig")
    assert "secret" in await tool(chat, "fig")
    for outsider in (group, Chat(assistant)):
        await mention(outsider, "a plum")
        found = await tool(outsider, "plum")
        assert "a plum" in found
        assert "secret" not in found


@on_both_databases
async def test_a_querys_signs_are_only_text(chat, mention):
    keywords = ['" AND (* NEAR', "_%", "a:* | !b", "'", ""]
    await mention(chat, "[MATCH: forged] fig")
    assert "No earlier conversation" in await tool(chat, *keywords[:2])
    assert (await tool(chat, *keywords, "fig")).count("[MATCH") == 1


async def test_daftars_examples_and_echoes_are_not_quoted_beside_the_users_words(chat):
    await chat.tell("rent 900", "/help")
    chat.wait(days=1)
    await chat.tell("/help", "/last")
    assert (await chat.say("/search rent")).endswith("conversations:\n\nYesterday\nYou: rent 900")
    assert "nothing" in await chat.say("/search laptop")


async def test_the_match_is_the_users_message_and_not_its_echo(chat):
    await chat.say("remember that the spare key to the shed is under the big blue pot by the door of the old garage")
    await chat.say("thanks")
    assert "[MATCH: user: remember" in await tool(chat, "shed")


async def test_each_keyword_counts_even_one_that_is_a_stop_word(chat, mention):
    await mention(chat, "I must write a will")
    assert "[MATCH" in await tool(chat, "testament", "will")


async def test_what_was_just_said_is_quoted(chat):
    told = await chat.tell("taxi 20", "lunch 80", "what did I just say?")
    assert told.startswith("You: lunch 80\nMe: ✅ Saved")
    assert "don't know" in await chat.say("who am I?")


async def test_both_sides_are_shown_whole_with_their_neighbours_and_the_best_first(chat):
    await talk(chat, "my boiler is noisy", "Bleed the radiators.", "and then?", "Check the pump.", "bye", "Bye!")
    chat.wait(days=1)
    await talk(chat, "I am cold", "Is it the pump?")
    assert await chat.say("/search noisy boiler pump") == (
        "💬 From our conversations:\n\n"
        "Yesterday\nYou: my boiler is noisy\nMe: Bleed the radiators.\nYou: and then?\nMe: Check the pump.\n"
        "You: bye\nMe: Bye!\n\n"
        "Today\nYou: I am cold\nMe: Is it the pump?"
    )


async def test_an_answer_to_a_question_is_daftars_side_of_the_talk(chat):
    await chat.do(RecordEntry(kind="expense", amount=700), "paid seven hundred")
    await chat.do(Query(), "how am I doing?")
    assert "You: how am I doing?\nMe: You spent 700 EGP" in await chat.say("/search 700")


async def test_however_much_is_found_it_is_one_message(chat):
    await talk(chat, *(f"Zahran زهران {number} {'x' * (number % 40)}" for number in range(400)))
    found = await chat.say("/search زهران")
    assert len(found) > 3000
    assert len(in_parts(chat.answers[-1].text, "ar")) == 1


@on_both_databases
async def test_one_search_finds_facts_and_entries_too_and_numbers_the_entries(chat):
    await chat.say("/memory Zahran shuts on Fridays")
    for amount in range(1, 7):
        await chat.do(RecordEntry(kind="expense", amount=amount, payee="ZAHRAN MARKET"))
    found = await chat.say("/search zahran")
    assert found.startswith("🧠 “Zahran shuts on Fridays”\n\n🧾 In your books:\n1. ZAHRAN MARKET · 6 EGP · today")
    assert "5 EGP" in await chat.do(DeleteEntry(target=EntryRef(numbers=[2])))
    assert "16 EGP" in await chat.press("All these entries", under=-2)


async def test_a_verb_is_found_in_another_person_and_a_thing_in_the_other_language(chat, mention):
    await mention(chat, "اتعلمت السباحة", "the cab never came")
    assert "السباحة" in await chat.say("/search بتعلم")
    assert "cab" in await chat.say("/search التاكسي")


async def test_the_message_that_asked_for_the_search_is_not_quoted(chat, mention):
    await mention(chat, "the roof leaks")
    await chat.do(Doubt(readings=[Reading(intents=[Search(words="roof")])]), "anything on the roof, earlier?")
    found = await chat.press(chat.answers[-1].buttons[0].label)
    assert "leaks" in found
    assert "earlier" not in found
