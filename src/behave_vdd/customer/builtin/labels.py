"""Whether a step's words are those of a field's label, or of one of its options."""

import re

from behave_vdd.customer.builtin.spelling import split_time
from behave_vdd.evidence.page import Control
from behave_vdd.language.lexicon import LINKING, closeness, mentions, opposed, phrase, same_meaning
from behave_vdd.language.words import normal

CLEAR = 0.7  # enough to overwrite what a field holds
_DETAILS = re.compile(r" ?[(\[<|·•] ?| - |[,:] ")  # what sets off an option's name: "Work – 2 High Street"


def label_fit(words: str, control: Control) -> float:
    """How well a field's label, or failing that its markup, answers to these words."""
    name = re.sub(r"\(.*?\)|(?<=\w)[:.] .{12,}", " ", control.name).strip() or control.name  # without its help
    if opposed(words, name):
        return 0
    named = closeness(words, name)
    if words in LINKING and words in phrase(name)[:1] + phrase(name)[-1:]:  # "to", for "To account" or "Transfer to"
        named = max(named, 0.85)
    if named < CLEAR and name and mentions(words, name) >= 0.9:  # "delivery city" for "City"
        named = max(named, 0.72 if mentions(name, " ".join(phrase(words)[-1:])) >= 0.9 else 0.6)
    return max(named, (0.74 if name else 0.85) * mentions(control.hints, words), 0.8 * closeness(words, control.column))


def option_for(text: str, options: list[str], *, whole: bool = False) -> str | None:
    """The option that is this text, perhaps with details after it; else the only one that means or holds it."""
    is_a_time = bool(text) and not split_time(text)[0]
    for matches in (
        lambda option: normal(option) == normal(text),
        lambda option: phrase(option) == phrase(text),
        lambda option: is_a_time and split_time(re.split(r" ?- ?| to | \(", normal(option))[0]) == split_time(text),
        lambda option: normal(text) in _DETAILS.split(normal(option))[:2],
        lambda option: same_meaning(option, text),
        lambda option: not (whole or is_a_time) and mentions(option, text) >= 0.8 and not opposed(option, text),
    ):
        if len(found := list(dict.fromkeys(filter(matches, options)))) == 1:
            return found[0]
    return None
