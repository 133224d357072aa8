"""Single days: "امبارح", "3 days ago", "last friday", "اخر الشهر", and the written ones such as "5 مارس"."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from ai.parser.readers.digits import is_attached, is_digits, is_latin
from ai.parser.readers.hijri import read_hijri_day, read_hijri_period
from ai.parser.readers.numbers import part, read_ordinal
from ai.parser.readers.timespans import (
    UNITS,
    counts_something,
    is_doubtful,
    past,
    read_back,
    read_count,
    read_duration,
    read_month,
    read_unit,
    read_year,
    unit_back,
    word,
)
from ai.parser.readers.written_dates import Found, WrittenDates, has_another_number
from ai.parser.text.lexicon import Span
from ai.parser.text.sentence import Sentence
from storage.calendar import Calendar, Period

_MOST_LEAD_INS = 3
_WEEKS_IN_A_YEAR = 52
_HIJRI_YEAR = timedelta(354)
_MOST_WEEKS_IN_A_MONTH = 5
_TELLING_TAGS = {
    "day",
    "weekday",
    "month",
    "time_unit",
    "two_units",
    "ordinal",
    "holiday",
    "period",
    "hijri_month",
    "hijri_feast",
    "hijri_unit",
}
_OPENING_TAGS = {*_TELLING_TAGS, "date_part", "time_back", "number", "number_part"}
_LONGEST_OPENING = 6


def read_dates(sentence: Sentence, calendar: Calendar, ahead: bool = False) -> list[Found]:
    """In order, with None for an impossible date. With `ahead`, an open date is the next one, not the latest."""
    reader = DateReader(sentence, calendar, ahead)
    found: list[Found] = []
    index = 0
    while index < len(sentence):
        if span := reader.read(index):
            found.append(span)
        index = span.end if span else index + 1
    return found


def may_open_a_date(sentence: Sentence, index: int) -> bool:
    """A quick test that spares most words and numbers the readers: dates and periods soon come to a telling word."""
    if not is_digits(sentence, index) and not sentence.has_at(index, _OPENING_TAGS):
        return False
    if word(sentence, index, "day", "weekend", "quarter") or sentence.all_at(index, "time_back"):
        return True
    for at in range(index, min(index + _LONGEST_OPENING, len(sentence))):
        if _is_telling(sentence, at):
            return True
        if at > index and sentence.all_at(at, "category"):  # "120 taxi yesterday"
            break
    return False


def _is_telling(sentence: Sentence, index: int) -> bool:
    if is_digits(sentence, index):
        is_year = len(sentence.text(index)) == 4 and sentence.text(index).startswith("20")
        return is_year or is_attached(sentence, index + 1) or bool(word(sentence, index - 1, "day"))
    return sentence.has_at(index, _TELLING_TAGS) or bool(word(sentence, index, "weekend", "quarter"))


@dataclass(frozen=True, slots=True)
class DateReader:
    """Each form takes where to begin, and `lead`: the role of the lead-in before it, or ""."""

    sentence: Sentence
    calendar: Calendar
    ahead: bool = False

    def read(self, index: int, lead: str = "") -> Found | None:
        """The longest date that begins at `index`, its lead-in included."""
        if not (lead or may_open_a_date(self.sentence, index)):
            return None
        forms = (
            self._named,
            self._previous_day,
            self._same_day,
            self._relative,
            self._weekday,
            self._weekday_of_earlier_week,
            self._nth_weekday,
            self._edge,
            self._hijri,
            self._written.read,
        )
        found = (span for start, role in self._starts(index, lead) for form in forms if (span := form(start, role)))
        best = max(found, key=lambda span: span.end, default=None)
        if best is None:
            return None
        opening = word(self.sentence, index, "day", "on", "the") if best.start > index else best
        return Span(index, best.end, best.value, opening.prefix if opening else "")

    @property
    def _written(self) -> WrittenDates:
        return WrittenDates(self.sentence, self.calendar, self.ahead)

    def _starts(self, index: int, lead: str) -> Iterator[tuple[int, str]]:
        yield index, lead
        for _ in range(_MOST_LEAD_INS):
            lead_in = word(self.sentence, index, "day", "on", "the")
            if lead_in is None or ("ال" in lead_in.prefix and not read_ordinal(self.sentence, lead_in.end)):
                return
            index, lead = lead_in.end, "day" if lead == "day" else lead_in.value
            yield index, lead

    def _hijri(self, index: int, lead: str) -> Found | None:
        return read_hijri_day(self.sentence, index, lead, self.calendar.today, ahead=self.ahead)

    def _named(self, index: int, lead: str) -> Found | None:
        sentence = self.sentence
        day = sentence.at(index, "day")
        if day is None or (
            is_doubtful(sentence, day) and (is_digits(sentence, day.end) or sentence.at(day.end, "weekday"))
        ):
            return None
        return Span(index, day.end, self.calendar.today + timedelta(int(day.value)), day.prefix)

    def _previous_day(self, index: int, lead: str) -> Found | None:
        """As in "the previous day" and "اليوم اللي فات", but not "the last day of the trip"."""
        unit = read_unit(self.sentence, index)
        if (
            unit is None
            or unit.value != ("days", 1)
            or (word(self.sentence, unit.end, "of") and is_latin(self.sentence, index))
        ):
            return None
        return Span(index, unit.end, self.calendar.today - UNITS["days"], unit.prefix) if lead or unit.prefix else None

    def _same_day(self, index: int, lead: str) -> Found | None:
        """As in "this day last year"."""
        same = word(self.sentence, index, "same_day")
        unit = same and read_unit(self.sentence, past(self.sentence, same.end, "of"))
        return Span(index, unit.end, self.calendar.today - UNITS[unit.value[0]] * unit.value[1]) if unit else None

    def _relative(self, index: int, lead: str) -> Found | None:
        sentence = self.sentence
        if (way := word(sentence, index, "ago_before", "after")) and (length := read_duration(sentence, way.end)):
            is_numbered = read_month(sentence, way.end) or self._is_day_number(way.end)  # "من شهر 2", "من يوم 5"
            if is_numbered and length.end == way.end + 1:
                return None
            end = past(sentence, length.end, "ago_after")
            origin = self._origin(past(sentence, end, "since"), end)
            moved = origin.value + length.value if way.value == "after" else origin.value - length.value
            return Span(index, origin.end, moved, way.prefix)
        length = read_duration(sentence, index)
        back = length and word(sentence, length.end, "ago_after", "before")
        if not (length and back):
            return None
        origin = self._origin(back.end, back.end)
        is_whole = back.value == "ago_after" or origin.end > back.end or back.end == len(sentence)
        return Span(index, origin.end, origin.value - length.value, length.prefix) if is_whole else None

    def _origin(self, index: int, end: int) -> Span[date]:
        """The day that is counted from: the one named at `index`, or else today, which takes no words after `end`."""
        day = self._named(index, "")
        return (
            Span(index, day.end, day.value)
            if day and day.value and not day.prefix
            else Span(end, end, self.calendar.today)
        )

    def _is_day_number(self, index: int) -> bool:
        lead = word(self.sentence, index, "day")
        return bool(lead and (self._written.read(lead.end, "day") or self.sentence.at(lead.end, "weekday")))

    def _weekday(self, index: int, lead: str) -> Found | None:
        sentence = self.sentence
        before = read_back(sentence, index)
        name = sentence.at(before.end if before else index, "weekday")
        if name is None or (name.prefix == "و" and is_doubtful(sentence, name)):  # "واحد" is no Sunday.
            return None
        if (number := read_count(sentence, name.start, 31)) and number.end > name.end:  # "اثنين وعشرين يونيو"
            return None
        if number and counts_something(sentence, name.end):  # "التلات شهور"
            return None
        weekday, prefix = int(name.value), (before or name).prefix
        if dated := self._date_after_weekday(name):
            return Span(index, dated.end, dated.value, prefix)
        if week := self._week(past(sentence, name.end, "of")):
            return Span(index, week.end, _first_in(week.value, weekday), prefix)
        if back := before or read_back(sentence, name.end) or _latest(sentence, name.end):
            return Span(index, max(name.end, back.end), self._on(weekday, back.value), prefix)
        is_led = lead == "day" or (lead == "on" and is_latin(sentence, index))
        is_heading = index == 0 and sentence.text(name.end) in (":", "-")
        is_plain = is_led or is_heading or part(sentence, name.end, "paid") or word(sentence, name.end, "daytime")
        return (
            Span(index, name.end, self._on(weekday, 0), prefix) if is_plain or not is_doubtful(sentence, name) else None
        )

    def _weekday_of_earlier_week(self, index: int, lead: str) -> Found | None:
        """As in "2 fridays ago" and "الاسبوع اللي فات يوم الخميس"."""
        sentence = self.sentence
        if (week := self._week(index)) and (name := sentence.at(past(sentence, week.end, "day", "on"), "weekday")):
            return Span(index, name.end, _first_in(week.value, int(name.value)), week.prefix)
        count = read_count(sentence, index, _WEEKS_IN_A_YEAR)
        if count and (name := sentence.at(count.end, "weekday")) and (ago := word(sentence, name.end, "ago_after")):
            return Span(index, ago.end, self._on(int(name.value), count.value))
        return None

    def _week(self, index: int) -> Span[Period] | None:
        unit = read_unit(self.sentence, index)
        if unit is None or unit.value[0] != "weeks":
            return None
        return Span(index, unit.end, unit_back(self.calendar, *unit.value), unit.prefix)

    def _date_after_weekday(self, name: Span[str]) -> Found | None:
        """As in "Sunday, Feb 10". A bare number is the day only if it falls on that weekday: "الخميس 21"."""
        sentence = self.sentence
        start = past(sentence, past(sentence, name.end + (sentence.text(name.end) == ","), "on"), "the")
        written, dated = self._written.read(start, ""), self._written.read(start, "day")
        if dated and dated.value and dated.value.weekday() == int(name.value):
            return dated if written or read_ordinal(sentence, start) or has_another_number(sentence, dated) else None
        nth = (
            read_ordinal(sentence, start) if not is_digits(sentence, start) and not is_latin(sentence, start) else None
        )
        return (nth and self._nth(nth, name, nth.end)) or written  # "الجمعة الأولى من فبراير"

    def _on(self, weekday: int, back: int) -> date:
        """With `back` 0 it may be today. The last one and the next one never are."""
        today = self.calendar.today
        if back < 0 or (back == 0 and self.ahead):
            return today + timedelta((weekday - today.weekday()) % 7 or 7 * -back)
        since = (today.weekday() - weekday) % 7
        return today - timedelta((since or 7) + 7 * (back - 1) if back else since)

    def _nth_weekday(self, index: int, lead: str) -> Found | None:
        """As in "the first friday of July"."""
        sentence = self.sentence
        nth = read_ordinal(sentence, index)
        name = nth and sentence.at(past(sentence, nth.end, "day"), "weekday")
        return self._nth(nth, name, name.end, is_led=lead == "day") if nth and name else None

    def _nth(self, nth: Span[int], name: Span[str], end: int, *, is_led: bool = False) -> Found | None:
        """After a lead-in, the month may go unsaid."""
        this_month = Span(end, end, Calendar(self.calendar.today).month()) if is_led and nth.value > 0 else None
        month = self._month(past(self.sentence, end, "of")) or this_month
        if month is None or nth.value > _MOST_WEEKS_IN_A_MONTH:
            return None
        first = _first_in(month.value, int(name.value))
        days = [day for week in range(_MOST_WEEKS_IN_A_MONTH) if (day := first + timedelta(weeks=week)) in month.value]
        chosen = days[nth.value - (nth.value > 0)] if nth.value <= len(days) else None
        return Span(nth.start, month.end, chosen, nth.prefix)

    def _edge(self, index: int, lead: str) -> Found | None:
        """The start, middle or end of a month, or either end of a year."""
        edge = word(self.sentence, index, "start", "middle", "end")
        start = past(self.sentence, past(self.sentence, edge.end, "day"), "of") if edge else index
        year = read_unit(self.sentence, start, bare=True) if edge and edge.value != "middle" else None
        if edge and year and year.value[0] == "years":
            days = self.calendar.year(year.value[1])
            return Span(index, year.end, days.start if edge.value == "start" else days.end, edge.prefix)
        month = edge and self._month(start)
        if not (edge and month):
            return None
        first, last = month.value.start, month.value.end
        day = {"start": first, "middle": first + timedelta(14), "end": last}[edge.value]
        if self.ahead and day < self.calendar.today and not read_unit(self.sentence, start):
            months = 12 if read_month(self.sentence, start) else 1
            day += relativedelta(months=months, day=31 if edge.value == "end" else day.day)
        return Span(index, month.end, day, edge.prefix)

    def _month(self, index: int) -> Span[Period] | None:
        """A calendar month: by name, or as "last month" and "the month"."""
        calendar = Calendar(self.calendar.today)
        if month := read_month(self.sentence, index):
            year = read_year(self.sentence, month.end, calendar)
            this_month = WrittenDates(self.sentence, Calendar(calendar.today.replace(day=1)), self.ahead)
            first = this_month.resolve(1, month.value, year.value if year else None)
            return Span(index, (year or month).end, Calendar(first).month()) if first else None
        if hijri := read_hijri_period(self.sentence, index, calendar.today, led=True):
            is_over = self.ahead and hijri.value.start < calendar.today
            return read_hijri_period(self.sentence, index, calendar.today + _HIJRI_YEAR, led=True) if is_over else hijri
        unit = read_unit(self.sentence, index, bare=True)
        return Span(index, unit.end, unit_back(calendar, *unit.value)) if unit and unit.value[0] == "months" else None


def _latest(sentence: Sentence, index: int) -> Span[int] | None:
    """The "الأخير" of "الثلاثاء الأخير", unless a month follows."""
    latest = word(sentence, index, "latest")
    return Span(index, latest.end, 1) if latest and not word(sentence, latest.end, "of") else None


def _first_in(period: Period, weekday: int) -> date:
    return period.start + timedelta((weekday - period.start.weekday()) % 7)
