"""What an entry was for, in the user's own words: its note, its category, its tags, and the entry that they name."""

from ai.parser.building.clause import Clause
from ai.parser.building.phrase import Phrase
from ai.parser.tagging.labels import NO_ROLE
from locales.stemming import stems
from storage.books.tags import as_tags, tags_in
from storage.records import Entry

_LONGEST_GAP = 2  # words between a thing and its shop that are kept: "lunch at the Nile Grill"
_PEOPLE = ("who.name", "who.relative", "own_debt")
_TERSE = 4  # words, of which none is chatter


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
    return phrase.of(sorted({*kept, *_names_left_over(phrase, clause)})).name or ""


def _names_left_over(said: Phrase, clause: Clause) -> list[int]:
    """A name that got no role is still what the user will ask by: "paid Marcus 150 for assisting", "jewel osco"."""
    if clause.act != "spend" and not (clause.act == "earn" and not said):
        return []
    idle = clause.phrase(NO_ROLE)
    spare = list(zip(idle.places, idle.words, strict=True))
    names = [(at, word) for at, word in spare if word.has(*_PEOPLE) or idle.is_proper(word)]
    paid = [at for at, word in names if word.prefix.startswith("ل") or idle.of([at]).follows("did.paid")]
    unknown = [at for at, word in spare if word.has("unknown") and word.text.isascii()][:1]
    is_its_start = not said or (unknown == [clause.label.start] and said.places[0] == clause.label.start + 1)
    return [*paid, *(unknown if is_its_start and len(clause.whole.words) <= _TERSE else [])]


def category_of(clause: Clause, *, income: bool = False) -> str | None:
    """By the thing and the shop, or else by a verb that names its own thing: "فولت"."""
    items = [clause.phrase("note", "shop"), clause.phrase("note"), clause.phrase("shop")]
    is_close = len(items[0].span.places) - len(items[0].places) <= _LONGEST_GAP
    for phrase in items if is_close else items[1:]:
        if (found := phrase.category(income=income)) and (income or found != "other"):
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
    named = [item.name for item in clause.items(role) if not any(word.text == "#" for word in item.words)]
    hashed = tags_in(clause.whole.text)
    return (*hashed, *dict.fromkeys(name for name in named if name and not {*as_tags([name])} <= {*hashed}))


def entry_in_mind(phrase: Phrase, clause: Clause) -> Entry | None:
    """Of this conversation: the latest that these words name, or with no words, the latest."""
    entries = list(reversed(clause.context.about or clause.context.dialogue.entries or clause.context.dialogue.focus))
    if not phrase:
        return next(iter(entries), None)
    said, category = set(stems(phrase.name or "")), phrase.category()
    by_words = (entry for entry in entries if not said.isdisjoint(stems(entry.note)))
    return next(by_words, None) or next((entry for entry in entries if category and entry.category == category), None)
