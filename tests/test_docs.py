"""What the docs show is what Daftar does. docs/developing.md says how an example is written."""

import json
import re
from pathlib import Path

import pytest

from bot.settings import Settings
from locales.formats import LRM
from tests.bot.serving import script_of, serving
from tests.chat import Chat

ROOT = Path(__file__).parent.parent
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for pattern in ("README.md", "CHANGELOG.md", "docs/**/*.md", "adr/*.md")
    for path in sorted(ROOT.glob(pattern))
}
TABLE = "| to | English | Arabic |\n|---|---|---|\n"
EXAMPLES = re.compile(rf"```text\n(\w*> [^`]*)```|{re.escape(TABLE)}((?:\|.*\n)+)")
# A page is one conversation, played once for each column of its tables.
PLAYS = [(page, "English") for page, text in PAGES.items() if EXAMPLES.search(text)]
PLAYS += [(page, "Arabic") for page, text in PAGES.items() if TABLE in text]


class Reader:
    """Sam, who does what a page shows, and the others in Sam's group."""

    def __init__(self, chat, page):
        self.chat, self.page = chat, page
        self.chats = {"": chat, "Sam": Chat(chat.assistant, sender=chat.sender, group="family")}

    async def say(self, text, who=None):
        if who is not None:
            self.chat = self.chats.setdefault(who, Chat(self.chat.assistant, group="family", user_name=who))
        if text.startswith("["):
            return await self.chat.press(text[1:-1])
        if text.startswith("📎"):
            return await self.chat.upload(text[2:], re.search(r"```csv\n([^`]*)", self.page)[1].encode())
        return await self.chat.say(text)


def holds(reply, excerpt):
    """Each part of the excerpt is in the reply, in order, and none is the piece of a word or a figure."""
    parts = [rf"(?<![\w-])(?<!\d[,.]){re.escape(part)}(?!\w|[,.]\d)" for part in excerpt.split(" … ")]
    return re.search(".*".join(parts), reply, re.DOTALL)


@pytest.mark.parametrize(("page", "column"), PLAYS)
async def test_each_example_does_what_it_shows(chat, page, column):
    reader, wrong = Reader(chat, PAGES[page]), []
    for shown, table in EXAMPLES.findall(PAGES[page]):
        said = re.findall(r"^(\w*)> (.*)", shown, re.MULTILINE)
        assert "\n".join([f"{who}> {text}\n{await reader.say(text, who)}\n" for who, text in said]) == shown
        cells = [row.split("|")[2 if column == "English" else 3].strip() for row in table.splitlines()]
        for text, excerpt in [cell.split("<br>↳ ") for cell in cells if cell]:
            if not holds(reply := await reader.say(text), excerpt):
                wrong.append(f"> {text}\n↳ {excerpt}\nbut the reply is:\n{reply}")
    if wrong:
        pytest.fail("\n\n".join(wrong), pytrace=False)


async def test_the_apis_example_books_what_it_shows(chat, settings, database):
    body, shown = map(json.loads, re.search(r"-d '(.*)'\n# (.*)", PAGES["docs/api.md"]).groups())
    await chat.say("open a cash account with 1000")
    async with serving(settings, database) as site:
        answer = await (await script_of(chat, site))("POST", "entries", body)
    assert (answer["text"].replace(LRM, ""), set(answer)) == (shown["text"], {"status", *shown})
    assert await chat.entries() == ["expense 45.00 EGP food"]


def test_every_setting_is_documented():
    text = "".join(PAGES.values())
    names = [field.validation_alias or f"DAFTAR_{name.upper()}" for name, field in Settings.model_fields.items()]
    assert [name for name in names if f"`{name}`" not in text] == []


def leads_somewhere(page, link):
    file, _, anchor = link.partition("#")
    path = (ROOT / page).parent / file if file else ROOT / page
    if not (anchor and path.exists()):
        return path.exists()
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_link_leads_to_a_file_and_its_heading():
    links = [(page, link) for page, text in PAGES.items() for link in re.findall(r"\]\((?!http)([^)]+)", text)]
    assert [(page, link) for page, link in links if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    assert [page for page in PAGES if page.startswith("docs/") and f"]({page})" not in PAGES["README.md"]] == []
