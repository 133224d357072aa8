"""A tag is one word, kept without its # and without case."""

import re
from collections.abc import Iterable

_IN_NOTE = re.compile(r"(?<![\w#&/])#(\w+(?:-\w+)*)")


def as_tags(names: Iterable[str]) -> tuple[str, ...]:
    tags = ("_".join(name.strip().lstrip("#").casefold().split()) for name in names)
    return tuple(dict.fromkeys(filter(None, tags)))


def tags_in(note: str) -> tuple[str, ...]:
    """ "#12" is a number, as of an order or a flat."""
    return as_tags(word for word in _IN_NOTE.findall(note) if not word.replace("-", "").isdecimal())


def retagged(tags: Iterable[str], old_note: str, new_note: str) -> tuple[str, ...]:
    """Those that were written in the note follow it."""
    old, new = tags_in(old_note), tags_in(new_note)
    kept = [tag for tag in as_tags(tags) if tag in new or tag not in old]
    return as_tags([*kept, *(tag for tag in new if tag not in old)])
