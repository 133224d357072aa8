"""Pages of lines into one table: each amount makes a row, with the lines that wrap around it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ai.statements.amounts import figure
from ai.statements.cells import Line
from ai.statements.dates import is_date
from ai.statements.headers import Table, role
from ai.statements.outcomes import StatementError
from ai.statements.pdf.grid import Band, Grid, bands, header_spans, is_entry
from ai.statements.pdf.text import TextLine, is_arabic
from ai.statements.words import mentions

# Distances between baselines, in heights of the letters.
_WRAPPED = 1.5
_APART = 2.4  # no cell's lines are further apart
_OUTSIDE = 4.0  # nor any table's rows
_ALIKE = 0.1
_MONEY = ("amount", "debit", "credit", "balance")


@dataclass(slots=True)
class _Section:
    """What stands under one header, page by page."""

    headers: list[Band]
    pages: dict[int, list[TextLine]] = field(default_factory=dict)

    @property
    def lines(self) -> list[TextLine]:
        return [line for lines in self.pages.values() for line in lines]


class _Placed(NamedTuple):
    page: int
    line: TextLine
    cells: list[str]
    is_dated: bool
    has_money: bool


def as_table(pages: Sequence[list[TextLine]]) -> Table:
    sections, outside = _sections(pages)
    if not sections:
        raise StatementError("no_table")
    main = max(sections, key=lambda section: sum(map(is_entry, section.lines)))
    rows: list[list[_Placed]] = []
    strays: list[tuple[int, TextLine]] = []
    for section in sections:
        if _roles(section) == _roles(main):
            outside += _gather(section, rows)
        else:
            other = [(page, line) for page, lines in section.pages.items() for line in lines]
            outside += other
            strays += [(page, line) for page, line in other if is_entry(line)]
    if not rows:
        raise StatementError("no_table")
    names = [header.text if any(_roles(main)) else "" for header in main.headers]
    order = -1 if is_arabic(names) else 1
    start = rows[0][0].page, rows[0][0].line.y
    outside.sort(key=lambda found: (found[0], found[1].y))
    return Table(
        title=[Line(0, [*line.texts[::order]]) for page, line in outside if (page, line.y) < start],
        headers=names[::order],
        body=[Line(number, [*_cells(row)[::order]]) for number, row in enumerate(rows, 1)],
        footer=[Line(0, [*line.texts[::order]]) for page, line in outside if (page, line.y) > start],
        pages=dict(enumerate([*(row[0].page for row in rows), *(page for page, _ in strays)], 1)),
        strays=[Line(number, [*line.texts[::order]]) for number, (_, line) in enumerate(strays, len(rows) + 1)],
    )


def _roles(section: _Section) -> list[str | None]:
    names = [header.text for header in section.headers]
    return [None if any(map(str.isdigit, "".join(names))) else role(name) for name in names]


def _cells(row: list[_Placed]) -> list[str]:
    """A line that the end of a page cuts through is drawn on both pages."""
    columns = zip(*(placed.cells for placed in row), strict=True)
    return ["\n".join(dict.fromkeys(filter(None, column))) for column in columns]


def _sections(pages: Sequence[list[TextLine]]) -> tuple[list[_Section], list[tuple[int, TextLine]]]:
    """With the lines that are under no header. Where no header is known, the rows themselves show the columns."""
    spans = [list(header_spans(lines)) for lines in pages]
    sections: list[_Section] = []
    outside: list[tuple[int, TextLine]] = []
    if not any(spans):
        entries = [line for lines in pages for line in lines if is_entry(line) and len(line.phrases) > 2]
        sections += [_Section(bands(phrase for line in entries for phrase in line.phrases))] if entries else []
    for page, (lines, found) in enumerate(zip(pages, spans, strict=True), 1):
        top = lines[: found[0].start] if found else lines
        if sections and (not found or any(is_entry(line) and len(line.phrases) > 2 for line in top)):
            sections[-1].pages[page] = top
        else:
            outside += [(page, line) for line in top]
        for span, following in pairwise([*found, range(len(lines), 0)]):
            headers = bands(phrase for at in span for phrase in lines[at].phrases)
            sections.append(_Section(headers, {page: lines[span.stop : following.start]}))
    return sections, outside


def _gather(section: _Section, rows: list[list[_Placed]]) -> list[tuple[int, TextLine]]:
    """Adds a section's rows, and returns the lines that are part of none."""
    grid, roles = Grid(section.headers, section.lines), _roles(section)
    pages = [list(_placed(page, lines, grid, roles)) for page, lines in section.pages.items()]
    dated = [placed for page in pages for placed in page if placed.is_dated]
    money_comes_last = any(not placed.has_money for placed in dated) and any(
        placed.has_money and not placed.is_dated and not mentions("row", " ".join(placed.cells))
        for page in pages
        for placed in page
    )
    outside: list[_Placed] = []
    for page in pages:
        above: _Placed | None = None
        between: list[_Placed] = []
        for placed in [*page, None]:
            if placed and not placed.has_money:
                between.append(placed)
                continue
            back, loose, ahead = _shared_out(above, between, placed, money_comes_last)
            if rows and (above or not any(one.is_dated for one in back)):
                rows[-1] += back
            else:
                loose += back
            outside += loose
            rows += [[*ahead, placed]] if placed else []
            above, between = placed, []
    return [(placed.page, placed.line) for placed in outside]


