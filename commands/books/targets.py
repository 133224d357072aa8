"""Which saved entries are meant. What cannot be found is never replaced by another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ai.dialogue import Dialogue, Listing
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, ShowEntry
from ai.intents.questions import Query
from ai.wording import category_of, may_translate, names_a_category, says_no_more, wording
from commands.books.lookup import SPOKEN_OF, find_category
from commands.books.subjects import about_person, accounts_meant, in_notes, narrowed
from commands.reports.scopes import scope_of
from commands.turn import Turn
from commands.turn.reply import Ask, NotFoundError, RefusalError
from commands.turn.voice import numbered, shortened
from storage.books.filters import Filter, Subject
from storage.books.queries import entries_by_id, find_entries, find_ids
from storage.money import LARGEST, Money, decimals
from storage.records import Entry, PartRole

Aimed = CorrectEntry | DeleteEntry | ShowEntry

_MOST_OFFERED = 5
_MOST_COMPARED = 50
_MOST_AT_ONCE = 20_000
_LABEL = 20  # characters of a note on a button


class _DoubtError(Exception):
    def __init__(self, candidates: Sequence[Entry], key: str = "entry.ask_which") -> None:
        self.candidates, self.key = candidates, key


async def resolve(intent: Aimed, turn: Turn) -> list[int] | Ask:
    """The ids of the entries, or the question of which one. A reference means the same all through its message."""
    if known := turn.targets.get(intent.target):
        return known
    try:
        ids = await _meant(intent.target, _offered(intent, turn), turn)
    except _DoubtError as doubt:
        return _ask_which(intent, doubt, turn)
    if (reach := _reach(turn)) is not None and not (ids and set(reach).issuperset(ids)):
        raise RefusalError("edit.out_of_reach")
    if not ids and not (isinstance(intent, CorrectEntry) and intent.teach):
        raise NotFoundError("entry.not_found")
    if len(ids) > _MOST_AT_ONCE:
        raise RefusalError("entries.too_many", most=_MOST_AT_ONCE)
    return list(dict.fromkeys(ids))


def is_described(ref: EntryRef) -> bool:
    return any((ref.words, ref.category, ref.amount, ref.period, ref.account, ref.person, ref.kind))


def _reach(turn: Turn) -> list[int] | None:
    """An edit has only what its message did or referred to, and what it saves itself."""
    trace = turn.context.trace
    return [*trace.reach, *(entry.id for entry in turn.saved)] if trace and turn.context.edited else None


def _mind(turn: Turn) -> Dialogue:
    """An edit is read as of its own time, and a reply to a list has that list's numbers."""
    recalled = turn.context.recalled
    if recalled is None or not (turn.context.edited or recalled.listing):
        return turn.dialogue
    if turn.context.edited:
        return recalled.model_copy(update={"browsing": True})
    is_the_last = turn.dialogue.listed[: len(recalled.listed)] == recalled.listed
    return (
        turn.dialogue
        if is_the_last
        else turn.dialogue.model_copy(update={"listing": recalled.listing, "query": None, "browsing": True})
    )


def _offered(intent: Aimed, turn: Turn) -> list[int]:
    """An answer to "which one?" chooses among those."""
    question = turn.dialogue.question
    return turn.dialogue.listed if intent.answers and question and question.field == "target" else []


async def _meant(ref: EntryRef, offered: list[int], turn: Turn) -> list[int]:
    if ref.id is not None:
        return [ref.id]
    if not is_described(ref):
        return offered if offered and ref.every else await _pointed_at(ref, turn)
    fitting = _particulars(ref, turn)
    if offered and (chosen := await _named(ref, replace(fitting, ids=offered), turn)):
        fitting = chosen
    if ref.numbers:
        return await _counted_among(ref, fitting, turn)
    if ref.every:
        return await _all_that_fit(ref, fitting, turn)
    if ref.other:
        fitting = replace(fitting, not_ids=[entry.id for entry in _mind(turn).focus[-1:]])
    return await _one_that_fits(ref, fitting, turn)


