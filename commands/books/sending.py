"""Sending an expense from one's own book to a group's. It is spending only there, and leaves an account only here."""

from collections.abc import Mapping
from dataclasses import replace

from ai.intents.entries import EntryRef, SendEntry
from commands.books.groups import join_sharing
from commands.books.repair import attend_to_changed
from commands.books.targets import resolve
from commands.turn import Turn
from commands.turn.registry import Outcome, command, private
from commands.turn.reply import Ask, RefusalError, Reply
from commands.turn.voice import shortened
from locales import LANGUAGES
from locales.catalog import template
from locales.stemming import stems
from storage.books.groups import member_names
from storage.books.ledger import Ledger
from storage.books.membership import Group, groups_of
from storage.records import Account, Entry, Transaction

_MOST_AT_ONCE = 20
_LONGEST_LABEL = 40


@private
@command
async def send_entry(intent: SendEntry, turn: Turn) -> Outcome:
    if not (groups := await _groups_by_label(turn)):
        raise RefusalError("send.no_group")
    if isinstance(ids := _just_saved(intent.target, turn) or await resolve(intent, turn), Ask):
        return ids
    if len(ids) > _MOST_AT_ONCE:
        raise RefusalError("entries.too_many", most=_MOST_AT_ONCE)
    wholes = {whole.id: whole for whole in [await _sendable(entry_id, turn) for entry_id in ids]}
    if (label := _group_meant(intent.name, groups)) is None:
        pinned = SendEntry(target=EntryRef(ids=tuple(ids)))
        return Ask(pinned, "name", turn.say("send.ask_group"), {label: label for label in groups})
    theirs = Ledger(await turn.action.sent_to(groups[label].book_id))
    await theirs.lock()
    await join_sharing(groups[label].book_id, turn, is_about_money=True)
    sent = [entry for whole in wholes.values() for entry in await _send(whole, theirs, turn)]
    turn.referred.update(wholes)
    await attend_to_changed(ids, turn)
    lines = [turn.say("send.done", group=label, entry=turn.say.entry(entry, turn.ledger.accounts)) for entry in sent]
    return Reply(text="\n".join([*lines, turn.say("send.counts_there")]))


async def _groups_by_label(turn: Turn) -> dict[str, Group]:
    """One with no title goes by its members. Namesakes are numbered."""
    labelled: dict[str, Group] = {}
    for number, group in enumerate(await groups_of(turn.connection, turn.context.user.id), 1):
        name = group.title or " · ".join((await member_names(turn.connection, group.book_id)).values())
        label = shortened(name, _LONGEST_LABEL)
        labelled[f"{label} {number}" if label in labelled else label] = group
    return labelled


def _group_meant(name: str | None, groups: Mapping[str, Group]) -> str | None:
    """The only group is "the family", whatever its title."""
    if name in groups:
        return name
    words = set(stems(name or ""))
    fitting = [label for label in groups if len(groups) == 1 or (words and words <= set(stems(label)))]
    return fitting[0] if len(fitting) == 1 else None


def _just_saved(ref: EntryRef, turn: Turn) -> list[int]:
    """After an entry in the same message, "it" is that one, even in an edit or a reply."""
    saved = [entry.id for entry in turn.saved]
    if ref == EntryRef():
        return saved[-1:]
    return saved if ref == EntryRef(every=True, count=ref.count) else []


async def _sendable(entry_id: int, turn: Turn) -> Transaction:
    whole = await turn.ledger.transaction(entry_id)
    if whole.main.kind == "sent":
        raise RefusalError("send.already")
    if (
        whole.main.kind != "expense"
        or whole.is_split
        or not turn.ledger.accounts[whole.main.source_id or 0].holds_money
    ):
        raise RefusalError("send.only_expenses")
    return whole


async def _send(whole: Transaction, theirs: Ledger, turn: Turn) -> list[Entry]:
    """Returns what was sent. A fee stays the user's own, as do their tags and all that their bank told."""
    spent = [entry for entry in whole.entries if entry.role != "fee"]
    pockets = await _members_pockets(whole.main.amount.currency, theirs, turn)
    await theirs.record(
        *(
            Entry("expense", one.amount, one.date, pockets.id, category=one.category, note=one.note, payee=one.payee)
            for one in spent
        )
    )
    await turn.ledger.rewrite(whole.id, *(replace(one, kind="sent") if one in spent else one for one in whole.entries))
    return spent


async def _members_pockets(currency: str, theirs: Ledger, turn: Turn) -> Account:
    """The money left none of the group's own accounts, so it comes from one apart, the last to be a default."""
    names = {language: template(language, "send.account").format(code=currency) for language in LANGUAGES}
    if known := next((one for one in theirs.open_accounts if one.name in names.values()), None):
        return known
    return await theirs.open_account(names[turn.say.language], "cash", currency, preference=-1)
