"""A value written the way that its field wants it: an amount without its symbol, a date in the field's own order."""

import re
from datetime import date

from behave_vdd.contract.plan import Value
from behave_vdd.customer.builtin.forms import LONG
from behave_vdd.evidence.page import Control
from behave_vdd.language.dates import day_of
from behave_vdd.language.words import normal

FIGURE = re.compile(r"-?\d[\d,]*(?:\.\d+)?|-?\.\d+")
CALENDARS = ("date", "datetime-local", "month")
_TIME = re.compile(r"(?:^|,? at |,? |(?<=\d)T)(\d{1,2})(?=:|\s*[ap]m)(?::(\d\d))?(?::\d\d)?\s*([ap]m)?$", re.IGNORECASE)
_PATTERN = re.compile(r"(dd|mm)([ ./-])(?:mm|dd)\2yy")
_EXAMPLE = re.compile(r"\b(\d\d?)([./-])(\d\d?)\2\d{4}\b")


def as_typed(value: Value, control: Control) -> str:
    numeric = control.input_type == "number" or (value.kind == "money" and control.input_type not in LONG)
    amounts = FIGURE.findall(value.text)
    if control.input_type == "time":
        return split_time(value.text)[1] or value.text
    if value.kind == "date" or control.input_type in CALENDARS:
        return _as_date(value.text, control)
    if numeric and len(amounts) == 1:
        return re.sub(r",(?=\d{3}(?!\d))", "", amounts[0])
    return value.text


def _as_date(text: str, control: Control) -> str:
    """In the form that the field shows by example, else the international one."""
    written, time = split_time(text)
    if (day := day_of(written, date.today())) is None:
        return text
    when = day.dated(date.today())
    if control.input_type in CALENDARS:
        native = {"datetime-local": f"{when}T{time or '09:00'}", "month": f"{when:%Y-%m}"}
        return native.get(control.input_type, str(when))
    layout = _layout(normal(f"{control.hints} {control.description} {control.name} {control.value}"))
    if layout is None and _EXAMPLE.search(text):
        return text  # its author may know what the field wants
    return f"{when.strftime(layout or '%Y-%m-%d')} {time}".strip()


def _layout(shown: str) -> str | None:
    if found := _PATTERN.search(shown):
        day_first, between = found[1] == "dd", found[2].replace(" ", "/")
    elif (found := _EXAMPLE.search(shown)) and (found[2] == "." or max(int(found[1]), int(found[3])) > 12):
        day_first, between = int(found[3]) <= 12, found[2]
    else:
        return None
    return between.join(["%d", "%m", "%Y"] if day_first else ["%m", "%d", "%Y"])


def split_time(text: str) -> tuple[str, str]:
    """What is left, and the time of day that ended it, on the 24-hour clock."""
    if (found := _TIME.search(text)) is None:
        return text, ""
    hour = int(found[1]) % 12 + 12 * (found[3].lower() == "pm") if found[3] else int(found[1])
    return text[: found.start()], f"{hour:02}:{found[2] or '00'}"
