"""A value as it was typed, against the same value as a page shows it: respelt, abridged or mangled."""

import html
import re

from behave_vdd.language.amounts import amount
from behave_vdd.language.dates import dates, day_of
from behave_vdd.language.words import normal

_EMPHASIS = re.compile(r"(\*\*?|`)(\w[^*`]*)\1")
_CODE = re.compile(r"(?=.*\d)(?!.*[a-z]{3})[a-z\d(][a-z\d ()-]{5,}")
_WEB_ADDRESS = re.compile(r"(?:https?://)?(?:www\.)?([\w-]+\.[\w.-]+(?:/\S*)?)")
_PHONE = re.compile(r"[+(0][\d ().-]{8,20}")
_TIME = re.compile(r"(\d{1,2}):(\d\d)(?::00)? ?(?:([ap])\.?m\.?)?")
_MASK = re.compile(r"[*•●][*•● ]+")
_THOUSANDS = re.compile(r"\D?(\d+(?:\.\d+)?)k")
_JUNK = re.compile(r"invalid date|\[object \w+\]|\bnan\b|https?://https?:?//|\ufffd")
_A_CODE = re.compile(r"\b(?:zip|post(?:al)? ?code|phone|mobile)\b")


def is_respelt(typed: str, shown: str) -> bool:
    """All of the value is there, written in another way."""
    typed, shown = normal(typed), normal(shown)
    if amount(typed) and amount(shown):
        return False
    if any(core(typed) and core(typed) == core(shown) for core in (_bare, _site, _time, _parts)):
        return True
    national, digits = _digits(typed).lstrip("0"), _digits(shown)
    are_phones = _PHONE.fullmatch(typed) and _PHONE.fullmatch(shown)
    return bool(are_phones) and shown.startswith("+") and len(national) > 6 and digits.endswith(national)


def is_abridged(typed: str, shown: str) -> bool:
    """The page says that it leaves some of the value out, and the rest agrees: "Long wal…", "•••• 4242", "£55k"."""
    typed, shown = normal(typed), normal(shown)
    if (thousands := _THOUSANDS.fullmatch(shown)) and (figure := amount(typed)):
        return abs(float(figure.value) / 1000 - float(thousands[1])) < 1
    if len(around := _MASK.split(shown)) == 2:
        start, end = around  # "Visa •••• 4242" starts with a word of its own
        return bool(end) and typed.endswith(end) and (typed.startswith(start) or start.endswith(" "))
    start = re.sub(r" ?(?:…|\.\.\.)$", "", shown)
    return start != shown and len(start) > 3 and typed.startswith(start)


def is_mangled(typed: str, shown: str, label: str) -> bool:
    """No way of writing the value gives this. Another figure or time may be taxed, rounded or in another zone."""
    if shown != typed and normal(shown) in map(normal, _misencoded(typed) - {typed}):
        return True
    typed, shown = normal(typed), normal(shown)
    if typed == shown:
        return False
    if any(junk not in typed for junk in _JUNK.findall(shown)) or html.unescape(shown) == typed:
        return True
    if typed.isdecimal() and _A_CODE.search(normal(label)) and len(typed) < 7:
        return shown == typed.lstrip("0")
    if _MASK.search(shown) and len(_digits(typed)) > 11 and re.search(r"[*•●] ?\d{4}$", shown):
        return not _digits(typed).endswith(shown[-4:])
    return _is_another_day(typed, shown) or (len(typed) > 3 and shown == typed * 2)


def _misencoded(typed: str) -> set[str]:
    """What the usual mix-ups of character sets and of form encoding make of it."""
    as_bytes = typed.encode(errors="replace")
    return {
        typed.encode("ascii", "replace").decode(),
        re.sub(r"[^\x00-\x7f]", "?", as_bytes.decode("latin-1")),
        as_bytes.decode("cp1252", "replace"),
        typed.replace("+", " ") if "@" in typed else typed,
    }


def _is_another_day(typed: str, shown: str) -> bool:
    day, written = day_of(typed), list(dates(shown))
    # With a time it may be in another zone, and 30/06/20 may start with its year.
    if not day or len(written) != 1 or re.search(r"\d:\d\d", shown) or not re.search(r"\d{4}|[a-z]{3}", shown):
        return False
    return not any(map(day.agrees, written[0].readings))


def _bare(value: str) -> str:
    """Spaces mean nothing in a postcode, and marks of emphasis are not shown."""
    return re.sub("[ ()-]", "", value) if _CODE.fullmatch(value) else _EMPHASIS.sub(r"\2", value)


def _site(value: str) -> str:
    return address[1].rstrip("/") if (address := _WEB_ADDRESS.fullmatch(value)) else ""


def _time(value: str) -> str:
    if not (time := _TIME.fullmatch(value)):
        return ""
    hour = int(time[1]) % 12 + 12 * (time[3] == "p") if time[3] else int(time[1])
    return f"{hour}:{time[2]}"


def _parts(value: str) -> str:
    """A list of tags, in any order."""
    parts = [part.strip() for part in re.split("[,;#]", value) if part.strip()]
    return ",".join(sorted(parts)) if len(parts) > 1 and not any(map(str.isdecimal, parts)) else ""


def _digits(value: str) -> str:
    return re.sub(r"\D", "", value)
