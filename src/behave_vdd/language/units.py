"""Units of measure, as people and pages write them."""

from behave_vdd.language.words import singular

_SPELLINGS = (
    "second sec", "minute min", "hour hr h hourly", "day daily", "week wk weekly", "month mo monthly",
    "year yr yearly annual annually", "mg", "g gram", "kg kilo kilogram", "lb", "oz ounce", "mm", "cm", "km",
    "mile mi", "ml", "l litre liter", "kb", "mb", "gb", "tb",
)  # fmt: skip
_UNITS = {word: words.split()[0] for words in _SPELLINGS for word in words.split()}


def unit_of(word: str) -> str:
    """One name for all of a unit's spellings. Empty for any other word."""
    return _UNITS.get(singular(word.lower()), "")
