"""The small phrases of a criterion: a thing, a value, a place."""

import re
from contextlib import suppress
from dataclasses import dataclass

from behave_vdd.contract.criteria.reading import Reading
from behave_vdd.contract.criteria.wording import NUMBER, QUOTED, VALUE, Unreadable
from behave_vdd.contract.expectation import Comparison, Term
from behave_vdd.language.conditions import is_state
from behave_vdd.language.words import singular

_DETERMINERS = re.compile(
    r"^(?:(?:the|an?|any|my|our|your|his|her|their|its|this|that|these|those|both|all(?: of)?|some|(?:site|app)'s"
    r"|(?-i:new|newly \w+|old|same|own|current|existing|saved|updated|edited|changed|corrected|renamed|created|uploaded"
    r"|right|correct|exact|published(?= page)|live(?= page))) )+",
    re.IGNORECASE,
)
_WORD = r"[^\W\d_][\w'&/-]*"
_WORDS = rf"{_WORD}(?: {_WORD}){{0,3}}"
_NAME = rf"[A-ZÀ-Þ][\w'&.-]*(?: (?:[A-ZÀ-Þ][\w'&.-]*|{NUMBER}))*"
# A phrase that holds one of these is a clause, or says more than a check can keep.
_NO_NOUN = re.compile(
    r"(?<!-)\b(?:is|has|not|no|can|that|which|who|whose|when|where|if|unless|because|or|and|but|only|every|each|than"
    r"|it|them|nothing|everything|something|anything|nobody|anyone|with|without|except|before|after|to|in|on|for|from"
    r"|by|at|as|I|me|him|among|amongst|under|within|inside|about|exactly|once|twice|searching|others?|else|shown"
    r"|listed|what|how|why|whether|instead|yet|the|my|its|own|more|fewer|less)\b(?!-)|\bof$"
)
_BARE_TEXT = ("text", "word", "words", "phrase", "string", "value", "content", "line", "sentence", "message")
WHOLE_PAGE = re.compile(
    r"page|screen|site|website|app|application|browser|window|view|system|response|tracker|wiki|blog|notebook"
    r"|(?:search )?results?(?: list| page)?"
)
_SELECTOR = re.compile(r"[#.][A-Za-z]|\w+[#\[]|\w+ > ")
_ANY_LIST = ("list", "table", "listing", "grid")
COLLECTIONS = re.compile(
    r"\b(?:list|listing|table|grid|library|cart|basket|bag|inbox|menu|sidebar|dashboard|column|board|section|tab|tree"
    r"|history|feed|overview|index|catalog(?:ue)?|folder|calendar|panel|header|footer|wishlist|timeline|log|archive"
    r"|trash|bin|queue|directory|gallery|area|region|dialog|modal|navigation|bar|backlog|agenda|schedule|ledger"
    r"|journal|address book|discussion|conversation"
    r"|roster|shelf|playlist|collection|homepage|people|team|summary|profile|account)$"
)
ATTRIBUTES = re.compile(
    r"\b(?:title|name|total|subtotal|sum|status|state|price|cost|amount|balance|quantity|count|counter|badge|date|time"
    r"|email|address|role|priority|description|owner|assignee|author|number|heading|label|score|rating|discount|tax"
    r"|fee|value|type|category|deadline|version|language|currency|reporter|resolution|severity|body|text|content)$"
)
_COMPARISONS: dict[str, Comparison] = {
    "exactly|only|just|precisely": "=",
    "at least|no (?:less|fewer) than|a minimum of": ">=",
    "at most|no more than|up to|a maximum of": "<=",
    "(?:more|greater|higher|larger|later) than|over|above|after": ">",
    "(?:less|fewer|lower|smaller|cheaper|earlier) than|under|below|before": "<",
}
COMPARED = "|".join(_COMPARISONS)


@dataclass(frozen=True)
class Noun:
    name: Term | None = None
    thing: str = ""  # as written, so perhaps plural
    traits: tuple[Term, ...] = ()  # "overdue", in `the overdue invoice "A-1"`


def bare(phrase: str) -> str:
    return _DETERMINERS.sub("", phrase.strip())


def listed(phrase: str) -> list[str]:
    return re.split(r",? (?:and|nor) |, ", re.sub(r"^(?:both|neither) ", "", phrase))


def comparison(words: str) -> Comparison:
    return next((sign for pattern, sign in _COMPARISONS.items() if re.fullmatch(pattern, words.strip())), "=")


def common_words(phrase: str) -> str:
    """A short noun phrase with nothing else in it: "delivery address", "date of birth"."""
    words = bare(phrase)
    if not re.fullmatch(_WORDS, words) or _NO_NOUN.search(words):
        raise Unreadable
    return words


def noun(phrase: str, reading: Reading) -> Noun:
    """`"Red"`, `the tag "Red"`, `the "Red" tag`, `the Red tag`, `Kim Lee`, `it`, `the tag`, `the blue mug`."""
    if re.fullmatch("it|this|that|they|them|he|she|him|her", phrase, re.IGNORECASE):
        meant = reading.it()
        return Noun(meant.name, meant.thing)
    words = bare(phrase)
    if words.casefold() in ("i", "we", "you"):
        raise Unreadable
    for name in (VALUE, _NAME):
        for pattern in (rf"(?:(?P<thing>{_WORDS}):? )?(?P<name>{name})", rf"(?P<name>{name}) (?P<thing>{_WORDS})"):
            if (found := re.fullmatch(pattern, words)) and (name == VALUE or (found["thing"] or "x").islower()):
                thing = common_words(found["thing"]) if found["thing"] else ""
                return _with_traits(Term(text=reading.restored(found["name"])), "" if thing in _BARE_TEXT else thing)
    words = common_words(words)
    age = re.match(r"(?:the|its|my) (new|updated|corrected|old|previous|former) (?:\w+ )?(\w+)$", phrase)
    if age and (given := reading.given(age[2], old=age[1] in ("old", "previous", "former"))):
        return Noun(Term(text=given), "")
    definite = not re.match("(?:an?|any|some) ", phrase, re.IGNORECASE)
    if definite and singular(words) == words:
        if (topic := reading.the(words)) and (" " not in words or topic.thing == words):
            return Noun(topic.name, words)
        modifiers, _, head = words.rpartition(" ")
        names = {topic.name.text.casefold(): topic for topic in reversed(reading.topics) if topic.name}
        if same := names.get(words.casefold()):
            return Noun(same.name, same.thing)
        if is_state(modifiers) and (topic := reading.the(head)) and topic.name:
            return _with_traits(topic.name, words)
        if modifiers and not head.endswith("ed") and (reading.the(head) or modifiers.casefold() in names):
            return Noun(Term(text=modifiers, kind="words"), head)
    return Noun(None, words)


