"""Which account a statement is of, and the accounts that its import has to open."""

import re
from collections.abc import Sequence

from ai.context import Context
from ai.parser.text.sentence import Sentence
from ai.statements import Ambiguous, Choices, Option, Statement
from commands.books.lookup import LONGEST_NAME, account_type, distinct_name, ending_in, named, preferred
from commands.turn import Errand
from commands.turn.reply import RefusalError
from locales.stemming import stems
from storage.books.ledger import Ledger
from storage.records import Account, AccountType
from storage.staging import Staging

_SHORT_WORD = 2  # letters: "my" in an account's name tells nothing
_MOST_OPENED = 30
_NEW = "new"


class Homes:
    """The book's open accounts, and those that the import stages."""

    def __init__(self, staging: Staging, errand: Errand) -> None:
        self._staging, self._errand = staging, errand
        self.opened: list[Account] = []

    def of(self, currency: str, kind: AccountType | None = None) -> list[Account]:
        known = (account for account in (*self._errand.context.accounts, *self.opened) if not account.lender)
        return [account for account in known if account.currency == currency and kind in (None, account.type)]

    async def for_statement(self, statement: Statement, currency: str, caption: str, choices: Choices) -> Account:
        """Raises Ambiguous if several fit."""
        wanted = named_account(caption, self._errand.context)
        if wanted and wanted.currency == currency:
            return wanted
        digits, kind = statement.last_digits, (None if wanted else named_type(caption)) or statement.account_type
        if numbered := preferred(ending_in(digits, self.of(currency))):
            return numbered
        fitting = self.of(currency, kind or "bank") or ([] if kind else self.of(currency, "card"))
        # Other digits may be those of the account's debit card.
        is_sure = len(fitting) == 1 and not (digits and fitting[0].digits) and fitting[0].type == (kind or "bank")
        chosen = fitting[0] if is_sure else self._choose(fitting, currency, choices) if fitting else None
        return chosen or await self.open(kind or "bank", currency, digits=digits)

    async def called(self, name: str, currency: str, kind: AccountType | None) -> Account:
        """For a table that names each row's account, by a name or a number."""
        digits = number[-4:] if len(number := re.sub(r"\D", "", name)) >= 4 else None
        kind, accounts = kind or named_type(name), self.of(currency)
        is_only_a_type = kind is not None and all(map(named_type, name.split()))
        found = ending_in(digits, accounts) or named(name, accounts)
        own_name = name[:LONGEST_NAME] if any(map(str.isalpha, name)) else None
        chosen = preferred(found or (self.of(currency, kind) if is_only_a_type else ()))
        return chosen or await self.open(kind or "bank", currency, name=own_name, digits=digits)

    async def open(
        self, kind: AccountType, currency: str, *, name: str | None = None, digits: str | None = None
    ) -> Account:
        if len(self.opened) == _MOST_OPENED:
            raise RefusalError("file.too_many_accounts", most=_MOST_OPENED)
        async with self._staging.write() as action:
            turn = self._errand.turn(action.connection, "")
            turn.ledger = Ledger(action, [*self._errand.accounts, *self.opened])
            name = distinct_name(name, kind, currency, turn)
            self.opened.append(await turn.ledger.open_account(name, kind, currency, digits))
        return self.opened[-1]

    def _choose(self, accounts: Sequence[Account], currency: str, choices: Choices) -> Account | None:
        """None for a new one."""
        say, by_id = self._errand.say, {str(account.id): account for account in accounts}
        if (answer := choices.get(f"account{currency}", "")) in (*by_id, _NEW):
            return by_id.get(answer)
        options = [Option(number, say.name(account)) for number, account in by_id.items()]
        raise Ambiguous("account", [*options, Option(_NEW, say("import.option.new_account"))], about=currency)


def named_account(caption: str, context: Context) -> Account | None:
    """The one whose name the caption holds most of, else one of the type that it names."""
    words = set(stems(caption))

    def fit(account: Account) -> tuple[int, bool]:
        name = set(stems(account.name))
        own = [word for word in account.name.split() if len(word) > _SHORT_WORD and not named_type(word)]
        return len(words.intersection(stems(" ".join(own)))), bool(name) and name <= words

    best = max(map(fit, context.accounts), default=(0, False))
    found = [account for account in context.accounts if any(best) and fit(account) == best]
    found = found or [account for account in context.accounts if account.type == named_type(caption)]
    return preferred(account for account in found if account.currency == context.book.currency) or preferred(found)


def named_type(text: str) -> AccountType | None:
    kinds = [kind for span in Sentence(text).find("type") if (kind := account_type(span.value))]
    return kinds[-1] if kinds else None
