"""What the docs show is what Daftar does."""

import re
from pathlib import Path

import pytest

from bot.settings import Settings
from locales.catalog import template

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("adr/*.md")]


async def test_the_readmes_chat_is_real(chat):
    shown = re.search(r"```text\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    said = re.findall(r"^> (.*)", shown, re.MULTILINE)
    assert "\n".join([f"> {text}\n{await chat.say(text)}\n" for text in said]) == shown


@pytest.mark.parametrize("page", ["talking", "household"])
@pytest.mark.parametrize(("language", "column"), [("en", 0), ("ar", 1)])
async def test_every_example_is_understood(chat, page, language, column):
    tables = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    examples = [row[column] for row in re.findall(r"^\|[^|]+\| ([^|]+) \| ([^|]*[ء-ي][^|]*) \|$", tables, re.MULTILINE)]
    failures = [template(language, key) for key in ("unsaved.unknown", "turn.failed")]
    answers = {example: await chat.say(example) for example in examples}
    assert len(answers) > 10
    assert {example: answer for example, answer in answers.items() if any(map(answer.__contains__, failures))} == {}


def test_every_setting_is_documented():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    names = [field.validation_alias or f"DAFTAR_{name.upper()}" for name, field in Settings.model_fields.items()]
    assert [name for name in names if f"`{name}`" not in text] == []


def test_every_link_leads_to_a_file():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))]
    assert [(page.name, link) for page, link in links if not (page.parent / link).exists()] == []
