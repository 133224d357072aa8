"""Which of the book's accounts each of a file's is. Those that it lacks are staged."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from locales.folding import fold
from storage.books.ledger import account_row
from storage.money import Money, karat_of
from storage.records import Account, AccountKind
from storage.restore.format import FEW, ExportFile, InvalidExportError
from storage.schema.books import accounts
from storage.staging import Staging

_folded = lru_cache(maxsize=2 * FEW)(fold)


class Accounts:
    def __init__(self, known: Sequence[Account], former: Sequence[tuple[str, int]], staging: Staging) -> None:
        self._known, self._former, self._staging = list(known), former, staging
        self._by_name: dict[tuple[str | None, str, str | None], Account] = {}
        self.opened: list[Account] = []
        self.ids: dict[int, int] = {}  # from the file's to the book's
        self.stated: dict[Account, Money] = {}  # the file's balance for each

    async def take_listed(self, file: ExportFile, *, is_own: bool) -> None:
        """In the user's own export, an account is known by its id, even if it has been renamed since."""
        for listed in _listed(file):
            free = [one for one in self._known if one.currency == listed.currency and one not in self.stated]
            same = [one for one in free if is_own and one.id == listed.id]
            same += [one for one in self._named(listed.name, free) if (one.type == "debt") == (listed.type == "debt")]
            same += free if listed.type == "gold" else []
            account = same[0] if same else await self._open(listed)
            self.ids[listed.id], self.stated[account] = account.id, listed.balance
            for kind in (listed.type, None):
                self._by_name.setdefault((listed.name, listed.currency, kind), account)

    async def find(self, name: str | None, currency: str, kind: AccountKind | None) -> Account:
        """With no name, the currency's first account."""
        kind = "gold" if karat_of(currency) else None if kind == "gold" else kind
        key = name, currency, kind
        if key not in self._by_name:
            fitting = [one for one in self._known if one.currency == currency]
            fitting = [one for one in fitting if kind is None or (one.type == "debt") == (kind == "debt")]
            found = (
                self._named(name, fitting)
                if name and kind != "gold"
                else [one for one in fitting if one.type != "debt"]
            )
            new = Account(0, name or currency, kind or "cash", Money(0, currency))
            self._by_name[key] = found[0] if found else await self._open(new)
        return self._by_name[key]

    def _named(self, name: str, known: Sequence[Account]) -> list[Account]:
        """Those that have that name, or else once had it."""
        folded = _folded(name)
        once = [account_id for old, account_id in self._former if _folded(old) == folded]
        return [one for one in known if _folded(one.name) == folded] or [one for one in known if one.id in once]

    async def _open(self, listed: Account) -> Account:
        if len(self.opened) >= FEW:
            raise InvalidExportError("too_many", "accounts", str(FEW))
        async with self._staging.write() as action:
            account_id = await action.insert(accounts, **account_row(listed), balance=0)
        self.opened.append(replace(listed, id=account_id, balance=Money(0, listed.currency)))
        self._known.append(self.opened[-1])
        return self.opened[-1]


def _listed(file: ExportFile) -> list[Account]:
    own = [
        Account(
            one.id or 0,
            one.name,
            one.type,
            one.money,
            one.digits,
            one.preference,
            closed,
            one.limit,
            one.statement_day,
            one.due_day,
            one.lender,
        )
        for closed, group in ((False, file.accounts), (True, file.closed_accounts))
        for one in group
    ]
    debts = [Account(one.id or 0, one.person, "debt", one.money) for one in file.debts]
    return (
        own + debts + [Account(one.id or 0, one.name or one.money.currency, "gold", one.money) for one in file.holdings]
    )
