"""Numbers and money, as people and pages write them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from behave_vdd.language.words import normal

NUMBER_WORDS = {
    "zero": 0, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "eleven": 11, "twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30, "fifty": 50,
}  # fmt: skip
_UNITS = {
    "$": "$", "usd": "$", "dollar": "$", "dollars": "$", "cad": "$", "aud": "$",
    "£": "£", "gbp": "£", "pound": "£", "pounds": "£",
    "€": "€", "eur": "€", "euro": "€", "euros": "€",
    "¥": "¥", "jpy": "¥", "yen": "¥", "₹": "₹", "inr": "₹", "rupees": "₹", "chf": "chf", "francs": "chf",
    "%": "%", "percent": "%", "per cent": "%",
}  # fmt: skip
_BEFORE = r"[$£€¥₹]|\b(?:usd|gbp|eur|chf|cad|aud|jpy|inr)"
_AFTER = "|".join(re.escape(unit) + r"\b" * unit.isalpha() for unit in sorted(_UNITS, key=len, reverse=True))
_DIGITS = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d{1,3}(?:[. ]\d{3})+,\d{1,2}|\d+(?:[.,]\d+)?"
# Digits inside a date, a time, a version or a word are not an amount.
_AMOUNT = re.compile(
    rf"(?P<sign>(?<![\w)])[-+])?(?:(?P<before>{_BEFORE}) ?(?P<inner>-)?|(?<![\w])(?<!\d[.,:/-])(?<![a-z]-))"
    rf"(?P<digits>{_DIGITS})(?![.,:/-]?\d)(?: ?(?P<after>{_AFTER})(?! ?\d))?(?:(?![a-z])|(?=x\b))"
)


@dataclass(frozen=True)
class Amount:
    value: Decimal
    unit: str = ""  # a currency's symbol, or %
    start: int = 0  # in the normal form of the text
    end: int = 0
    signed: bool = False

    def comparable(self, other: "Amount") -> bool:
        """A bare number may be in any currency, but it is not a percentage."""
        return self.unit == other.unit or (not (self.unit and other.unit) and "%" not in (self.unit, other.unit))


def amounts(text: str) -> Iterator[Amount]:
    for found in _AMOUNT.finditer(normal(text)):
        value = _value(found["digits"])
        negative = "-" in (found["sign"], found["inner"])
        unit = _UNITS.get(found["before"] or found["after"] or "", "")
        yield Amount(-value if negative else value, unit, found.start(), found.end(), bool(found["sign"]) or negative)


def amount(text: str) -> Amount | None:
    """The amount, if the text is nothing else. "007" is a code, whose zeros matter."""
    text = normal(text)
    if text in NUMBER_WORDS:
        return Amount(Decimal(NUMBER_WORDS[text]))
    found = next(amounts(text), None)
    return found if found and (found.start, found.end) == (0, len(text)) and not re.match(r"0\d", text) else None


def is_rounded(text: str) -> bool:
    """It has a figure such as "1.2k", which stands for many."""
    return re.search(r"\d[kKM]\b", text) is not None


def holds(seen: Decimal | int, comparison: str, wanted: Decimal | int) -> bool:
    return ("=" in comparison and seen == wanted) or ("<" in comparison and seen < wanted) or (
        ">" in comparison and seen > wanted
    )  # fmt: skip


def _value(digits: str) -> Decimal:
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3})+(\.\d+)?", digits):
        return Decimal(digits.replace(",", ""))
    if "," in digits:
        return Decimal(re.sub("[. ]", "", digits).replace(",", "."))
    return Decimal(digits)
