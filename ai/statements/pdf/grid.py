"""Which column a phrase stands in. Rules are not needed: the headers and the rows under them show it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ai.statements.amounts import direction, figure
from ai.statements.currencies import currencies_in
from ai.statements.dates import is_date
from ai.statements.headers import role
from ai.statements.pdf.text import Phrase, TextLine, is_arabic
from ai.statements.words import meaning

_FLUSH = 1.0  # points
_STACKED = 1.7  # heights of the letters, between the lines of a header
_LONGEST_HEADER = 5  # words


class Band:
    """Phrases that stand above one another."""

    def __init__(self, first: Phrase) -> None:
        self.phrases, self.left, self.right = [first], first.left, first.right

    @property
    def text(self) -> str:
        return " ".join(phrase.text for phrase in sorted(self.phrases, key=lambda phrase: phrase.words[0][0].y))

    @property
    def is_flush_right(self) -> bool:
        ragged_left = max(phrase.left for phrase in self.phrases) - self.left
        ragged_right = self.right - min(phrase.right for phrase in self.phrases)
        if abs(ragged_left - ragged_right) > _FLUSH:
            return ragged_left > ragged_right
        text = self.phrases[0].text
        return bool(figure(text) or direction(text) or is_arabic([text]))


def bands(phrases: Iterable[Phrase]) -> list[Band]:
    found: list[Band] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.left):
        if found and phrase.left < found[-1].right:
            found[-1].phrases.append(phrase)
            found[-1].right = max(found[-1].right, phrase.right)
        else:
            found.append(Band(phrase))
    return found


def is_entry(line: TextLine) -> bool:
    """With a date and an amount, though perhaps only a space sets either apart."""
    texts = [text for phrase in line.phrases for text in (phrase.text, *phrase.text.split())]
    return any(map(is_date, texts)) and any(figure(text) and not is_date(text) for text in texts)


def header_spans(lines: Sequence[TextLine]) -> Iterator[range]:
    """The lines of each header on a page. A header may be wrapped, or be in two languages."""
    at = 0
    while at < len(lines):
        end = at + 1
        if _may_head(lines[at]):
            while end < len(lines) and _may_head(lines[end]) and _stacks(lines[end - 1], lines[end]):
                end += 1
            roles = {role(band.text) for band in bands(phrase for line in lines[at:end] for phrase in line.phrases)}
            if "date" in roles and roles & {"amount", "debit", "credit"}:
                yield range(at, end)
        at = end


def _may_head(line: TextLine) -> bool:
    is_short = all(len(phrase.words) <= _LONGEST_HEADER for phrase in line.phrases)
    return is_short and not any(letter.isdigit() for phrase in line.phrases for letter in phrase.text)


def _stacks(upper: TextLine, lower: TextLine) -> bool:
    """A title straight above a header lies across its columns, and a row straight under it names none."""
    both = bands([*upper.phrases, *lower.phrases])
    is_near = lower.y - upper.y < _STACKED * lower.size
    is_named = any(meaning("column", text) or currencies_in(text) for text in lower.texts)
    return is_near and (is_named or len(lower.phrases) > 2) and len(both) >= max(len(upper.phrases), len(lower.phrases))


class Grid:
    def __init__(self, headers: list[Band], lines: Iterable[TextLine]) -> None:
        self.headers = headers
        filled = bands(piece for line in lines if is_entry(line) for piece in self._pieces(line))
        self._filled = [(band, self._column(band)) for band in filled if len(self._over(band)) < 2]

    def cells(self, line: TextLine) -> list[str]:
        cells: list[list[str]] = [[] for _ in self.headers]
        for piece in self._pieces(line):
            known = (column for band, column in self._filled if _overlap(band, piece) > 0)
            column = None if self._over(piece) else next(known, None)
            cells[self._column(Band(piece)) if column is None else column].append(piece.text)
        return [" ".join(texts[::-1] if is_arabic(texts) else texts) for texts in cells]

    def lies_across(self, line: TextLine) -> bool:
        return any(len(self._over(phrase)) > 1 for phrase in line.phrases)

    def _pieces(self, line: TextLine) -> Iterator[Phrase]:
        """A phrase under two headers is two cells that nearly touch."""
        for phrase in line.phrases:
            over = self._over(phrase)
            if len(over) < 2:
                yield phrase
                continue
            columns = over[:1]
            for word in phrase.words:
                columns.append((self._over(Phrase([word])) or columns)[-1])
            for _, words in groupby(zip(columns[1:], phrase.words, strict=True), key=lambda pair: pair[0]):
                yield Phrase([word for _, word in words])

    def _over(self, span: Band | Phrase) -> list[int]:
        return [column for column, header in enumerate(self.headers) if _overlap(header, span) > 0]

    def _column(self, band: Band) -> int:
        """Between two headers, what is flush right has left its own header behind on the left, and so in reverse."""
        if over := self._over(band):
            return max(over, key=lambda column: _overlap(self.headers[column], band))
        following = sum(header.right <= band.left for header in self.headers)
        return min(max(following - band.is_flush_right, 0), len(self.headers) - 1)


def _overlap(one: Band, other: Band | Phrase) -> float:
    return min(one.right, other.right) - max(one.left, other.left)
