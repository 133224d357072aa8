"""Entries that are meant by what is said of them: a thing, a shop, an amount, a day, an account."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ai.intents.entries import EntryRef
from ai.wording import category_of, is_called, may_translate, names_a_category, names_a_thing, says_no_more, wording
from commands.books.lookup import find_category
from commands.books.subjects import about_person, accounts_meant, category_called, in_notes, narrowed
from commands.books.targets.ground import MOST_AT_ONCE, DoubtError, all_ids, everything, mind, nth
from commands.turn import Turn
from commands.turn.reply import RefusalError
from storage.books.filters import SPOKEN_OF, Filter, Subject
from storage.books.queries import find_entries, find_ids
from storage.money import LARGEST, Money, decimals
from storage.records import Entry, PartRole

_MOST_COMPARED = 50


def is_described(ref: EntryRef) -> bool:
    return any((ref.words, ref.category, ref.amount, ref.period, ref.account, ref.person, ref.kind))


def particulars(ref: EntryRef, turn: Turn) -> Filter:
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
    hidden: list[PartRole] = ["settlement"] if ref.person or ref.kind == "loan" else ["share", "settlement"]
    hidden += [] if ref.words or ref.amount else ["fee"]
    return replace(everything(turn), kinds=kinds, not_roles=hidden, period=ref.period, about=about, amounts=amounts)


async def described(ref: EntryRef, fitting: Filter, turn: Turn) -> list[int]:
    if ref.numbers:
        return await _counted_among(ref, fitting, turn)
    if ref.every:
        return await _all_that_fit(ref, fitting, turn)
    if ref.other:
        fitting = replace(fitting, not_ids=[entry.id for entry in mind(turn).focus[-1:]])
    return await _one_that_fits(ref, fitting, turn)


async def with_its_words(ref: EntryRef, within: Filter, turn: Turn) -> Filter | None:
    """Those there that its words surely fit, if any: by a category's own name, their notes, or a debt's name."""
    text = ref.words or ref.category
    if text is None:
        named = within
    elif category := category_called(text, turn):
        named = narrowed(within, Subject(categories=[category]))
    elif subject := await in_notes(text, within, turn):
        named = narrowed(within, subject)
    elif debts := [debt.id for debt in turn.ledger.debts if is_called(text, debt.name)]:
        named = narrowed(within, Subject(accounts=debts))
    else:
        return None
    return named if await find_ids(turn.connection, named, limit=1) else None


def _circles(fitting: Filter, turn: Turn) -> Iterator[tuple[Filter, bool]]:
    """Where to look, nearest first, and whether those there were spoken of."""
    if fitting.ids is None:
        for ids in ([entry.id for entry in turn.context.about], _in_mind(turn)):
            if ids:
                yield replace(fitting, ids=ids), True
        if mind(turn).first_saved:
            yield replace(fitting, since_id=mind(turn).first_saved, savers=[turn.context.user.id]), True
        if mind(turn).listed:
            yield replace(fitting, ids=mind(turn).listed), False
    yield fitting, False


def _in_mind(turn: Turn) -> list[int]:
    """The one last spoken of comes last."""
    dialogue = mind(turn)
    return [entry.id for entry in (*dialogue.entries, *(() if dialogue.dormant else dialogue.focus))]


async def _one_that_fits(ref: EntryRef, fitting: Filter, turn: Turn) -> list[int]:
    for circle, were_spoken_of in _circles(fitting, turn):
        if named := await with_its_words(ref, circle, turn):
            found = await find_entries(turn.connection, named, "newest", _MOST_COMPARED)
            if len(found) > 1 and not (were_spoken_of or ref.latest):
                raise DoubtError(found)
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
    if whole := _of_its_category(ref, fitting, turn):
        return await _one_that_fits(ref.model_copy(update={"words": None, "category": None}), whole, turn)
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
            or (were_spoken_of and may_translate(text, entry.note))
        ]
        if len(likely) == 1:
            return [likely[0].id]
        if found:
            raise DoubtError(likely or found, "entry.ask_nearest")
    return []


async def _all_that_fit(ref: EntryRef, fitting: Filter, turn: Turn) -> list[int]:
    """ "Both" are the two nearest to the talk, however many more the book has."""
    ids: list[int] = []
    for circle in [circle for circle, _ in _circles(fitting, turn)] if ref.count or turn.context.about else [fitting]:
        named = await with_its_words(ref, circle, turn) or _of_its_category(ref, circle, turn)
        if (ids := await all_ids(named, turn) if named else []) and ref.count in (None, len(ids)):
            return ids
    if ids:
        raise RefusalError("entries.other_count", count=len(ids))
    return []


def _of_its_category(ref: EntryRef, within: Filter, turn: Turn) -> Filter | None:
    """Where its words are only another name for a category, such as "eating out"."""
    text = ref.words or ""
    category = category_of(text, turn.context.terms) if names_a_category(text) and not names_a_thing(text) else None
    return narrowed(within, Subject(categories=[category])) if category else None


async def _counted_among(ref: EntryRef, fitting: Filter, turn: Turn) -> list[int]:
    """ "The second taxi", or a list's "number 3, the taxi"."""
    listing, listed = mind(turn).listing, mind(turn).listed
    if listing and listed and (named := await with_its_words(ref, replace(fitting, ids=listed), turn)):
        alike, rows = set(await all_ids(named, turn)), [int(listing.at(number) or 0) for number in ref.numbers]
        if min(ref.numbers) > 0 and alike.issuperset(rows):
            return rows
        if min(ref.numbers) > 0 and not listing.outdated:
            return [nth(number, [one for one in listed if one in alike]) for number in ref.numbers]
    session = replace(fitting, since_id=mind(turn).first_saved, savers=[turn.context.user.id])
    for circle in (session, fitting) if mind(turn).first_saved else (fitting,):
        if named := await with_its_words(ref, circle, turn):
            depth = min(max(map(abs, ref.numbers)), MOST_AT_ONCE)
            first = await find_ids(turn.connection, named, "first_saved" if circle is session else "oldest", depth)
            last = await find_ids(turn.connection, named, "last_saved" if circle is session else "newest", depth)
            return [nth(abs(number), first if number > 0 else last) for number in ref.numbers]
    return []
