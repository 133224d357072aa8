"""Which of the book's accounts each of a file's is. Those that it lacks are staged."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from locales.folding import fold
from storage.money import Money
from storage.records import Account, AccountKind
from storage.restore.format import FEW, ExportFile, InvalidExportError
from storage.schema.books import accounts
from storage.staging import Staging

_folded = lru_cache(maxsize=2 * FEW)(fold)


class Accounts:
    def __init__(self, known: Sequence[Account], staging: Staging) -> None:
        self._known, self._staging = list(known), staging
        self._by_name: dict[tuple[str | None, str, str | None], Account] = {}
        self.opened: list[Account] = []
        self.ids: dict[int, int] = {}  # from the file's to the book's
        self.stated: dict[Account, Money] = {}  # the file's balance for each

    async def take_listed(self, file: ExportFile, *, is_own: bool) -> None:
        """In the user's own export, an account is known by its id, even if it has been renamed since."""
        for listed in _listed(file):
            free = [one for one in self._known if one.currency == listed.currency and one not in self.stated]
            same = [one for one in free if is_own and one.id == listed.id]
            same += [one for one in _named(listed.name, free) if (one.type == "debt") == (listed.type == "debt")]
            account = same[0] if same else await self._open(listed)
            self.ids[listed.id], self.stated[account] = account.id, listed.balance
            for kind in (listed.type, None):
                self._by_name.setdefault((listed.name, listed.currency, kind), account)

    async def find(self, name: str | None, currency: str, kind: AccountKind | None) -> Account:
        """With no name, the currency's first account."""
        key = name, currency, kind
        if key not in self._by_name:
            fitting = [one for one in self._known if one.currency == currency]
            fitting = [one for one in fitting if kind is None or (one.type == "debt") == (kind == "debt")]
            found = _named(name, fitting) if name else [one for one in fitting if one.type != "debt"]
            new = Account(0, name or currency, kind or "cash", Money(0, currency))
            self._by_name[key] = found[0] if found else await self._open(new)
        return self._by_name[key]

    async def _open(self, listed: Account) -> Account:
        if len(self.opened) >= FEW:
            raise InvalidExportError("too_many", "accounts", str(FEW))
        columns = {
            name: getattr(listed, name) for name in ("name", "type", "currency", "digits", "preference", "closed")
        }
        async with self._staging.write() as action:
            account_id = await action.insert(accounts, **columns, balance=0)
        self.opened.append(replace(listed, id=account_id, balance=Money(0, listed.currency)))
        self._known.append(self.opened[-1])
        return self.opened[-1]


def _listed(file: ExportFile) -> list[Account]:
    own = [
        Account(one.id or 0, one.name, one.type, one.money, one.digits, one.preference, closed)
        for closed, group in ((False, file.accounts), (True, file.closed_accounts))
        for one in group
    ]
    return own + [Account(one.id or 0, one.person, "debt", one.money) for one in file.debts]


def _named(name: str, known: Iterable[Account]) -> list[Account]:
    folded = _folded(name)
    return [account for account in known if _folded(account.name) == folded]
