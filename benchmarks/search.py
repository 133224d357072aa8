"""How much of a question's evidence `/search` and the model's tool show, beside BM25 with the same room.

    python -m benchmarks.search [SET...]

Each question is searched for as it is. With DAFTAR_EMBEDDING_MODEL set, both also search by its meaning.
"""

import asyncio
import re
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from math import log
from pathlib import Path
from statistics import mean

from ai.intents.memory import Search, SearchPastConversations
from ai.memory.excerpts import count_tokens
from bot.settings import Settings
from bot.telegram.parts import LONGEST
from bot.turn.assistant import Assistant
from commands.memory.search_tool import RESULT_TOKENS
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


def baseline(question: str, texts: Sequence[str], size: Callable[[str], float], room: int) -> str:
    """Okapi BM25 over plain words: the best messages, each with two before and two after, while they fit."""
    asked, *documents = (Counter(re.findall(r"\w+", text.lower())) for text in (question, *texts))
    usual = mean(document.total() for document in documents)
    holding = Counter(word for document in documents for word in document)
    rarity = {word: log(1 + (len(texts) - holding[word] + 0.5) / (holding[word] + 0.5)) for word in asked}

    def score(at: int) -> float:
        counts = documents[at]
        return sum(rarity[w] * counts[w] / (counts[w] + 1.5 * (0.25 + 0.75 * counts.total() / usual)) for w in asked)

    shown: set[int] = set()
    for at in sorted(filter(score, range(len(texts))), key=score, reverse=True):
        wider = shown.union(range(max(at - 2, 0), min(at + 3, len(texts))))
        if size("\n".join(texts[place] for place in wider)) <= room:
            shown = wider
    return "\n".join(texts[place] for place in sorted(shown))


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
    shown: dict[str, list[str]] = defaultdict(list)
    for question in talk.evidence:
        shown["/search"].append(await chat.do(Search(words=question)))
        shown["BM25 in one message"].append(baseline(question, texts, len, LONGEST))
        shown["tool"].append(await chat.do(SearchPastConversations(keywords=[question], query=question)))
        shown["BM25 in the tool's tokens"].append(baseline(question, texts, count_tokens, RESULT_TOKENS))
    print(f"{path.stem}: {len(texts)} messages, {len(talk.evidence)} questions; evidence shown whole")
    users = {message.text for said in talk.sessions for message in said if message.role == "user"}
    for name, results in shown.items():
        pairs = list(zip(talk.evidence.values(), results, strict=True))
        recall = mean(mean(text in result for text in evidence) for evidence, result in pairs)
        answers = [text in result for evidence, result in pairs for text in evidence if text not in users]
        print(
            f"  {name}: {recall:.1%} (of the assistant's side, {sum(answers)} of {len(answers)}); "
            f"characters: mean {mean(map(len, results)):.0f}, most {max(map(len, results))}"
        )


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(database_url=f"sqlite:///{folder}/daftar.db")
        async with Database.open(settings.database_url) as database:
            assistant = Assistant(settings, database)
            for path in CONVERSATIONS:
                if path.stem in sys.argv or not sys.argv[1:]:
                    await measure(path, assistant)


if __name__ == "__main__":
    asyncio.run(main())
