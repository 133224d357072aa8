"""Every command is tried, so a new one is held to the same promise."""

import pytest

from ai.intents import debts, entries, memory, plans
from ai.intents.accounts import OpenAccount
from commands.turn.slash import SLASH_COMMANDS
from tests.chat import Chat

SECRETS = (
    OpenAccount(name="Hush Bank", type="bank", balance=777),
    entries.TeachWord(word="clover", category="hush farm"),
    entries.RecordEntry(amount=777, category="hush farm", note="hush clover"),
    debts.RecordDebt(direction="lent", person="Hush", amount=777),
    plans.SetBudget(category="food", amount=777),
    plans.AddRecurring(amount=777, note="hush rent", day=3),
    plans.SetGoal(name="hush bike", amount=777),
    memory.Remember(text="my clover is hush"),
    memory.PinNote(text="hush clover"),
)


@pytest.mark.parametrize("is_the_same_user", [True, False], ids=["their group", "another user"])
async def test_no_command_shows_or_changes_what_is_private(assistant, chat, is_the_same_user):
    for intent in SECRETS:
        await chat.do(intent, "hush clover")
    before = await chat.export()
    outside = Chat(assistant, sender=chat.sender, group="flat") if is_the_same_user else Chat(assistant)
    outside.now = chat.now
    texts = [f"/{name}" for name in SLASH_COMMANDS if name not in ("web", "invite")]  # whose codes are random
    texts += ["/search clover", "/history 1", "/history 2", "/forget clover", "what is my clover?"]
    for text in texts:
        answer = await outside.say(text)
        assert "hush" not in answer.lower()
        assert "777" not in answer
    after = await chat.export()
    assert after["messages"][: len(before["messages"])] == before["messages"]
    assert after | {"messages": []} == before | {"messages": []}
