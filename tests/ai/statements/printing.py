"""One account's statement, printed in many layouts by ReportLab, Matplotlib and Chromium."""

import io
import random
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph, SimpleDocTemplate, Spacer, Table

OPENING = Decimal("9000.00")
ENGLISH = [
    "POS NILE BAKERY",
    "ONLINE ORDER FROM THE LONG NAMED BOOK AND PAPER COMPANY OF ALEXANDRIA REF 77120",
    "TAXI 4471",
    "BILL PAYMENT TO THE WATER COMPANY OF GREATER CAIRO",
]
ARABIC = [
    "مخبز الأمل",
    "شراء من مكتبة الهلال للأدوات المدرسية فرع شارع الجلاء",
    "شراء NILE CAFE 12",
    "فاتورة (مياه) رقم 4471",
]


class Move(NamedTuple):
    day: date
    words: str
    amount: Decimal
    balance: Decimal

    @property
    def sides(self):
        return [f"{-self.amount:,}", ""] if self.amount < 0 else ["", f"{self.amount:,}"]


def moves(count=45, shops=ENGLISH):
    chance, balance, found = random.Random(7), OPENING, []
    for number in range(count):
        amount = Decimal(chance.choice([900, 9000, 90_000]) - chance.randrange(800)).scaleb(-2)
        amount *= 3 if number % 7 == 3 else -1
        balance += amount
        found.append(Move(date(2026, 3, 13) + timedelta(number // 2), chance.choice(shops), amount, balance))
    return found


def sided(found):
    return [[f"{move.day:%d/%m/%Y}", move.words, *move.sides, f"{move.balance:,}"] for move in found]


def flowed(headers, rows, *, style=(), title=(), after=(), repeat=True, password=None, widths=None):
    """ReportLab's table. A description is wrapped; every page has a footer and a watermark."""

    def decorate(canvas, document):
        canvas.setFont("Helvetica", 7)
        canvas.drawString(60, 40, "Please check this statement and tell us of any error within 15 days. Call 19000.")
        canvas.drawRightString(540, 28, f"Page {document.page}")
        canvas.saveState()
        canvas.rotate(40)
        canvas.setFont("Helvetica", 60)
        canvas.drawString(300, 100, "COPY")
        canvas.restoreState()

    small, content = ParagraphStyle("small", fontSize=8, leading=10), io.BytesIO()
    cells = [[Paragraph(cell, small) if len(cell) > 25 else cell for cell in row] for row in rows]
    style = [("FONTSIZE", (0, 0), (-1, -1), 8), ("LEADING", (0, 0), (-1, -1), 10), *style]
    widths = widths or [150 if any(len(row[at]) > 25 for row in rows) else 68 for at in range(len(rows[0]))]
    table = Table([headers, *cells] if headers else cells, widths, style=style, repeatRows=int(repeat))
    above, below = ([Table(lines), Spacer(0, 15)] if lines else [] for lines in (title, after))
    story = [*above, table, Spacer(0, 15), *below]
    SimpleDocTemplate(content, encrypt=password).build(story, onFirstPage=decorate, onLaterPages=decorate)
    return content.getvalue()


def typed(lines, per_page=50):
    """A typewriter's page, as a bank's mainframe prints it."""
    canvas = Canvas(None)
    for start in range(0, len(lines), per_page):
        text = canvas.beginText(30, 800)
        text.setFont("Courier", 8)
        for line in lines[start : start + per_page]:
            text.textLine(line)
        canvas.drawText(text)
        canvas.showPage()
    return canvas.getpdfdata()


def plotted(rows, places, align):
    import matplotlib
    from matplotlib.figure import Figure

    page, content = Figure((8.3, 11.7)), io.BytesIO()
    for number, row in enumerate(rows):
        for place, cell in zip(places, row, strict=False):
            page.text(place, 0.95 - number / 50, cell, size=7, ha=align)
    with matplotlib.rc_context({"pdf.fonttype": 42}):
        page.savefig(content, format="pdf")
    return content.getvalue()


def web_page(headers, rows, title, css, direction):
    head = "".join(f"<th>{cell}</th>" for cell in headers)
    body = "".join("<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>" for row in rows)
    return (
        f"<body dir={direction}><style>body {{font: 12px 'DejaVu Sans'}} table {{width: 100%}}"
        f"td:nth-child(2) {{width: 170px}} {css}</style><p>{title}</p><table><thead>{head}</thead>{body}</table>"
    )
