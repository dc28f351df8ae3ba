"""The vocabulary of the web: which labels mean the same, and what a label says about its control.

The words themselves are data, in `web.toml`.
"""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from behave_vdd.language.words import normal, singular, stem

Phrase = tuple[str, ...]

SYNONYM = 0.9
INFLECTION = 0.8
PART = 0.65  # "name" in "first name"
KINDRED = 0.55
LONGEST_PHRASE = 4
FILLER = frozenset({
    "a", "an", "the", "my", "your", "our", "their", "his", "her", "its", "this", "that", "these", "of", "please",
    "i", "me", "is", "s", "i'm",
})  # fmt: skip
# Alone these are labels ("To", "From"); beside other words they carry little.
LINKING = frozenset({"to", "for", "in", "on", "at", "and", "or", "with", "by", "as", "about", "from", "it", "them"})
_WORD = re.compile(r"[^\W_]+(?:'(?:t|m)\b)?")


@lru_cache(maxsize=20_000)
def phrase(text: str) -> Phrase:
    """The words of a label that carry meaning, each in the singular."""
    words = _WORD.findall(plain := normal(text))
    kept = [word if word == "news" else singular(word) for word in words if word not in FILLER]
    return tuple(kept or words or plain.split())


@cache
def knowledge() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("web.toml").read_text("utf-8"))


def listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",")]


def same_meaning(a: str, b: str) -> bool:
    """The labels are the same words, or plain synonyms word for word: "Add user" and "New person"."""
    ours, theirs = _units(a), _units(b)
    if "".join(phrase(a)) == "".join(phrase(b)):
        return bool(ours)
    return len(ours) == len(theirs) and min(_covered(ours, theirs), _covered(theirs, ours)) >= SYNONYM


def synonyms(text: str) -> list[str]:
    """Other labels for the same thing."""
    groups = sorted(_groups("synonyms").get(phrase(text), ()))
    found = (other for group in groups for other in listed(knowledge()["synonyms"][group]))
    return [other for other in dict.fromkeys(found) if phrase(other) != phrase(text)]


def mentions(label: str, wanted: str) -> float:
    """How much of `wanted` the label holds, from 0 to 1, whatever else it says."""
    return _covered(_units(wanted), _units(label))


@lru_cache(maxsize=50_000)
def closeness(wanted: str, label: str) -> float:
    """From 0 to 1: the label holds what is wanted, and little else."""
    if not (held := mentions(label, wanted)) or opposed(wanted, label):
        return 0
    return held * (0.6 + 0.4 * mentions(wanted, label))


def opposed(a: str, b: str) -> bool:
    """One says the opposite of the other: "accept" and "Decline", "publish" and "Unpublish"."""
    ours, theirs = set(_spans(a)), set(_spans(b))
    for one, other in _opposites():
        if ours & one and theirs & other and not (ours & other or theirs & one):
            return True
    only_ours, only_theirs = set(phrase(a)) - set(phrase(b)), set(phrase(b)) - set(phrase(a))
    return any(
        prefix + word in others
        for words, others in ((only_ours, only_theirs), (only_theirs, only_ours))
        for word in words
        for prefix in ("un", "de", "dis")
    )


def says(label: str, *cues: str) -> bool:
    """The label holds a phrase of one of these cues: `says("Log in now", "sign-in")`."""
    return any(not _cue(cue).isdisjoint(_spans(label)) for cue in cues)


def says_only(label: str, *cues: str) -> bool:
    """The whole label is a phrase of one of these cues."""
    return any(phrase(label) in _cue(cue) for cue in cues)


def begins_with(label: str, *cues: str) -> bool:
    """The label leads with a phrase of one of these cues, as a command does: "Post reply", but not "Blog post"."""
    words = phrase(label)
    return any(words[:length] in _cue(cue) for cue in cues for length in range(1, LONGEST_PHRASE + 1))


def besides(label: str, *cues: str) -> str:
    """What the label says apart from these cues: "group", of "Add a new group"."""
    words = list(phrase(label))
    for length in range(LONGEST_PHRASE, 0, -1):
        for start in range(len(words) - length + 1):
            if any(tuple(words[start : start + length]) in _cue(cue) for cue in cues):
                words[start : start + length] = [""] * length
    return " ".join(word for word in words if word and word not in LINKING)