def _placed(page: int, lines: list[TextLine], grid: Grid, roles: list[str | None]) -> Iterator[_Placed]:
    """A line that is no part of the table, such as a footer or a summary, has no cells."""
    money = [at for at, name in enumerate(roles) if name in _MONEY] or range(len(roles))
    days = [at for at, name in enumerate(roles) if name == "date"] or range(len(roles))
    reached = None
    for line in lines:
        cells = grid.cells(line)
        is_dated = any(is_date(cells[at]) for at in days)
        has_money = any(figure(cells[at]) and not is_date(cells[at]) for at in money)
        is_far = reached is not None and line.y - reached > _OUTSIDE * line.size
        is_prose = grid.lies_across(line) or (any(roles) and not has_money and any(cells[at] for at in money))
        is_summary = not has_money and bool(mentions("row", " ".join(cells))) and any(map(figure, line.texts))
        if not is_dated and (is_far or is_prose or is_summary or not (any(roles) or reached)):
            yield _Placed(page, line, [], False, False)
        else:
            reached = line.y
            yield _Placed(page, line, cells, is_dated, has_money)


def _shared_out(
    above: _Placed | None, between: list[_Placed], below: _Placed | None, money_comes_last: bool
) -> tuple[list[_Placed], list[_Placed], list[_Placed]]:
    """The lines between two amounts: those of the row above, of neither, and of the row below."""
    chain = [above, *between, below]
    gaps = [_gap(upper, lower) for upper, lower in pairwise(chain)]
    if above is None and between and between[0].cells:
        gaps[0] = _WRAPPED  # a row may run on from the page before
    breaks = [at for at, gap in enumerate(gaps) if gap > _APART]
    dated = [at for at, placed in enumerate(between) if placed.is_dated]
    if below and not below.is_dated and dated and all(at <= dated[-1] for at in breaks):
        breaks = [at for at in breaks if at < dated[-1]] + [dated[-1]]
    widest = [at for at, gap in enumerate(gaps) if gap > max(gaps) - _ALIKE]
    breaks = breaks or [widest[0 if money_comes_last else -1]]
    return between[: breaks[0]], between[breaks[0] : breaks[-1]], between[breaks[-1] :]


def _gap(upper: _Placed | None, lower: _Placed | None) -> float:
    if upper is None or lower is None or not (upper.cells and lower.cells):
        return float("inf")
    return (lower.line.y - upper.line.y) / (lower.line.size or 1)
