"""Calendar dates, as people and pages write them."""

import calendar
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from behave_vdd.language.amounts import NUMBER_WORDS
from behave_vdd.language.words import normal

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
)
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?\b"
_YEAR = r"(?:,?[ -](?P<year>\d{4})\b)?"
_WRITTEN = [
    re.compile(r"\b(?P<year>\d{4})[-/.](?P<month>\d{1,2})[-/.](?P<day>\d{1,2})(?!\d)"),
    re.compile(rf"\b{_DAY}\.?(?: of)?[ -]{_MONTH}{_YEAR}"),
    re.compile(rf"\b{_MONTH} (?:the )?{_DAY}(?!:){_YEAR}"),
]
_NUMERIC = re.compile(r"(?<![\d./-])(\d{1,2})([./-])(\d{1,2})\2(\d{4}|\d{2})(?![./-]?\d)")
_COUNT = rf"(\d+|an?|{'|'.join(NUMBER_WORDS)})"
RELATIVE = re.compile(
    rf"\b(?:today|tomorrow|yesterday|in {_COUNT} (day|week)s?|next (week|{'|'.join(_WEEKDAYS)}))\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Day:
    month: int
    day: int
    year: int | None = None

    def agrees(self, other: "Day") -> bool:
        same_year = self.year == other.year or None in (self.year, other.year)
        return same_year and (self.month, self.day) == (other.month, other.day)

    def dated(self, today: date) -> date:
        return date(self.year or today.year, self.month, self.day)


@dataclass(frozen=True)
class Written:
    readings: tuple[Day, ...]  # two for 03/04/2030, day first and month first
    start: int  # in the normal form of the text
    end: int

    def read(self, day_first: bool | None) -> tuple[Day, ...]:
        return self.readings if day_first is None else self.readings[:1] if day_first else self.readings[-1:]


def dates(text: str, today: date | None = None) -> Iterator[Written]:
    """Every date in the text. With `today`, also "tomorrow", "in 3 days" and "next Friday"."""
    text = normal(text)
    for pattern in _WRITTEN:
        for found in pattern.finditer(text):
            month = int(found["month"]) if found["month"].isdigit() else _MONTHS.index(found["month"][:3]) + 1
            if readings := _real(Day(month, int(found["day"]), int(found["year"]) if found["year"] else None)):
                yield Written(readings, *found.span())
    for found in _NUMERIC.finditer(text):
        first, second, year = int(found[1]), int(found[3]), int(found[4]) + 2000 * (len(found[4]) == 2)
        month_first = [] if found[2] == "." else [Day(first, second, year)]
        if readings := _real(Day(second, first, year), *month_first):
            yield Written(readings, *found.span())
    if today:
        for found in RELATIVE.finditer(text):
            day = today + timedelta(days=_days_ahead(found, today))
            yield Written((Day(day.month, day.day, day.year),), *found.span())


def day_of(text: str, today: date | None = None) -> Day | None:
    """The day, if the text is one date that can be read in only one way."""
    whole = (0, len(normal(text)))
    found = next((written for written in dates(text, today) if (written.start, written.end) == whole), None)
    return found.readings[0] if found and len(found.readings) == 1 else None


def day_comes_first(texts: Iterable[str]) -> bool | None:
    """Told by a date such as 25/03/2030. None if there is no such date, or if they disagree."""
    pairs = [(int(found[1]), int(found[3])) for text in texts for found in _NUMERIC.finditer(text) if found[2] != "."]
    ways = {first > 12 for first, second in pairs if min(first, second) <= 12 < max(first, second) <= 31}
    return ways.pop() if len(ways) == 1 else None


def _real(*days: Day) -> tuple[Day, ...]:
    real = (d for d in days if 1 <= d.month <= 12 and 1 <= d.day <= calendar.monthrange(d.year or 2000, d.month)[1])
    return tuple(dict.fromkeys(real))


def _days_ahead(found: re.Match[str], today: date) -> int:
    count, unit, following = found.groups()
    if count:
        return min(int(count) if count.isdigit() else NUMBER_WORDS.get(count, 1), 36_500) * (7 if unit == "week" else 1)
    if following:
        return 7 if following == "week" else (_WEEKDAYS.index(following) - today.weekday() - 1) % 7 + 1
    return {"today": 0, "tomorrow": 1, "yesterday": -1}[found[0]]
