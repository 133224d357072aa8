"""Random commands, operations, edits, restores and undos, against what must hold of any book."""

import contextlib
from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from decimal import Decimal

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import invariant, precondition, rule, run_state_machine_as_test
from sqlalchemy import select

from ai.intents.accounts import CloseAccount, OpenAccount, RenameAccount, SetBalance, SetDefaultAccount
from ai.intents.debts import RecordDebt, SplitBill
from ai.intents.entries import (
    CorrectEntry,
    DeleteEntry,
    EntryRef,
    Exchange,
    RecordEntry,
    RemoveCategory,
    RenameCategory,
    Undo,
)
from storage.books.bulk import Change
from storage.books.errors import BooksError
from storage.books.filters import Filter
from storage.books.ledger import read_accounts
from storage.books.queries import find_entries
from storage.books.terms import read_terms
from storage.money import Money, totals
from storage.records import Transaction
from storage.schema.books import actions, assertions, entries
from storage.schema.books import changes as log
from tests.chat import Chat
from tests.commands.files.books import as_json, books_of
from tests.storage.books.ledger import ledger_of
from tests.storage.books.machine import BOOK, ChatMachine


def maybe(*values):
    return st.sampled_from([None, *values])


amounts = st.integers(1, 99_999).map(lambda cents: Decimal(cents) / 100)
currencies = maybe(None, "USD", "KWD")
accounts = maybe("cash", "bank", "card", "Savings")
kinds = st.sampled_from(["expense", "income", "refund", "transfer"])
categories = maybe("food", "salary", "Pets")
people = st.sampled_from(["Omar", "سارة"])
days = maybe(date(2026, 3, 1), date(2026, 3, 11))
picks = st.integers(0, 40)
directions = st.sampled_from(["lent", "borrowed", "repaid_by_them", "repaid_by_user", "they_owe", "user_owes"])
sides = {"currency": currencies, "account": accounts, "to_account": accounts}
intents = st.one_of(
    st.builds(
        OpenAccount,
        type=st.sampled_from(["cash", "bank", "card"]),
        balance=amounts,
        currency=currencies,
        name=maybe("Savings"),
    ),
    st.builds(
        RecordEntry,
        kind=kinds,
        amount=amounts,
        category=categories,
        note=st.just("tea #work"),
        date=days,
        fee=maybe(None, 2),
        payee=maybe("Zooba"),
        **sides,
    ),
    st.builds(RecordDebt, direction=directions, person=people, amount=amounts, currency=currencies),
    st.builds(SplitBill, amount=amounts, people=st.tuples(people), payer=st.none() | people, share=maybe(None, 1)),
    st.builds(Exchange, amount=amounts, currency=st.just("USD"), received=amounts),
    st.builds(SetBalance, account=accounts, balance=amounts, opening=st.booleans()),
    st.builds(RenameAccount, account=accounts, name=st.sampled_from(["Savings", "Home"])),
    st.builds(SetDefaultAccount, account=accounts),
    st.builds(CloseAccount, account=accounts),
)
refilings = st.builds(RenameCategory, category=st.just("Pets"), name=st.just("Cats")) | st.builds(
    RemoveCategory, category=maybe("Pets", "Cats")
)
repairs = st.builds(DeleteEntry) | st.builds(
    CorrectEntry,
    amount=st.none() | amounts,
    kind=st.none() | kinds,
    category=categories,
    date=days,
    person=maybe(None, "Omar"),
    **sides,
)
changes = st.builds(
    Change,
    date=days,
    category=categories,
    account_id=maybe(None, 1, 2),
    payee=maybe("Metro"),
    note=maybe("milk"),
    add_tags=st.lists(st.just("trip"), max_size=1),
    drop_tags=st.lists(st.just("work"), max_size=1),
)


