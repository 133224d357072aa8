"""What an entry was for, in the user's own words: its note, its category, its tags, and the entry that they name."""

from ai.parser.building.clause import Clause
from ai.parser.building.phrase import Phrase
from locales.stemming import stems
from storage.records import Entry

_LONGEST_GAP = 2  # words between a thing and its shop that are kept: "lunch at the Nile Grill"


def note_of(clause: Clause) -> str:
    """The thing and the shop, each with the small words that join it to what came before."""
    phrase = clause.phrase("note", "shop")
    words, kept = clause.marked.words, list(phrase.places[:1])
    if kept and (counted := clause.phrase("qty").places) and 0 < kept[0] - counted[-1] <= _LONGEST_GAP + 1:
        kept = list(range(counted[0], kept[0] + 1))  # "2 kilos of figs"
    for at in phrase.places[1:]:
        lead = range(max(kept[-1] + 1, at - _LONGEST_GAP), at)
        links = [before for before in lead if all(word.has("link", "ref.me", "sign") for word in words[before:at])]
        kept += [*links, at]
    return phrase.of(kept).name or ""


def category_of(clause: Clause, *, income: bool = False) -> str | None:
    """By the thing and the shop, or else by a verb that names its own thing: "فولت"."""
    items = [clause.phrase("note", "shop"), clause.phrase("note"), clause.phrase("shop")]
    is_close = len(items[0].span.places) - len(items[0].places) <= _LONGEST_GAP
    for phrase in items if is_close else items[1:]:
        if (found := phrase.category(income=income)) and found != "other":
            return found
    verbs = (word for word in clause.whole.words if word.has("did") or (income and word.has("income")))
    tag = "income." if income else "category."
    named = min((mark for word in verbs for mark in word.marks if mark.startswith(tag)), default=None)
    return named.removeprefix(tag) if named else _income_by_its_giver(clause) if income else None


def _income_by_its_giver(clause: Clause) -> str | None:
    whole = clause.whole
    if whole.has("who.relative") and not whole.has("did.sold"):
        return "gifts"
    if whole.has("did.sold") or clause.marks("shop", "qty") or clause.phrase("note").has("category", "unknown"):
        return "business"
    return "salary" if whole.has("wage_verb", "who.employer") else None


def tags_of(clause: Clause, role: str = "tag") -> tuple[str, ...]:
    """A word after a # is one whatever the tagger made of it."""
    words, whole = clause.marked.words, clause.whole
    hashed = [whole.of([at]) for at in whole.places[1:] if words[at - 1].text == "#"]
    named = [item for item in clause.items(role) if not any(word.text == "#" for word in item.words)]
    return tuple(dict.fromkeys(filter(None, [*(one.text for one in hashed), *(item.name for item in named)])))


def entry_in_mind(phrase: Phrase, clause: Clause) -> Entry | None:
    """Of this conversation: the latest that these words name, or with no words, the latest."""
    entries = list(reversed(clause.context.about or clause.context.dialogue.entries or clause.context.dialogue.focus))
    if not phrase:
        return next(iter(entries), None)
    said, category = set(stems(phrase.name or "")), phrase.category()
    by_words = (entry for entry in entries if not said.isdisjoint(stems(entry.note)))
    return next(by_words, None) or next((entry for entry in entries if category and entry.category == category), None)