def field_names(kind: str) -> list[str]:
    """The labels of fields that take this kind of value, the likeliest first."""
    return listed(knowledge()["fields"][kind]) if kind in knowledge()["fields"] else []


def stand_ins(field: str) -> list[str]:
    """What a form may call this field when it does not use the word: "source" or "old", for "From"."""
    return _looked_up("stand-ins", field)


def other_verbs(verb: str) -> list[str]:
    """What a thing's own button may say for this verb: "Reserve", for "book"."""
    return _looked_up("other-verbs", verb)


def whereabouts(topics: Iterable[str]) -> list[str]:
    """The places that usually hold such things: a password is under account or settings."""
    spans = {span for topic in topics for span in _spans(topic)}
    table: dict[str, str] = knowledge()["whereabouts"]
    return [place for things, places in table.items() if spans & _phrases(things) for place in listed(places)]


def route(verb: str) -> list[str]:
    """The places that this kind of goal goes through."""
    return listed(knowledge()["routes"][verb]) if verb in knowledge()["routes"] else []


def states(verb: str) -> list[str]:
    """The states that a verb leaves a thing in. `+x` and `-x` are a box called x, ticked and unticked."""
    return listed(knowledge()["states"][verb]) if verb in knowledge()["states"] else []


def verbs_for(state: str) -> list[str]:
    """The verbs that leave a thing in this state: "close" and "resolve", for "closed"."""
    return [verb for verb, reached in knowledge()["states"].items() if normal(state) in listed(reached)]


@lru_cache(maxsize=2000)
def _looked_up(table: str, words: str) -> list[str]:
    rows: dict[str, str] = knowledge()[table]
    return [other for names, others in rows.items() if phrase(words) in _phrases(names) for other in listed(others)]


@cache
def _phrases(text: str) -> frozenset[Phrase]:
    return frozenset(phrase(part) for part in listed(text))


def _cue(name: str) -> frozenset[Phrase]:
    return _phrases(knowledge()["cues"][name])


@cache
def _opposites() -> list[tuple[frozenset[Phrase], frozenset[Phrase]]]:
    pairs = [(_phrases(one), _phrases(other)) for one, other in knowledge()["opposites"]]
    return pairs + [(other, one) for one, other in pairs]


@cache
def _groups(table: str) -> dict[Phrase, set[int]]:
    groups: dict[Phrase, set[int]] = {}
    for number, group in enumerate(knowledge()[table]):
        for member in _phrases(group):
            groups.setdefault(member, set()).add(number)
    return groups


@lru_cache(maxsize=20_000)
def _spans(text: str) -> tuple[Phrase, ...]:
    words = phrase(text)
    lengths = range(1, LONGEST_PHRASE + 1)
    return tuple(words[start : start + length] for length in lengths for start in range(len(words) - length + 1))


@lru_cache(maxsize=20_000)
def _units(text: str) -> tuple[Phrase, ...]:
    """The label cut into units of meaning, so that "sign in" and "first name" each count once."""
    words, known, units = phrase(text), _groups("synonyms"), []
    while words:
        length = next((n for n in range(min(LONGEST_PHRASE, len(words)), 1, -1) if words[:n] in known), 1)
        units.append(words[:length])
        words = words[length:]
    return tuple([unit for unit in units if len(unit) > 1 or unit[0] not in LINKING] or units)


def _covered(wanted: tuple[Phrase, ...], offered: tuple[Phrase, ...]) -> float:
    if not wanted or not offered:
        return 0
    return sum(max(_likeness(unit, other) for other in offered) for unit in wanted) / len(wanted)


@lru_cache(maxsize=200_000)
def _likeness(a: Phrase, b: Phrase) -> float:
    if "".join(a) == "".join(b):
        return 1
    if _share("synonyms", a, b):
        return SYNONYM
    if len(a) == len(b) == 1 and stem(a[0]) == stem(b[0]) and "news" not in a + b:
        return INFLECTION
    if set(a) < set(b) or set(b) < set(a):
        return PART
    return KINDRED if _share("kindred", a, b) else 0


def _share(table: str, a: Phrase, b: Phrase) -> bool:
    groups = _groups(table)
    return a in groups and b in groups and not groups[a].isdisjoint(groups[b])
