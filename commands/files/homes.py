"""Which account a statement is of, and the accounts that its import has to open."""

from ai.context import Context
from ai.parser.text.sentence import Sentence
from commands.books.lookup import account_type, distinct_name, preferred
from commands.turn import Errand
from locales.stemming import stems
from storage.books.ledger import Ledger
from storage.records import Account, AccountType
from storage.staging import Staging

_SHORT_WORD = 2  # letters: "my" in an account's name tells nothing


class Homes:
    """The book's open accounts, and those that the import stages."""

    def __init__(self, staging: Staging, errand: Errand) -> None:
        self._staging, self._errand = staging, errand
        self.opened: list[Account] = []

    def of(self, currency: str, kind: AccountType | None = None) -> list[Account]:
        known = (*self._errand.context.accounts, *self.opened)
        return [account for account in known if account.currency == currency and kind in (None, account.type)]

    async def open(self, kind: AccountType, currency: str, digits: str | None = None) -> Account:
        async with self._staging.write() as action:
            turn = self._errand.turn(action.connection, "")
            turn.ledger = Ledger(action, [*self._errand.accounts, *self.opened])
            name = distinct_name(None, kind, currency, turn)
            self.opened.append(await turn.ledger.open_account(name, kind, currency, digits))
        return self.opened[-1]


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
