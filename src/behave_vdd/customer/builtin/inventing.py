"""Plausible, unique data for required fields that the scenario does not speak of."""

from __future__ import annotations

import re
import secrets
from datetime import date, timedelta
from functools import cache
from typing import TYPE_CHECKING

from behave_vdd.customer.builtin.forms import LONG
from behave_vdd.customer.builtin.labels import CLEAR, label_fit
from behave_vdd.evidence.page import Control
from behave_vdd.language.lexicon import closeness

if TYPE_CHECKING:
    from faker import Faker

# The label of a field, and the Faker method that answers it.
FAKED = {
    "first name": "first_name", "last name": "last_name", "full name": "name", "street": "street_address",
    "city": "city", "postcode": "postcode", "company": "company", "country": "current_country",
    "county": "administrative_unit", "address": "street_address",
}  # fmt: skip
_NO_CHOICE = re.compile(r"^\W*$|^\W*(select|choose|pick|please|none|no selection|not set)\b|^-.*-$", re.IGNORECASE)


def invented_text(field: Control, locale: str) -> str:
    token, kind = secrets.token_hex(3), field.input_type

    def asks_for(*labels: str) -> bool:
        return any(label_fit(words, field) >= CLEAR for words in labels)

    if kind == "password":
        return f"Vd-{secrets.token_urlsafe(9)}-7x"
    if kind == "email" or asks_for("email"):
        return f"customer.{token}@example.com"
    if kind == "url" or asks_for("url"):
        return f"https://example.com/{token}"
    if kind == "tel" or asks_for("phone"):
        return "+12025550142"  # a range kept for fiction
    if kind in ("date", "datetime-local", "time") or asks_for("date", "due"):
        day = date(1990, 5, 17) if asks_for("birth", "birthday") else date.today() + timedelta(days=7)
        return {"time": "10:00", "datetime-local": f"{day}T10:00"}.get(kind, str(day))
    if kind == "number" or asks_for("amount", "price", "quantity", "number"):
        return "1"
    if asks_for("username", "slug", "identifier", "id", "code", "key"):
        return f"sample{token}"
    if kind in LONG:
        return f"A few words to go with this, written for a test ({token})."
    best = max(FAKED, key=lambda words: label_fit(words, field))
    if asks_for(best):
        return str(getattr(_faker(locale), FAKED[best])())
    return f"Sample {token}"


def is_unchosen(field: Control) -> bool:
    return _NO_CHOICE.search(field.value) is not None


def invented_choice(field: Control, locale: str) -> str | None:
    """The option nearest the field's own label, as when columns are matched to fields; else the first real one."""
    options = [option for option in field.options if not _NO_CHOICE.search(option)]
    wanted = _faker(locale).current_country() if label_fit("country", field) >= CLEAR else field.name
    return max(options, key=lambda option: closeness(wanted, option), default=None)


@cache
def _faker(locale: str) -> Faker:
    from faker import Faker
    from faker.config import AVAILABLE_LOCALES

    name = locale.replace("-", "_")
    return Faker(name if name in AVAILABLE_LOCALES else "en_US")
