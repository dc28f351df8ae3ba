"""Criteria about the order of a whole list: "the products are sorted by price, lowest first"."""

import re
from collections.abc import Sequence

from behave_vdd.contract.criteria import nouns
from behave_vdd.contract.criteria.reading import Reading, Rules, part
from behave_vdd.contract.criteria.wording import QUOTED, Unreadable
from behave_vdd.contract.expectation import Check, Sorted
from behave_vdd.language.words import singular

rule = Rules()

_UP = (
    "ascending|increasing|(?:lowest|cheapest|smallest|oldest|earliest|soonest) first|low(?:est)? to high(?:est)?|A to Z"
)
_DOWN = (
    "descending|decreasing|(?:highest|dearest|most expensive|largest|biggest|newest|latest) first"
    "|high(?:est)? to low(?:est)?|Z to A"
)
_WAY = rf"(?:,? \(?(?:in |from |with the )?(?:(?P<up>{_UP})|(?P<down>{_DOWN}))(?: order)?\)?)?"
_SORTED = r"(?P<what>they|(?:the|my) \w+(?: list)?) is (?:sorted|ordered|listed|shown)"


@rule(
    rf"(?P<what>they|(?:the|my) \w+(?: list)?) is (?:sorted|ordered) by (?P<by>{QUOTED}|[a-z ]+?){_WAY}",
    rf"{_SORTED} (?P<by>)(?:alphabetically|in alphabetical order){_WAY}",
)
def in_order(found: re.Match[str], reading: Reading) -> Sequence[Check]:
    by = (
        reading.restored(found["by"])
        if re.match(QUOTED, found["by"])
        else found["by"] and nouns.common_words(found["by"])
    )
    if re.search("relevance|popular|:", by):
        raise Unreadable  # no page shows it, or it is the name of a menu's option
    thing = "" if found["what"] == "they" else singular(nouns.place(found["what"], reading).removesuffix(" list"))
    descending = bool(part(found, "down")) if part(found, "down") or part(found, "up") or not by else None
    return [Sorted(thing=thing, by=by, descending=descending)]
