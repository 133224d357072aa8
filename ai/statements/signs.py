"""Which way each row's money went."""

from dataclasses import dataclass
from decimal import Decimal

from ai.statements.amounts import Figure
from ai.statements.balances import Step, signs_shown
from ai.statements.columns import Columns
from ai.statements.drafts import Draft, Drafts
from ai.statements.moves import leaning, stated_way
from ai.statements.outcomes import Choices, Option, choose
from ai.statements.words import mentions

SPENDING, INCOME = "spending", "income"
_REPAID = {"thanks", "received"}
_SAMPLE = 50  # rows whose words are weighed
_CODE = 1  # letter


@dataclass(frozen=True, slots=True)
class Signs:
    drafts: Drafts
    columns: Columns
    mark: str
    opening: Figure | None  # the balance that the title starts from
    is_card: bool
    choices: Choices

    def amounts(self) -> list[Decimal]:
        if any(self.columns.amounts.values()) or not self.drafts.found:
            return self._from_sides()
        figures = [figure for draft in self.drafts.found for figure in draft.amounts.values()]
        written = [figure.sign for figure in figures]
        if all(written) and 1 in written and not any(draft.way for draft in self.drafts.found):
            signs = written
        elif any(figure.labelled for figure in figures) or -1 not in written:
            signs = self._without_minus(written)
        else:
            signs = self._with_minus([sign or 1 for sign in written])
        return [figure.size(self.mark) * sign for figure, sign in zip(figures, signs, strict=True)]

    def _from_sides(self) -> list[Decimal]:
        """Some banks write a whole column with a minus; in others' files, a minus marks a reversal."""
        drafts, sides = self.drafts.found, self.columns.amounts
        with_minus = [at for at in sides if sum(one.amounts[at].sign or 1 for one in drafts if at in one.amounts) < 0]
        # Where the debits have their minus, the credits mean their signs too.
        turned = min(with_minus, key=sides.__getitem__, default=None)
        factors = {column: -side if column == turned else side for column, side in sides.items()}
        return [
            sum((figure.value(self.mark) * factors[column] for column, figure in draft.amounts.items()), Decimal(0))
            for draft in drafts
        ]

    def _with_minus(self, signs: list[int]) -> list[int]:
        """A minus is money out, unless a column of DR and CR or the rows' words show otherwise."""
        pairs = [(draft.way, sign) for draft, sign in zip(self.drafts.found, signs, strict=True)]
        agreement = {way * sign for way, sign in pairs if way}
        if agreement == {-1} and {way for way, _ in pairs} >= {1, -1}:
            return [-sign for sign in signs]
        # Where debits are mostly plain, a minus is a reversal or a repayment.
        if sum(sign for way, sign in pairs if way < 0) > 0:
            return [
                sign * draft.way or int(sign < 0) or leaning(self._words(draft)) or self._ask(draft)
                for draft, sign in zip(self.drafts.found, signs, strict=True)
            ]
        plain = 1 if agreement or sum(signs) < 0 else self._way_of_plain(signs)
        return [sign * plain for sign in signs]

    def _way_of_plain(self, signs: list[int]) -> int:
        """Cards often write their charges plain, and repayments and refunds with a minus."""
        signed = list(zip(self.drafts.found, signs, strict=True))
        plain, minus = ([draft for draft, sign in signed if sign == side][:_SAMPLE] for side in (1, -1))
        plain_lean, minus_lean = (sum(leaning(self._words(draft)) for draft in side) for side in (plain, minus))
        is_thanked = any(_REPAID.intersection(mentions("repayment", draft.description)) for draft in minus)
        if plain_lean <= 0 < minus_lean and (is_thanked or self.is_card):
            return -1
        is_doubtful = self.is_card or (plain_lean <= 0 <= minus_lean and plain_lean != minus_lean)
        return self._ask(plain[0]) if is_doubtful and sum(signs) > 0 else 1

    def _without_minus(self, written: list[int]) -> list[int]:
        drafts = self.drafts.found
        signs = [sign or draft.way for draft, sign in zip(drafts, written, strict=True)]
        # Where only one way is ever marked, the rows with no mark, or all with one other letter, went the other.
        marked = set(signs) - {0}
        unmarked = [draft for draft, sign in zip(drafts, signs, strict=True) if not sign]
        other_marks = {str(draft.line.at(self.columns.direction)) for draft in unmarked}
        if not unmarked or (len(marked) == len(other_marks) == 1 and len(min(other_marks)) <= _CODE):
            return [sign or -min(marked) for sign in signs]
        shown = self._shown_by_balance()
        # The first row has no balance before it, so its shop may speak for it.
        by_words = leaning if len(shown) == len(drafts) - 1 > 0 else stated_way
        return [
            sign or shown.get(draft.line.number) or by_words(self._words(draft)) or self._ask(draft)
            for draft, sign in zip(drafts, signs, strict=True)
        ]

    def _shown_by_balance(self) -> dict[int, int]:
        if self.is_card:  # its balance may be what is owed, which rises with spending
            return {}
        start = [Step(0, Decimal(-1), self.opening.value(self.mark))] if self.opening else []
        return signs_shown([*start, *self.drafts.unsigned_steps(self.mark), *start])

    def _words(self, draft: Draft) -> str:
        labels = (draft.line.at(column) for column in (self.columns.type, self.columns.category))
        return ", ".join(str(words) for words in (*labels, draft.description) if words)

    def _ask(self, example: Draft) -> int:
        answer = choose("unsigned", [Option(SPENDING), Option(INCOME)], self.choices, example.line.text[:80])
        return -1 if answer == SPENDING else 1
