"""All that is Arabic or English. Each language's folder has the same layout."""

from pathlib import Path
from typing import Literal, get_args

Language = Literal["ar", "en"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


def folder(language: Language) -> Path:
    return Path(__file__).with_name(language)