async def _pointed_at(ref: EntryRef, turn: Turn) -> list[int]:
    """By its place, or as "it", "them" or "the other one"."""
    trace = turn.context.trace
    about = trace.entries if trace else []
    if ref.numbers:
        return [await _at(number, about, turn) for number in ref.numbers]
    if ref.every:
        return about or await _them(ref, turn)
    if ref.latest and not (about or turn.context.edited):
        return await _last_saved(1, turn)
    if ref.other:
        return await _other(turn)
    if trace is None:
        about = [entry.id for entry in turn.dialogue.focus]
    elif turn.context.edited and not trace.has_acted:
        about = trace.focus
    if about or turn.context.edited:
        return about[-1:]
    raise _DoubtError(await find_entries(turn.connection, _everything(turn), "last_saved", _MOST_OFFERED))


async def _at(number: int, about: list[int], turn: Turn) -> int:
    """Once more is saved, "the last" is no longer a list's."""
    dialogue = _mind(turn)
    if len(about) > 1 and not (turn.context.trace and turn.context.trace.listed):
        counted = about
    elif dialogue.listing and dialogue.listed and (number > 0 or dialogue.browsing):
        counted = dialogue.listed
        number -= dialogue.listing.first - 1 if number > 0 else 0
    elif number < 0:
        counted = await _last_saved(-number, turn)
    else:
        counted = await find_ids(turn.connection, _of_this_session(turn), limit=min(number, _MOST_AT_ONCE))
    return _nth(number, counted)


def _nth(number: int, ids: Sequence[int]) -> int:
    if not 0 < abs(number) <= len(ids):
        raise NotFoundError("entry.no_such_number")
    return ids[number - 1 if number > 0 else number]


async def _them(ref: EntryRef, turn: Turn) -> list[int]:
    dialogue = _mind(turn)
    if dialogue.browsing and isinstance(asked := dialogue.query, Query):
        is_all_shown = asked.limit or asked.measure in ("largest", "smallest", "first", "last")
        ids = (
            dialogue.listed or [entry.id for entry in dialogue.focus]
            if is_all_shown
            else await _all((await scope_of(asked.where, asked, turn)).filter, turn)
        )
    elif dialogue.browsing and dialogue.listed:  # an account's, or an earlier message's
        ids = dialogue.listed
    elif len(dialogue.focus) == 1:  # they came in a message each
        ids = (await _all(_of_this_session(turn), turn))[-(ref.count or 0) :]
    else:
        ids = [entry.id for entry in dialogue.focus]
    if ids and ref.count not in (None, len(ids)):
        raise RefusalError("entries.other_count", count=len(ids))
    return ids


async def _other(turn: Turn) -> list[int]:
    """Of the two that were listed or saved together, or else the one like it, or else the one before it."""
    dialogue = _mind(turn)
    if not dialogue.focus:
        return []
    this = dialogue.focus[-1]
    spoken_of = [entry for entry in dialogue.entries if entry.id != this.id]
    for pool in (
        dialogue.listed if this.id in dialogue.listed else [],
        [entry.id for entry in dialogue.focus],
        [entry.id for entry in spoken_of if entry.note and says_no_more(entry.note, wording(this.note))],
        [entry.id for entry in spoken_of],
    ):
        if len(others := [one for one in pool if one != this.id]) > 1:
            raise _DoubtError(await entries_by_id(turn.connection, turn.book_id, others[-_MOST_OFFERED:]))
        if others:
            return others
    return []


def _particulars(ref: EntryRef, turn: Turn) -> Filter:
    """All but its words."""
    about = [about_person(ref.person, turn)] if ref.person else []
    if ref.account:
        about.append(Subject(accounts=[account.id for account in accounts_meant(ref.account, turn)]))
    amounts = None
    if ref.amount:
        currencies = {account.currency for account in turn.ledger.accounts.values()}
        scaled = {currency: min(ref.amount, 2 * LARGEST).scaleb(decimals(currency)) for currency in currencies}
        amounts = [Money(int(minor), currency) for currency, minor in scaled.items() if not minor % 1]
    kinds = [ref.kind] if ref.kind else SPOKEN_OF
    # A transaction is found by its main entry, unless what is said can only be a part's.
    hidden: list[PartRole] = [] if ref.person or ref.kind == "loan" else ["share"]
    hidden += [] if ref.words or ref.amount else ["fee"]
    return replace(_everything(turn), kinds=kinds, not_roles=hidden, period=ref.period, about=about, amounts=amounts)


