"""Other ways to say what the grammar reads: "it drops off the list" is "it is not in the list".

They are data, in `paraphrases.txt`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from behave_vdd.contract.criteria.reading import ACTOR, compiled
from behave_vdd.contract.criteria.wording import DATE, NUMBER, QUOTED, VALUE

# Each of these is caught under its own name, so that the plain wording can repeat it.
_CAUGHT = {
    "a": ".+?",
    "b": ".+",
    "i": "I|we|he|she|they|the (?:user|customer|visitor|shopper)",
    "actor": ACTOR,
    "not": "(?:not )?",
    "name": rf"{VALUE}|(?-i:(?!I\b)[A-Z]\w+(?: [A-Z]\w*)*)",
    "value": VALUE,
    "query": VALUE,
    "quoted": QUOTED,
    "count": rf"(?:(?:only|just|exactly|at least|at most) )?(?:{NUMBER}|one)",
    "place": r"(?:the|my|our|his|her|their) .+",
    "role": "author|reporter|owner|assignee|creator|submitter|organi[sz]er|poster|payer|manager|speaker",
}
_WORDS = {
    "site": r"it|the (?:\w+ )?\w+",
    "me": "me|us|him|her|them",
    "my": "my|our|his|her|their",
    "the": "the|its|my|our|his|her|their|an?",
    "number": NUMBER,
    "date": DATE,
    "error": r"(?:(?:an?|any) )?(?:errors?|problems?|complaints?|hitch|trouble)(?: messages?)?",
    "searching": r"(?:searching|a search|looking|the search|(?:when|if) \w+ search(?:es)?) for",
    "finds": "finds?|gets?|sees?|returns?|brings? up|shows?|lists?|gives?|yields?|is shown",
}


def paraphrases(clause: str) -> Iterator[str]:
    for pattern, plain in paraphrase_table():
        if found := compiled(pattern).fullmatch(clause):
            yield plain.format_map(defaultdict(str, found.groupdict("")))


@cache
def paraphrase_table() -> list[tuple[str, str]]:
    table, plain = [], ""
    for line in Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines():
        if line.startswith(" "):
            table.append((re.sub(r"(?<!\?P)<(\w+)>", _expanded, line.strip()), plain))
        elif not line.startswith("#"):
            plain = line.replace("<", "{").replace(">", "}")
    return table


def _expanded(slot: re.Match[str]) -> str:
    name = slot[1]
    return f"(?P<{name}>{_CAUGHT[name]})" if name in _CAUGHT else f"(?:{_WORDS[name]})"
