"""All that is Arabic or English. Each language's folder has the same layout."""

from pathlib import Path
from typing import Any, Literal, get_args

import rtoml

Language = Literal["ar", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


def folder(language: Language) -> Path:
    return Path(__file__).with_name(language)


def read_prompt(language: Language, name: str) -> str:
    return (folder(language) / "prompts" / f"{name}.md").read_text("utf-8")


def read_toml(path: Path) -> dict[str, Any]:
    """rtoml reads the vocabulary many times quicker than tomllib, and each start waits for it."""
    return rtoml.loads(path.read_text("utf-8"))