async def _named(ref: EntryRef, within: Filter, turn: Turn) -> Filter | None:
    """Those there that its words surely fit, if any: by a category's own name, or by their notes."""
    text = ref.words or ref.category
    if text is None:
        named = within
    elif category := find_category(text, turn):
        named = narrowed(within, Subject(categories=[category]))
    elif subject := await in_notes(text, within, turn):
        named = narrowed(within, subject)
    else:
        return None
    return named if await find_ids(turn.connection, named, limit=1) else None


def _circles(fitting: Filter, turn: Turn) -> Iterator[tuple[Filter, bool]]:
    """Where to look, nearest first, and whether those there were spoken of."""
    if fitting.ids is None:
        for ids in ([entry.id for entry in turn.context.about], _in_mind(turn)):
            if ids:
                yield replace(fitting, ids=ids), True
        if _mind(turn).first_saved:
            yield replace(fitting, since_id=_mind(turn).first_saved, savers=[turn.context.user.id]), True
        if _mind(turn).listed:
            yield replace(fitting, ids=_mind(turn).listed), False
    yield fitting, False


def _in_mind(turn: Turn) -> list[int]:
    """The one last spoken of comes last."""
    dialogue = _mind(turn)
    return [entry.id for entry in (*dialogue.entries, *(() if dialogue.dormant else dialogue.focus))]


async def _one_that_fits(ref: EntryRef, fitting: Filter, turn: Turn) -> list[int]:
    for circle, were_spoken_of in _circles(fitting, turn):
        if named := await _named(ref, circle, turn):
            found = await find_entries(turn.connection, named, "newest", _MOST_COMPARED)
            if len(found) > 1 and not (were_spoken_of or ref.latest):
                raise _DoubtError(found)
            return [found[0].id if ref.latest else _likeliest(ref, found, turn).id]
    return await _by_kinship(ref, fitting, turn) if ref.words else []


def _likeliest(ref: EntryRef, found: Sequence[Entry], turn: Turn) -> Entry:
    """ "The coffee" is sooner a coffee than coffee beans, and then the one last spoken of."""
    said, recency = wording(ref.words or ""), {entry_id: place for place, entry_id in enumerate(_in_mind(turn))}

    def score(entry: Entry) -> tuple[bool, int, int]:
        return bool(said) and says_no_more(entry.note, said), recency.get(entry.id, -1), entry.id

    return max(found, key=score)


async def _by_kinship(ref: EntryRef, fitting: Filter, turn: Turn) -> list[int]:
    """No note has the words. An entry of their category, or with some of them, is taken only on other evidence."""
    text = ref.words or ""
    category = find_category(ref.category, turn) or category_of(text, turn.context.terms)
    some_words = [(forms,) for forms in wording(text)]
    akin = narrowed(fitting, Subject(categories=[category] if category else [], words=some_words))
    for circle, were_spoken_of in _circles(akin, turn):
        is_narrow = ref.amount or ref.period or circle != akin
        near = circle if is_narrow else narrowed(akin, Subject(words=some_words))
        found = await find_entries(turn.connection, near, "newest", _MOST_COMPARED)
        likely = [
            entry
            for entry in found
            if ref.amount
            or says_no_more(entry.note, wording(text))
            or (were_spoken_of and (names_a_category(text) or may_translate(text, entry.note)))
        ]
        if len(likely) == 1:
            return [likely[0].id]
        if found:
            raise _DoubtError(likely or found, "entry.ask_nearest")
    return []


