"""A noun phrase as a kind of thing and a name."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from behave_vdd.language.function_words import AUXILIARIES, DETERMINERS, OBJECT_PRONOUNS, PRONOUNS
from behave_vdd.language.nouns import (
    COLOURING,
    CONTROLS,
    FIELDS,
    KIND_WORDS,
    MEASURES,
    NUMBER_WORDS,
    SELECTORS,
    STATES,
    THINGS,
    among,
    ends_in,
)
from behave_vdd.language.scanning import Shape, Token, Tokens, outline, spell
from behave_vdd.language.words import listed, singular

_ARTICLES = {"an": "a", "another": "a", "these": "this", "that": "this", "those": "this"} | dict.fromkeys(
    listed("our, his, her, their, your"), "my"
)
_LENGTH = re.compile(r"\d+[- ](?:minute|hour|day)")
_STARS = re.compile(r"(\d)[- ]star")
_COMPOUNDS = FIELDS | THINGS
_NOT_NAMES = (
    PRONOUNS | AUXILIARIES | listed("not, never, or, if, than, then, what, how, why, nor, neither, either, yet")
)
# Beside an exact name, these pick nothing: `the duplicate contact "Kim L"`.
_IDLE_BESIDE_A_NAME = listed("duplicate, other, both, recent, invalid, remaining, latest, newest, only")
_SPELLED_OUT_STATES = listed("live, offline, online, done, back, open, closed")


@dataclass(frozen=True, slots=True)
class Noun:
    article: str = ""  # a, the, my, its, this or none
    pronoun: str = ""
    kind: str = ""  # as written: "blog posts"
    name: str = ""
    shape: Shape = "word"  # of the name
    quoted: bool = False
    words: str = ""  # kind and name as written, without the article
    states: tuple[str, ...] = ()  # "private", "high priority"
    count: int = 0
    new: bool = False
    owner: "Noun | None" = None
    vague: bool = False  # it holds words that a name and a kind do not account for

    @property
    def thing(self) -> str:
        return singular(self.kind)

    @property
    def proper(self) -> bool:
        """It has a real name, rather than words that describe it."""
        return bool(self.name) and (self.quoted or not self.name.islower())

    @property
    def plural(self) -> bool:
        return self.thing != self.kind


@lru_cache(maxsize=4096)
def noun(tokens: Tokens) -> Noun:
    words = [token.word for token in tokens]
    if len(words) == 1 and words[0] in OBJECT_PRONOUNS | {"this", "that", "one"} and not tokens[0].capital:
        return Noun(pronoun=words[0])
    if "of" in words[1:-1] and (split := _split_at_of(tokens, words.index("of", 1))):
        return split
    if "'s" in words[1:-1]:
        at = len(words) - 1 - words[-2::-1].index("'s") - 1
        return replace(noun(tokens[at + 1 :]), article="the", owner=noun(tokens[:at]))
    article = ""
    if len(tokens) > 1 and words[0] in DETERMINERS and not tokens[0].capital:
        article, tokens = _ARTICLES.get(words[0], words[0]), tokens[1:]
    count = _count(tokens[:1]) if len(tokens) > 1 and not article else 0
    tokens = tokens[bool(count) :]
    if count and len(tokens) > 1 and tokens[0].word in ("x", "more"):
        tokens = tokens[1:]
    return _described(tokens, Noun(article=article, count=count, new=article == "a" or words[:1] == ["new"]))


def _count(tokens: Tokens) -> int:
    if len(tokens) != 1 or tokens[0].quoted:
        return 0
    text = tokens[0].text
    return int(text) if text.isdecimal() and len(text) < 4 else NUMBER_WORDS.get(tokens[0].word, 0)


def _split_at_of(tokens: Tokens, at: int) -> Noun | None:
    before, after = tokens[:at], tokens[at + 1 :]
    is_name = before[-1].capital and after[0].capital
    if is_name or among(outline(tokens[at - 1 : at + 2]), FIELDS):
        return None
    head = noun(before)
    if _count(before) or ((among(head.words, MEASURES) and head.count) or head.words == "list"):
        return replace(noun(after), count=_count(before) or head.count)
    return replace(head, owner=noun(after))


def _described(tokens: Tokens, found: Noun) -> Noun:
    states: list[str] = []
    size = next((size for size in (1, 2) if len(tokens) > size and _LENGTH.fullmatch(spell(tokens[:size]))), 0)
    if found.new and size:
        states, tokens = [f"{spell(tokens[:size])} duration"], tokens[size:]
    elif found.new and len(tokens) > 1 and (measure := _measure(*tokens[:2])):
        states, tokens = [measure], tokens[1:]
    idle = COLOURING | _IDLE_BESIDE_A_NAME if any(token.quoted for token in tokens) else COLOURING
    compounds = FIELDS if found.new else _COMPOUNDS
    while len(tokens) > 1 and not tokens[0].named and not among(outline(tokens[:2]), compounds):
        word = tokens[0].word
        if found.new and (word in STATES or word.endswith(("-priority", "-severity"))):
            states.append(word.replace("-priority", " priority").replace("-severity", " severity"))
        elif found.new and len(tokens) > 2 and tokens[1].word in ("priority", "severity"):
            states.append(outline(tokens[:2]))
            tokens = tokens[1:]
        elif not found.new and word in STATES and word != "draft" and any(token.quoted for token in tokens[2:]):
            pass  # how it is now: `my private bookmark "A"`
        elif word not in idle and not (word in ("first", "second", "third") and found.new):
            break
        tokens = tokens[1:]
    vague = outline(tokens[:1]) == "'s" or any(_is_vague(tokens[at:]) for at in range(len(tokens)))
    found = replace(found, words=spell(tokens), states=tuple(states), vague=vague)
    kind, name = _kind_and_name(tokens, found)
    if len(name) > 1 and any(token.quoted for token in name):
        return replace(found, vague=True)
    if len(name) == 1 and name[0].quoted and _runs_on(tokens, name[0]):
        return replace(found, vague=True)
    shape = name[0].shape if len(name) == 1 else "word"
    quoted = len(name) == 1 and name[0].literal
    words = " ".join(token.word or token.text.lower() for token in kind)
    return replace(found, kind=words, name=spell(name), shape=shape, quoted=quoted)


def _measure(token: Token, following: Token) -> str:
    """ "a $5 tip", "a cash payment" and "a 5-star review" give a value before its field."""
    if token.quoted:
        return ""
    if token.word in ("cash", "card", "cheque") and following.word == "payment":
        return f"{token.text} method"
    if stars := _STARS.fullmatch(token.text):
        return f"{stars[1]} rating"
    return f"{token.text} amount" if token.shape == "money" or token.text.endswith("%") else ""


def _runs_on(tokens: Tokens, name: Token) -> bool:
    """Words after the name are no part of its kind: `the post "Hi" offline`."""
    at = tokens.index(name)
    before, after = outline(tokens[:at]), outline(tokens[at + 1 :])
    if not after or ends_in(after, THINGS | FIELDS | CONTROLS):
        return False
    return ends_in(before, THINGS | FIELDS) or tokens[-1].word in _SPELLED_OUT_STATES or tokens[-1].word in STATES


def _is_vague(tokens: Tokens) -> bool:
    first = tokens[0]
    if first.shape == "mark":
        return first.word != "'s"
    is_grammar = first.word in SELECTORS or first.word in _NOT_NAMES or first.word in DETERMINERS | OBJECT_PRONOUNS
    return is_grammar and not first.capital and not among(outline(tokens[:2]), FIELDS)


def _kind_and_name(tokens: Tokens, found: Noun) -> tuple[Tokens, Tokens]:
    quotes = [at for at, token in enumerate(tokens) if token.quoted]
    quotes = quotes or [at for at, token in enumerate(tokens) if token.shape in ("url", "email")]
    if len(quotes) == 1:
        before, after = tokens[: quotes[0]], tokens[quotes[0] + 1 :]
        return before + after, tokens[quotes[0] : quotes[0] + 1]
    first = next((at for at, token in enumerate(tokens) if token.named), None)
    is_last = first is not None and (tokens[-1].named or not among(tokens[-1].word, THINGS))
    if first and is_last and (ends_in(outline(tokens[:first]), THINGS | FIELDS) or tokens[first].literal):
        return tokens[: first - (first > 1 and tokens[first - 1].word == "number")], tokens[first:]
    is_an_initialism = first == 0 and tokens[0].text.isupper() and len(tokens) > 1 and not tokens[-1].named
    if found.new and (first is None or is_an_initialism):  # "an API token"
        return tokens, ()
    head = _head_length(tokens, found)
    if head:
        return tokens[-head:], tokens[:-head]
    is_a_field = ends_in(outline(tokens), FIELDS)  # "the country code"
    if len(tokens) > 1 and tokens[0].word in THINGS and first != 0 and not is_a_field and not found.article:
        size = 2 if len(tokens) > 2 and tokens[0].word in KIND_WORDS and tokens[1].word in THINGS else 1
        return tokens[:size], tokens[size:]
    return (), tokens


def _head_length(tokens: Tokens, found: Noun) -> int:
    """How many of the last tokens name a kind of thing."""
    if not tokens or not among(tokens[-1].word, THINGS) or (tokens[-1].capital and not found.new):
        return 0
    if tokens[0].capital and not found.article:
        return 0  # "Packing list" is all name
    is_compound = len(tokens) > 1 and not tokens[-2].capital and tokens[-2].word in KIND_WORDS
    return 2 if is_compound or (len(tokens) > 1 and among(outline(tokens[-2:]), THINGS)) else 1
