"""A long reply in parts that Telegram takes."""

import re

from locales import Language
from locales.catalog import template
from locales.formats import directed

LONGEST = 4096
_ROOM = LONGEST - 40  # for the marker
# The best place to cut comes first: the end of a line or a sentence, then any space.
_BREAKS = (re.compile(r".*(?:\n|[.!?؟…]\s)", re.DOTALL), re.compile(r".*\s", re.DOTALL))


def in_parts(text: str, language: Language) -> list[str]:
    rest = directed(text, language)
    if len(rest) <= LONGEST:
        return [rest]
    parts = []
    while len(rest) > _ROOM:
        cut = next((found.end() for b in _BREAKS if (found := b.match(rest, _ROOM // 2, _ROOM))), _ROOM)
        parts.append(rest[:cut].rstrip())
        rest = rest[cut:].lstrip()
    parts = [part for part in (*parts, rest) if part]
    marker = template(language, "part.marker")
    return [f"{marker.format(number=n, total=len(parts))}\n{part}" for n, part in enumerate(parts, 1)]
