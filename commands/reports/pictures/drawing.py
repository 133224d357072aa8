"""Draws a picture for a phone's screen. Lengths are in points, from the top corner where a line of text starts."""

from io import BytesIO
from typing import Literal

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.patches import FancyBboxPatch

from commands.reports.pictures import Bar, Columns, Picture, Rows, Tone
from locales.formats import LRM, RLM

_WIDTH, _MARGIN, _HEAD, _ROW, _PLOT = 360, 24, 122, 44, 170
_SPAN = _WIDTH - 2 * _MARGIN
_PIXELS_A_POINT = 3
_FONT = "DejaVu Sans"  # comes with matplotlib, and has Arabic
_LETTERS = frozenset(map(chr, get_font(findfont(_FONT)).get_charmap()))
_PAPER, _INK, _GREY, _TRACK = "#fcfaf5", "#1d2b33", "#66757f", "#ebe6db"
_TONES: dict[Tone, str] = {
    "spent": "#17707e",
    "earned": "#e3b04b",
    "faint": "#a5b3b8",
    "fine": "#2f9469",
    "tight": "#e8912d",
    "over": "#d1493f",
}

Align = Literal["start", "center", "end"]


class Sheet:
    """For Arabic, it is mirrored as a whole, so that no layout need know the direction."""

    def __init__(self, height: float, right_to_left: bool) -> None:
        self._figure = Figure((_WIDTH / 72, height / 72), 72 * _PIXELS_A_POINT, facecolor=_PAPER)
        FigureCanvasAgg(self._figure)
        across = (_WIDTH, 0) if right_to_left else (0, _WIDTH)
        self._axes = self._figure.add_axes((0, 0, 1, 1), xlim=across, ylim=(height, 0))
        self._axes.set_axis_off()
        self._mark = RLM if right_to_left else LRM
        self._sides = {"start": "right", "end": "left"} if right_to_left else {"start": "left", "end": "right"}

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        *,
        colour: str = _INK,
        bold: bool = False,
        align: Align = "start",
        room: float = _SPAN,
    ) -> float:
        """Returns its width. What needs more than `room` is cut short, and then runs in its own direction."""
        text = " ".join("".join(letter for letter in text if letter in _LETTERS).split())
        font = FontProperties(family=[_FONT], size=size, weight="bold" if bold else "normal")
        side = self._sides.get(align, align)
        label = self._axes.text(x, y, self._mark + text, font=font, color=colour, ha=side, parse_math=False)
        while (width := label.get_window_extent().width / _PIXELS_A_POINT) > room and text:
            text = text[: min(int(len(text) * room / width), len(text) - 1)].rstrip()
            label.set_text(f"{text}…")
        return width

    def block(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        corners = f"round,pad=0,rounding_size={min(4, width / 2, height / 2)}"
        self._axes.add_patch(FancyBboxPatch((x, y), width, height, corners, facecolor=colour, linewidth=0))

    def png(self) -> bytes:
        file = BytesIO()
        self._figure.savefig(file, format="png")
        return file.getvalue()


def png(picture: Picture) -> bytes:
    body = picture.body
    bottom = _HEAD + (_ROW * len(body.bars) if isinstance(body, Rows) else _PLOT + 44 + 24 * bool(body.legend))
    sheet = Sheet(bottom + 12 + 22 * bool(body.footnote), picture.right_to_left)
    sheet.write(picture.title, _MARGIN, 38, 14, colour=_TONES["spent"], bold=True)
    sheet.write(picture.headline, _MARGIN, 72, min(26, 460 / len(picture.headline)), bold=True)
    sheet.write(picture.subtitle, _MARGIN, 95, 11.5, colour=_GREY)
    if isinstance(body, Rows):
        _rows(sheet, body)
    else:
        _columns(sheet, body)
    sheet.write(body.footnote, _MARGIN, bottom + 12, 10.5, colour=_GREY)
    return sheet.png()


def _rows(sheet: Sheet, rows: Rows) -> None:
    for index, bar in enumerate(rows.bars):
        top = _HEAD + _ROW * index
        taken = sheet.write(bar.figure, _WIDTH - _MARGIN, top + 12, 12, colour=_GREY, align="end")
        sheet.write(bar.name, _MARGIN, top + 12, 13, room=_SPAN - taken - 12)
        sheet.block(_MARGIN, top + 20, _SPAN, 10, _TRACK)
        sheet.block(_MARGIN, top + 20, _length(bar, _SPAN), 10, _TONES[bar.tone])
        if rows.mark is not None:
            sheet.block(_MARGIN + _SPAN * rows.mark - 0.75, top + 17.5, 1.5, 15, _INK)


def _columns(sheet: Sheet, columns: Columns) -> None:
    floor, slot = _HEAD + 14 + _PLOT, _SPAN / len(columns.groups)
    sheet.block(_MARGIN, floor + 2, _SPAN, 1, _TRACK)
    for index, (name, bars) in enumerate(columns.groups):
        middle, step = _MARGIN + slot * (index + 0.5), min(slot * 0.88 / len(bars), 48)
        sheet.write(name, middle, floor + 19, 11.5, colour=_GREY, align="center", room=slot)
        for place, bar in enumerate(bars):
            x, height = middle + step * (place + 0.5 - len(bars) / 2), _length(bar, _PLOT)
            sheet.block(x - step * 0.44, floor - height, step * 0.88, height, _TONES[bar.tone])
            sheet.write(bar.figure, x, floor - height - 5, min(11, step / 2.7), align="center")
    x = _MARGIN
    for name, tone in columns.legend:
        sheet.block(x, floor + 35, 10, 10, _TONES[tone])
        x += 34 + sheet.write(name, x + 15, floor + 44, 11.5, colour=_GREY)


def _length(bar: Bar, full: float) -> float:
    """The smallest amount still shows."""
    return max(min(bar.size, 1) * full, 3) if bar.size > 0 else 0