def _with_traits(name: Term, thing: str) -> Noun:
    *modifiers, head = thing.split() or [""]
    traits = tuple(Term(text=word, kind="state") for word in modifiers if is_state(word))
    return Noun(name, " ".join([*(word for word in modifiers if not is_state(word)), head]), traits)


def value(phrase: str, reading: Reading, label: str = "") -> Term:
    """`"Red"`, `at least 3`, `Kim Lee`, `closed`; after a label, any few plain words."""
    if phrase in ("me", "myself"):
        return Term(text=reading.me(), kind="me", label=label)
    if found := re.fullmatch(rf"(?:({COMPARED}) )?({VALUE}|one)", phrase):
        return Term(text=reading.restored(found[2]), label=label, comparison=comparison(found[1] or ""))
    if found := re.fullmatch(rf"(?:({COMPARED}) )?({NUMBER}|one) ({_WORDS})", phrase):
        label = f"{label} {common_words(found[3])}".strip()
        return Term(text=reading.restored(found[2]), label=label, comparison=comparison(found[1] or ""))
    if is_state(state := re.sub("^an? ", "", phrase)) or (not label and re.fullmatch("[a-z]{3,}able", state)):
        return Term(text=state.lower(), kind="state", label=label)
    if re.fullmatch(_NAME, phrase):
        return Term(text=reading.restored(phrase), label=label)
    if label and phrase not in ("correct", "right", "wrong", "valid", "the same", "different", "updated", "changed"):
        return Term(text=common_words(phrase), kind="words", label=label)
    raise Unreadable


def labelled(phrase: str, reading: Reading) -> Term:
    """A value with or without its label: `the email "x"`, `a total of 5`, `"x" as its name`, `a summary`."""
    words = bare(phrase)
    shapes = (
        rf"(?P<value>.+) as (?:the|its|their|my|his|her|an?) (?P<label>{_WORDS})",
        rf"(?P<label>{_WORDS}?)(?: of| as| set to| at|:)? (?P<value>(?:(?:{COMPARED}) )?{VALUE}|{_NAME}|me)",
        rf"(?P<value>{QUOTED}) (?P<label>{_WORDS})",
        r"(?P<label>status|state|priority|severity|resolution|role|type|tag|label|category) (?:of )?(?P<value>.+)",
        r"(?P<value>\w+) (?P<label>status|state|priority|severity|role)",
    )
    try:
        return value(words, reading)
    except Unreadable:
        pass
    for shape in shapes:
        if found := re.fullmatch(shape, words):
            label = common_words(found["label"])
            return value(found["value"], reading, "" if label in _BARE_TEXT else label)
    if re.match("(?:an?|the|its|their|some) ", phrase) and ATTRIBUTES.search(words):
        return Term(kind="any", label=common_words(words))
    return Term(text=common_words(words), kind="words")


def values(phrase: str, reading: Reading) -> list[Term]:
    terms = [labelled(piece, reading) for piece in listed(phrase)]
    # In `the tags "a" and "b"`, the label covers both.
    if len(terms) > 1 and singular(terms[0].label) != terms[0].label:
        return [term if term.label else term.model_copy(update={"label": terms[0].label}) for term in terms]
    return terms


def prose(phrase: str, reading: Reading) -> Term:
    """Reported speech: a quotation, or the words that a page should use."""
    phrase = re.sub(r"^(?:that|to|about|of) ", "", phrase.strip(" :"))
    return Term(text=reading.restored(phrase), kind="exact" if re.fullmatch(VALUE, phrase) else "words")


def named_place(phrase: str, reading: Reading) -> str:
    """The name of what holds the thing: `the queue "Billing"`, `the "Done" column`, `the ticket`."""
    with suppress(Unreadable):
        named = noun(phrase, reading)
        pointed_at = named.name and named.name.kind == "exact" and named.thing and " " not in bare(phrase)
        if named.name and (pointed_at or re.search(QUOTED, phrase)):
            return "" if _SELECTOR.match(named.name.text) else named.name.text
    return ""


def place(phrase: str, reading: Reading) -> str:
    """The words for a place. Empty for the page itself."""
    words = re.sub(r"^(?:list|table|set|page) (?:of|for|with) ", "", bare(phrase))
    words = " ".join(bare(piece) for piece in re.split(" (?:of|for|in|on) ", words))
    if _NO_NOUN.search(words) or re.match(r"(?:top|bottom|end|place)\b", words) or len(words.split()) > 6:
        raise Unreadable
    text = reading.restored(words).replace("'s ", " ")
    if _SELECTOR.match(text):  # a CSS selector is nothing that a customer can see
        raise Unreadable
    return "" if WHOLE_PAGE.fullmatch(text) or text in _ANY_LIST else text
