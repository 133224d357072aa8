"""How much of a question's evidence the model's search tool shows, beside BM25's five best messages with neighbours.

    python -m benchmarks.search

Each question goes to the tool as it is. With DAFTAR_EMBEDDING_MODEL set, it also goes as the `query`.
"""

import asyncio
import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from math import log
from pathlib import Path
from statistics import mean

from ai.intents.memory import SearchPastConversations
from ai.memory.excerpts import count_tokens
from bot.settings import Settings
from bot.turn.assistant import Assistant
from storage.database import Database
from storage.records import Message
from storage.talk.messages import add_messages
from storage.talk.threads import find_thread, start_session
from tests.chat import Chat

CONVERSATIONS = sorted(Path(__file__).with_name("conversations").glob("*.txt"))


@dataclass
class Conversation:
    sessions: list[list[Message]] = field(default_factory=list)
    evidence: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


def read_conversation(path: Path) -> Conversation:
    talk = Conversation()
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("= "):
            at = datetime.fromisoformat(line[2:]).replace(hour=12, tzinfo=UTC)
            talk.sessions.append([])
        elif line.startswith("? "):
            talk.evidence[line[2:]].append(talk.sessions[-1][-1].text)
        elif not line.startswith("#"):
            talk.sessions[-1].append(Message("assistant" if len(talk.sessions[-1]) % 2 else "user", line, at))
    return talk


def baseline(question: str, texts: Sequence[str]) -> str:
    """Okapi BM25 over plain words: the five best messages, each with two before and two after, at any length."""
    asked, *documents = (Counter(re.findall(r"\w+", text.lower())) for text in (question, *texts))
    usual = mean(document.total() for document in documents)
    holding = Counter(word for document in documents for word in document)
    rarity = {word: log(1 + (len(texts) - holding[word] + 0.5) / (holding[word] + 0.5)) for word in asked}

    def score(at: int) -> float:
        counts = documents[at]
        return sum(rarity[w] * counts[w] / (counts[w] + 1.5 * (0.25 + 0.75 * counts.total() / usual)) for w in asked)

    best = sorted(filter(score, range(len(texts))), key=score, reverse=True)[:5]
    return "\n".join(text for at in best for text in texts[max(at - 2, 0) : at + 3])


async def load(talk: Conversation, assistant: Assistant) -> Chat:
    chat = Chat(assistant, at=talk.sessions[-1][-1].at)
    chat.wait(days=1)
    await chat.say("/history")
    async with assistant.database.write() as connection:
        thread = await find_thread(connection, chat.address, chat.sender)
        assert thread
        for said in talk.sessions:
            session_id = await start_session(connection, thread.id, said[0].at)
            await add_messages(connection, replace(thread, session_id=session_id), said, said[0].at, {})
    return chat


async def measure(path: Path, assistant: Assistant) -> None:
    talk = read_conversation(path)
    chat, texts = await load(talk, assistant), [message.text for said in talk.sessions for message in said]
    ours, theirs, tokens = [], [], []
    for question, evidence in talk.evidence.items():
        result = await chat.do(SearchPastConversations(keywords=[question], query=question))
        tokens.append(count_tokens(result))
        for shares, shown in ((ours, result), (theirs, baseline(question, texts))):
            shares.append(mean(text in shown for text in evidence))
    print(
        f"{path.stem}: {len(texts)} messages, {len(ours)} questions; evidence shown whole: "
        f"Daftar {mean(ours):.1%}, BM25 {mean(theirs):.1%}; at most {max(tokens):.0f} tokens"
    )


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(database_url=f"sqlite:///{folder}/daftar.db")
        async with Database.open(settings.database_url) as database:
            assistant = Assistant(settings, database)
            for path in CONVERSATIONS:
                await measure(path, assistant)


if __name__ == "__main__":
    asyncio.run(main())
