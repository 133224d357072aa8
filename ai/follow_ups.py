"""What a follow-up makes of the last question's selection."""

from collections.abc import Collection, Sequence
from typing import Any

from ai.intents.questions import Selection
from ai.wording import is_called
from storage.calendar import spanning
from storage.records import INCOME_CATEGORIES

_SUBJECTS = ("categories", "words", "tags")
_NO_SUBJECT: dict[str, Any] = dict.fromkeys((*_SUBJECTS, "people"), ())
_NO_CONDITION: dict[str, Any] = {"not_categories": (), "not_words": (), "accounts": (), "above": None, "below": None}


def revised(base: Selection, said: dict[str, Any], ways: Collection[str]) -> Selection:
    """A new subject takes the old one's place, and an exception is added. Whatever of `base` contradicts them goes.

    Of the `ways`, "overall" drops the subject, "rest" turns it into an exception, and "plus" adds to it.
    """
    kept = dict(base) | (_NO_SUBJECT | _NO_CONDITION if "overall" in ways else {})
    if "net" in ways:  # It is of all the money, unless it names a part.
        kept |= dict.fromkeys(("categories", "words"), ())
    if "rest" in ways:
        kept |= _NO_SUBJECT | {f"not_{field}": kept[field] for field in _SUBJECTS}
    wanted, unwanted = ([name for field in _SUBJECTS for name in said.get(no + field, ())] for no in ("", "not_"))
    changes = dict(said)
    for field in _SUBJECTS:
        changes[f"not_{field}"] = (*_without(wanted, kept[f"not_{field}"]), *said.get(f"not_{field}", ()))
        kept[field] = _without(unwanted, kept[field])
    if "plus" in ways:  # With no subject, everything is counted already.
        has_a_subject = any(kept[field] for field in _SUBJECTS)
        changes |= {field: (*kept[field], *said.get(field, ())) * has_a_subject for field in _SUBJECTS}
        if base.period and (more := said.get("period")):
            changes["period"] = spanning([base.period, more])
    elif wanted or "kinds" in said:
        kept |= _NO_SUBJECT | {"kinds": base.kinds if _may_be_income(said) else ()}
    if (bounds := kept | changes)["above"] and bounds["below"] and bounds["above"] >= bounds["below"]:
        kept |= {"above": None, "below": None}
    return Selection.model_validate(kept | changes)


def _without(names: Sequence[str], held: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(one for one in held if not any(is_called(name, one) for name in names))


def _may_be_income(said: dict[str, Any]) -> bool:
    """A tag may, and gifts are on both sides of the books."""
    return not said.get("words") and set(said.get("categories", ())) <= set(INCOME_CATEGORIES)
