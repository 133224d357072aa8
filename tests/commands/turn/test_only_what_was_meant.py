"""Random messages, edits, replies, buttons and lists.

No step changes a transaction that it did not name or refer to, and its Undo gives back the books exactly.
"""

import re
from collections import defaultdict

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import precondition, rule, run_state_machine_as_test
from sqlalchemy import func, select

from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, Undo
from storage.books.filters import Filter
from storage.books.ledger import read_accounts
from storage.books.queries import find_entries
from storage.schema.books import actions
from tests.storage.books.machine import BOOK, ChatMachine

THINGS = ["taxi", "lunch", "bread"]
SAVING = ["{thing} {amount}", "{thing} {amount}, tea {other}", "{thing} {amount}0 split with Ali", "lent Ali {amount}"]
POINTING = ["make it {amount}", "delete that", "it was yesterday"]
OTHERS = ["undo", "cancel", "delete the {thing}", "delete number 1", "I paid for the {thing}", "{amount}", "xq zzv"]

picks, numbers, things = st.integers(0, 99), st.integers(1, 14), st.sampled_from(THINGS)


class Talk(ChatMachine):
    def __init__(self, template):
        super().__init__(template)
        self.books, self.accounts, self.action = {}, [], None
        self.it, self.said = set(), 100
        self.reach = {}  # of each typed message, by its place in the chat
        self.undoable = []  # the answers with an Undo button, and what each of them changed

    async def _read(self):
        books = defaultdict(list)
        async with self.database.read() as connection:
            for entry in await find_entries(connection, Filter(BOOK)):
                books[entry.transaction_id].append(entry)
            action = await connection.scalar(select(func.max(actions.c.id)))
            return dict(books), await read_accounts(connection, BOOK), action

    def play(self, turn, may_change, *, undone=False):
        """Returns the transactions that differ after it."""
        books, accounts, action = self.books, self.accounts, self.action
        self.answer = self.runner.run(turn)
        self.books, self.accounts, self.action = self.runner.run(self._read())
        changed = {one for one in books.keys() | self.books.keys() if books.get(one) != self.books.get(one)}
        assert "went wrong" not in self.answer
        assert changed & books.keys() <= set(may_change), self.answer
        self.it = changed or self.it
        if undone and self.action != action:
            self.it = self.play(self.chat.do(Undo()), changed) | self.it
            assert (self.books, self.accounts) == (books, accounts)
        elif self.action != action:
            self.undoable.append((len(self.chat.answers) - 1, changed))
        return changed

    def words(self, template, thing):
        self.said += 2  # so that no two rows read alike
        return template.format(thing=thing, amount=self.said, other=self.said + 1)

    def type(self, text, may_change, **options):
        place, known = len(self.chat.sent), set(self.books)
        changed = self.play(self.chat.say(text, reply_to=options.pop("reply_to", None)), may_change, **options)
        self.reach[place] = changed or known
        return place

    def named(self, thing):
        return {one for one, entries in self.books.items() if any(thing in entry.note for entry in entries)}

    @rule(template=st.sampled_from(SAVING), thing=things, undone=st.booleans())
    def save(self, template, thing, undone):
        self.type(self.words(template, thing), (), undone=undone)

    @rule(thing=things)
    def save_by_a_question(self, thing):
        asking, answering = self.type(f"I paid for the {thing}", ()), self.type(self.words("{amount}", thing), ())
        self.reach[asking] = self.reach[answering]

    @rule(template=st.sampled_from(POINTING), undone=st.booleans())
    def speak_of_it(self, template, undone):
        self.type(self.words(template, ""), self.it, undone=undone)

    @rule(thing=st.sampled_from([*THINGS, "zorbo"]), every=st.booleans(), pick=picks, undone=st.booleans())
    def name(self, thing, every, pick, undone):
        target = EntryRef(words=thing, every=every)
        intent = DeleteEntry(target=target) if pick % 2 else CorrectEntry(target=target, change=1)
        changed = self.play(self.chat.do(intent, "as it says"), self.named(thing), undone=undone)
        if not changed and (buttons := self.chat.answers[-1].buttons) and buttons[0].label.startswith("1."):
            offered = buttons[pick % len(buttons)]
            self.play(self.chat.press(offered.label), [offered.intent.target.id])

    @rule(pages=st.integers(0, 1), between=st.booleans(), number=numbers, undone=st.booleans())
    def take_a_row(self, pages, between, number, undone):
        rows = ""
        for text in ("/last", *pages * ["more"]):
            self.play(self.chat.say(text), ())
            rows += self.answer + "\n"
        row = re.search(rf"^{number}\. .*?([\d,.]+) EGP", rows, re.MULTILINE)
        shown = {
            one
            for one, entries in self.books.items()
            if row and any(f"{e.amount.amount:,}".startswith(row[1]) for e in entries)
        }
        self.it |= set(self.books) if len(self.books) == 1 else set()
        if between:
            self.type(self.words("tea {amount}", ""), ())
        if row or self.books:
            self.play(
                self.chat.do(DeleteEntry(target=EntryRef(numbers=[number]))),
                shown if "1." in rows else self.books,
                undone=undone,
            )

    @precondition(lambda self: self.reach)
    @rule(pick=picks, template=st.sampled_from(SAVING + POINTING + OTHERS), thing=things, undone=st.booleans())
    def edit(self, pick, template, thing, undone):
        place = sorted(self.reach)[pick % len(self.reach)]
        self.reach[place] |= self.play(
            self.chat.say(self.words(template, thing), edit=place), self.reach[place], undone=undone
        )
        self.play(self.chat.say("/new"), ())  # it may have left a question open

    @precondition(lambda self: self.reach)
    @rule(pick=picks, template=st.sampled_from([*POINTING, "undo"]))
    def reply(self, pick, template):
        place = sorted(self.reach)[pick % len(self.reach)]
        self.type(self.words(template, ""), self.reach[place], reply_to=place)

    @precondition(lambda self: self.undoable)
    @rule(pick=picks)
    def press_an_old_undo(self, pick):
        under, changed = self.undoable.pop(pick % len(self.undoable))
        self.it |= self.play(self.chat.press("Undo", under=under), changed)

    @rule()
    def come_back_later(self):
        self.chat.wait(minutes=45)


def test_no_step_changes_what_it_did_not_refer_to_and_its_undo_is_exact(migrated_file):
    run_state_machine_as_test(lambda: Talk(migrated_file), settings=settings(max_examples=10, stateful_step_count=25))