class Books(ChatMachine):
    def __init__(self, template):
        super().__init__(template)
        self.before_each_action, self.exports = [], []
        self.state, self.standing = ([], [], [], []), []
        self.runner.run(self.chat.say("/accounts"))

    async def _read(self):
        async with self.database.read() as connection:
            columns = assertions.c["account_id", "amount", "date", "after_id", "entry_id"]
            stated = (await connection.execute(select(*columns).filter_by(book_id=BOOK, live=True))).all()
            state = (
                await read_accounts(connection, BOOK),
                await find_entries(connection, Filter(BOOK), "first_saved"),
                await read_terms(connection, BOOK),
                [row[:-1] for row in stated],
            )
            self.corrections = {row.entry_id for row in stated}
            its_own = select(actions.c.id).where(actions.c.book_id == BOOK, ~actions.c.undone)
            return state, (await connection.scalars(its_own.order_by(actions.c.id))).all()

    def transactions(self):
        found = defaultdict(list)
        for entry in sorted(self.state[1], key=lambda entry: entry.part_of is not None):
            found[entry.transaction_id].append(entry)
        return {key: Transaction(tuple(entries)) for key, entries in found.items()}

    def entry(self, pick):
        return self.state[1][pick % len(self.state[1])]

    def play(self, step, names=lambda whole: False):
        """Only the transactions that it `names` may change, and the corrections that stated balances derive."""
        before, standing, transactions = self.state, self.standing, self.transactions()
        assert "went wrong" not in (self.runner.run(step) or "")
        self.state, self.standing = self.runner.run(self._read())
        after = self.transactions()
        for key, whole in transactions.items():
            assert after.get(key) == whole or names(whole) or whole.main.kind == "adjustment"
        if set(self.standing) - set(standing):
            self.before_each_action.append(before)
        elif self.standing == standing:
            assert self.state == before, "a change that belongs to no action"

    async def operate(self, operation):
        with contextlib.suppress(BooksError):
            async with ledger_of(self.chat) as ledger:
                await operation(ledger)

    @rule(intents=st.lists(intents, min_size=1, max_size=3))
    def command(self, intents):
        for intent in intents:
            replaces_opening = isinstance(intent, SetBalance) and intent.opening
            self.play(self.chat.do(intent), lambda whole, ok=replaces_opening: ok and whole.main.kind == "opening")

    @rule(balance=amounts)
    def state_a_balance(self, balance):
        self.play(self.chat.do(SetBalance(account="cash", balance=balance)))

    @rule(intent=refilings)
    def refile(self, intent):
        self.play(self.chat.do(intent), lambda whole: any(one.category in ("Pets", "Cats") for one in whole.entries))

    @precondition(lambda self: self.state[1])
    @rule(intent=repairs, pick=picks)
    def repair(self, intent, pick):
        named = self.entry(pick)
        intent = intent.model_copy(update={"target": EntryRef(id=named.id)})
        self.play(self.chat.do(intent), lambda whole: named in whole.entries)

    @precondition(lambda self: self.state[1])
    @rule(change=st.none() | changes, chosen=st.lists(picks, max_size=4))
    def change_or_delete_many(self, change, chosen):
        named = {self.entry(pick).id for pick in chosen}
        step = self.operate(lambda ledger: ledger.change(named, change) if change else ledger.delete(named))
        self.play(step, lambda whole: any(entry.id in named for entry in whole.entries))

    @precondition(lambda self: self.state[1])
    @rule(pick=picks)
    def make_a_basket(self, pick):
        main = self.transactions()[self.entry(pick).transaction_id].main
        if main.kind == "expense":
            item = replace(main, id=0, amount=Money(1, main.amount.currency), category="Pets", bill=None)
            step = self.operate(lambda ledger: ledger.rewrite(main.id, replace(main, bill=None), item))
            self.play(step, lambda whole: whole.id == main.id)

    @rule(
        amount=amounts,
        edited=amounts,
        words=st.sampled_from(["spent {} on tea", "lent Omar {}", "taxi {} and lunch 5"]),
    )
    def say_and_edit(self, amount, edited, words):
        older = self.transactions()
        self.play(self.chat.say(f"spent {amount} on coffee"))
        self.play(self.chat.say(words.format(edited), edit=-1), lambda whole: whole.id not in older)

    @rule()
    def export_restores_exactly_elsewhere(self):
        async def restored():
            self.exports.append(as_json(**await self.chat.export() | {"messages": []}))
            other = Chat(self.chat.assistant, at=self.chat.now)
            await other.upload("daftar.json", self.exports[-1])
            assert await books_of(other) == await books_of(self.chat)

        self.runner.run(restored())

    @precondition(lambda self: self.exports)
    @rule(pick=picks)
    def restore_an_older_export(self, pick):
        self.play(self.chat.upload("daftar.json", self.exports[pick % len(self.exports)]))

    @precondition(lambda self: self.before_each_action)
    @rule()
    def undo_restores_exactly(self):
        expected = self.before_each_action.pop()
        earlier = len(self.before_each_action)
        self.play(self.chat.do(Undo()), lambda whole: True)
        del self.before_each_action[earlier:]
        assert self.state == expected

    @precondition(lambda self: self.standing)
    @rule(pick=picks, for_an_edit=st.booleans())
    def take_back_an_older_action(self, pick, for_an_edit):
        action_id = self.standing[pick % len(self.standing)]
        its_own = self.runner.run(self._touched_by(action_id))
        step = (
            self.operate(lambda ledger: ledger.take_back(action_id))
            if for_an_edit
            else self.chat.do(Undo(action_id=action_id))
        )
        self.play(
            step,
            lambda whole: any(entry.id in its_own or entry.category in ("Pets", "Cats") for entry in whole.entries),
        )
        if not for_an_edit:
            self.before_each_action.clear()

    async def _touched_by(self, action_id):
        async with self.database.read() as connection:
            made = await connection.scalars(select(entries.c.id).filter_by(action_id=action_id))
            changed = await connection.execute(select(log).filter_by(action_id=action_id, table_name=entries.name))
        return {*made, *(row_id for row in changed for row_id in (row.row_id, *(row.other_ids or ())))}

    @invariant()
    def transactions_are_whole_and_sum_to_zero(self):
        for key, whole in self.transactions().items():
            assert whole.id == key
            assert all(entry.amount.minor > 0 for entry in whole.entries)
            assert not any(totals(posting.amount for posting in whole.postings))
            assert len({(one.date, one.payee, one.tags, one.amount.currency) for one in whole.entries}) == 1

    @invariant()
    def balances_equal_their_postings(self):
        posted = Counter()
        for entry in self.state[1]:
            for posting in entry.postings:
                if posting.account_id:
                    posted[posting.account_id, posting.amount.currency] += posting.amount.minor
        assert posted == Counter({(account.id, account.currency): account.balance.minor for account in self.state[0]})

    @invariant()
    def the_last_stated_balance_holds(self):
        last = {account_id: (minor, at) for account_id, minor, *at in sorted(self.state[3], key=lambda row: row[2:])}
        for account_id, (minor, at) in last.items():
            covered = (
                one
                for one in self.state[1]
                if one.kind == "opening" or one.id in self.corrections or [one.date, one.transaction_id] <= at
            )
            assert sum(p.amount.minor for one in covered for p in one.postings if p.account_id == account_id) == minor


def test_the_books_always_add_up_and_undo_restores_exactly(migrated_file):
    run_state_machine_as_test(lambda: Books(migrated_file), settings=settings(max_examples=6, stateful_step_count=25))
