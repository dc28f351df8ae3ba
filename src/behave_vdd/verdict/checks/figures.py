"""Which of the figures in a text is the label's own."""

import re

from behave_vdd.contract.expectation import Term
from behave_vdd.evidence.page import Text
from behave_vdd.language.dates import dates
from behave_vdd.language.lexicon import KINDRED, mentions
from behave_vdd.language.units import unit_of
from behave_vdd.language.words import normal, tokens
from behave_vdd.verdict.checks.labels import role_of
from behave_vdd.verdict.checks.matching import is_number

_OLD = r"(?:was|formerly|previous(?:ly)?|old|original|opening|rrp)\b"
_FORMER = re.compile(rf"{_OLD}\D{{0,10}}[\d.,]*\W*$", re.IGNORECASE)
_FIGURE = r"[-+]?[$£€¥₹]?\d[\d.,]*"
_ASIDE = re.compile(rf"\b(?:{_OLD}|(?:you )?sav(?:e|ed|ing)|incl\w*\.?|plus):? {_FIGURE}|(?<=\d) \([^()]*\d[^()]*\)")
_SHARE = re.compile(rf"(?<![\d/.,])(?P<part>{_FIGURE})(?: [a-z]+)?(?: out of | of | ?/ ?)(?P<whole>{_FIGURE})(?![\d/])")
_MEASURE = re.compile(rf"{_FIGURE} ?(?:per |an? |/ ?)?(?P<unit>[a-z]+)(?P<ago> ago)?")
_TWO_FIGURES = re.compile(r"[$£€¥₹]\d[\d.,]* [$£€¥₹]\d")
_OFFER = re.compile(r"(?:use|get|spend|enter|upgrade|subscribe) \w+ \w+ ", re.IGNORECASE)


def is_in_force(text: Text, term: Term) -> bool:
    """Not an old figure, unless that is what is asked for, nor one that is only on offer."""
    is_old = _FORMER.match(text.text) or _FORMER.match(text.column)
    return not (is_old and not re.match(_OLD, term.label)) and not (term.label and _OFFER.match(text.text))


def has_two_prices(words: str) -> bool:
    """Side by side, so one of them may be out of date."""
    return _TWO_FIGURES.search(words) is not None


def figures_of(term: Term, words: str) -> str:
    """Without the figures that only accompany the label's own: "3 of 12", "£9 (you saved £2)", "1 May to 4 May"."""
    if not term.label or not any(map(str.isdigit, term.text)):
        return words
    role, words = role_of(term.label), normal(words)
    if not is_number(term):
        span = sorted(dates(words), key=lambda written: written.start) if role in ("start", "end") else []
        return words if len(span) != 2 else words[: span[0].end] if role == "start" else words[span[1].start :]
    words = re.sub(r"^\(([$£€¥₹][\d.,]+)\)$", r"-\1", words)  # as accountants write a debt
    ours = {unit_of(word) for word in tokens(term.label)} - {""}
    words = _MEASURE.sub(
        lambda seen: " " if seen["ago"] or (ours and unit_of(seen["unit"]) not in ("", *ours)) else seen[0], words
    )
    if role not in ("discount", "tax", "shipping") and not re.match(_OLD, term.label):
        words = _ASIDE.sub(lambda aside: aside[0] if mentions(aside[0], term.label) >= KINDRED else " ", words)
    return _SHARE.sub(lambda share: share["whole" if role == "limit" or term.label == "budget" else "part"], words)
