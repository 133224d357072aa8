"""Random commands, edits and undos, against what must hold of any book."""

import asyncio
import contextlib
import shutil
import tempfile
from collections import Counter
from datetime import date
from decimal import Decimal

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule, run_state_machine_as_test
from sqlalchemy import select

from ai.intents.accounts import CloseAccount, OpenAccount, RenameAccount, SetBalance, SetDefaultAccount
from ai.intents.debts import RecordDebt, SplitBill
from ai.intents.entries import CorrectEntry, DeleteEntry, EntryRef, Exchange, RecordEntry, Undo
from bot.settings import Settings
from bot.turn.assistant import Assistant
from storage.books.entries import Selection, find_entries
from storage.books.ledger import read_accounts
from storage.books.terms import read_terms
from storage.database import Database
from storage.money import totals
from storage.schema.books import actions
from tests.chat import Chat

BOOK = 1


def maybe(*values):
    return st.sampled_from([None, *values])


amounts = st.integers(1, 99_999).map(lambda cents: Decimal(cents) / 100)
currencies = maybe(None, "USD", "KWD")
accounts = maybe("cash", "bank", "card", "Savings")
kinds = st.sampled_from(["expense", "income", "refund", "transfer"])
categories = maybe("food", "salary", "Pets")
people = st.sampled_from(["Omar", "سارة"])
targets = st.builds(EntryRef, id=maybe(1, 2, 3, 4, 5))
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
    st.builds(RecordEntry, kind=kinds, amount=amounts, category=categories, note=st.just("tea"), **sides),
    st.builds(
        CorrectEntry,
        target=targets,
        amount=st.none() | amounts,
        kind=st.none() | kinds,
        category=categories,
        date=maybe(date(2026, 3, 1)),
        person=st.none() | people,
        **sides,
    ),
    st.builds(DeleteEntry, target=targets),
    st.builds(RecordDebt, direction=directions, person=people, amount=amounts, currency=currencies),
    st.builds(SplitBill, amount=amounts, people=st.tuples(people), payer=st.none() | people),
    st.builds(Exchange, amount=amounts, currency=st.just("USD"), received=amounts),
    st.builds(SetBalance, account=accounts, balance=amounts, opening=st.booleans()),
    st.builds(RenameAccount, account=accounts, name=st.sampled_from(["Savings", "Home"])),
    st.builds(SetDefaultAccount, account=accounts),
    st.builds(CloseAccount, account=accounts),
)


class Books(RuleBasedStateMachine):
    def __init__(self, template):
        super().__init__()
        self.resources, self.runner = contextlib.AsyncExitStack(), asyncio.Runner()
        path = shutil.copy(template, self.resources.enter_context(tempfile.TemporaryDirectory()))
        self.database = self.runner.run(self.resources.enter_async_context(Database.open(f"sqlite:///{path}")))
        self.chat = Chat(Assistant(Settings(), self.database))
        self.before_each_action = []
        self.state, self.standing = ([], [], []), []

    def teardown(self):
        self.runner.run(self.resources.aclose())
        self.runner.close()

    async def _read(self):
        async with self.database.read() as connection:
            state = (
                await read_accounts(connection, BOOK),
                await find_entries(connection, Selection(BOOK)),
                await read_terms(connection, BOOK),
            )
            return state, (await connection.scalars(select(actions.c.id).where(~actions.c.undone))).all()

    def play(self, turn):
        before, standing = self.state, self.standing
        answer = self.runner.run(turn)
        assert "went wrong" not in answer
        self.state, self.standing = self.runner.run(self._read())
        if len(self.standing) > len(standing):
            self.before_each_action.append(before)
        elif self.standing == standing:
            assert self.state == before, "a change that belongs to no action"

    @rule(intent=intents)
    def command(self, intent):
        self.play(self.chat.do(intent))

    @rule(
        amount=amounts,
        edited=amounts,
        words=st.sampled_from(["spent {} on tea", "lent Omar {}", "taxi {} and lunch 5"]),
    )
    def say_and_edit(self, amount, edited, words):
        self.play(self.chat.say(f"spent {amount} on coffee"))
        self.play(self.chat.say(words.format(edited), edit=-1))

    @precondition(lambda self: self.before_each_action)
    @rule()
    def undo_restores_exactly(self):
        self.play(self.chat.do(Undo()))
        assert self.state == self.before_each_action.pop()

    @precondition(lambda self: self.standing)
    @rule(pick=st.integers(0, 20))
    def undo_an_older_action(self, pick):
        self.play(self.chat.do(Undo(action_id=self.standing[pick % len(self.standing)])))
        self.before_each_action.clear()

    @invariant()
    def postings_sum_to_zero(self):
        for entry in self.state[1]:
            assert entry.amount.minor > 0
            assert not any(totals(posting.amount for posting in entry.postings))

    @invariant()
    def balances_equal_their_postings(self):
        posted = Counter()
        for entry in self.state[1]:
            for posting in entry.postings:
                if posting.account_id:
                    posted[posting.account_id, posting.amount.currency] += posting.amount.minor
        assert posted == Counter({(account.id, account.currency): account.balance.minor for account in self.state[0]})


def test_the_books_always_add_up_and_undo_restores_exactly(migrated_file):
    run_state_machine_as_test(lambda: Books(migrated_file), settings=settings(max_examples=12, stateful_step_count=25))