async def _all_that_fit(ref: EntryRef, fitting: Filter, turn: Turn) -> list[int]:
    """ "Both" are the two nearest to the talk, however many more the book has."""
    ids: list[int] = []
    for circle in [circle for circle, _ in _circles(fitting, turn)] if ref.count or turn.context.about else [fitting]:
        named = await _named(ref, circle, turn) or _of_its_category(ref, circle, turn)
        if (ids := await _all(named, turn) if named else []) and ref.count in (None, len(ids)):
            return ids
    if ids:
        raise RefusalError("entries.other_count", count=len(ids))
    return []


def _of_its_category(ref: EntryRef, within: Filter, turn: Turn) -> Filter | None:
    category = category_of(ref.words, turn.context.terms) if ref.words and names_a_category(ref.words) else None
    return narrowed(within, Subject(categories=[category])) if category else None


async def _counted_among(ref: EntryRef, fitting: Filter, turn: Turn) -> list[int]:
    """ "The second taxi", or a list's "number 3, the taxi"."""
    listing, listed = _mind(turn).listing, _mind(turn).listed
    if listing and listed and (named := await _named(ref, replace(fitting, ids=listed), turn)):
        alike, rows = set(await _all(named, turn)), [int(listing.at(number) or 0) for number in ref.numbers]
        if min(ref.numbers) > 0 and alike.issuperset(rows):
            return rows
        if min(ref.numbers) > 0 and _mind(turn).browsing:
            return [_nth(number, [one for one in listed if one in alike]) for number in ref.numbers]
    session = replace(fitting, since_id=_mind(turn).first_saved, savers=[turn.context.user.id])
    for circle in (session, fitting) if _mind(turn).first_saved else (fitting,):
        if named := await _named(ref, circle, turn):
            depth = min(max(map(abs, ref.numbers)), _MOST_AT_ONCE)
            first = await find_ids(turn.connection, named, "first_saved" if circle is session else "oldest", depth)
            last = await find_ids(turn.connection, named, "last_saved" if circle is session else "newest", depth)
            return [_nth(abs(number), first if number > 0 else last) for number in ref.numbers]
    return []


def _everything(turn: Turn) -> Filter:
    return Filter(turn.book_id, SPOKEN_OF, not_roles=("share", "fee"), ids=_reach(turn))


def _of_this_session(turn: Turn) -> Filter:
    first = _mind(turn).first_saved
    own = replace(_everything(turn), since_id=first, savers=[turn.context.user.id])
    return own if first else replace(own, ids=[entry.id for entry in _mind(turn).entries])


async def _last_saved(count: int, turn: Turn) -> list[int]:
    """The user's own, oldest first."""
    own = replace(_everything(turn), savers=[turn.context.user.id] if turn.context.book.shared else None)
    return (await find_ids(turn.connection, own, "last_saved", min(count, _MOST_AT_ONCE)))[::-1]


async def _all(where: Filter, turn: Turn) -> list[int]:
    return await find_ids(turn.connection, where, limit=_MOST_AT_ONCE + 1)


def _ask_which(intent: Aimed, doubt: _DoubtError, turn: Turn) -> Ask:
    say, offered = turn.say, doubt.candidates[:_MOST_OFFERED]
    if not offered:
        raise NotFoundError("entry.not_found")
    turn.dialogue.listing = Listing(of="entries", items=[str(entry.id) for entry in offered])
    turn.dialogue.browsing = False
    turn.dialogue.attend_to(())
    rows = numbered([say.row(entry, turn.ledger.accounts, dated=True) for entry in offered])
    labels = numbered(
        [say("entry.choice", what=shortened(say.gist(entry), _LABEL), amount=entry.amount) for entry in offered]
    )
    hint = [say("entry.ask_which_more")] if doubt.candidates[_MOST_OFFERED:] else []
    choices = {label: EntryRef(id=entry.id) for label, entry in zip(labels, offered, strict=True)}
    return Ask(intent, "target", "\n".join([say(doubt.key), *rows, *hint]), choices, passing=True)
