"""Patterns over tokens, written as the wording that they match: `take (ownership|charge) of {it}`.

    (a|b c)   one of these             {slot}   tokens of the slot's sort, kept under its name
    [a b]     may be absent            ...      any words that hold no name or value
    <a|b>     what follows starts so   <! a>    what follows does not start so

A word in a pattern never matches a name or a value. "a", "i", "me" and "my" stand for their other forms too.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from behave_vdd.language.nouns import FIELDS, PEOPLE, STATES, THINGS, among
from behave_vdd.language.scanning import Token, Tokens, covered

Slots = dict[str, Tokens]

# A token is matched as its word, a slash, and one letter for each sort that it belongs to.
_SORTS = {"t": THINGS, "f": FIELDS, "p": PEOPLE, "s": frozenset(STATES)}
_LITERAL_SORTS = {"money": "m", "file": "d", "number": "n", "date": "w"}
_ANY = r"(?:\S+ )"
_PLAIN = r"(?:[^§^ ]+ )"
_MODIFIER = r"(?:(?!(?:a|an|the|and|to|in|on|of|for|with|from|as|that|,|'s)/)[^§ ]+ )"
_NAME = r"(?:§/\w* |(?:\^/ )+)"
_SLOTS = {
    "it": f"{_ANY}+?",
    "other": f"{_ANY}+?",
    "rest": f"{_ANY}*",
    "word": _PLAIN,
    "value": r"§/\w* ",
    "text": r"§/\w*q ",
    "money": r"§/m\w* ",
    "number": r"§/n\w* ",
    "date": r"§/w\w* ",
    "measure": r"§/[mnw]\w* ",
    "file": r"§/d\w* ",
    "name": _NAME,
    "kind": rf"{_MODIFIER}{{0,3}}\S+/t\w* ",
    "field": rf"{_MODIFIER}{{0,2}}\S+/t?f\w* ",
    "state": r"\S+/\w*s ",
    "person": (
        rf"{_NAME}|(?:him|her|them|me|(?:my|him|her)self|everyone|everybody)/ |{_ANY}{{0,3}}?\S+/\w*p\w* {_NAME}?"
    ),
}
_ALIKE = {
    "a": "a|an|another",
    "an": "a|an|another",
    "i": "i|we|he|she|they",
    "me": "me|us|myself|ourselves|herself|himself|themselves",
    "my": "my|our|his|her|their",
}
_PIECE = re.compile(r"\{\w+\}|\.\.\.|<!|[()\[\]<>|]|[^\s()\[\]<>|]+")
_MARKS = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "<": "(?=", "<!": "(?!", ">": ")", "|": "|"}


def match(pattern: str, tokens: Tokens) -> Slots | None:
    """What each slot holds, if the pattern covers all of the tokens."""
    found = _compiled(pattern).fullmatch(_sorted_outline(tokens))
    return {slot: covered(tokens, found, slot) for slot in found.groupdict()} if found else None


def fits(pattern: str, tokens: Tokens) -> bool:
    return match(pattern, tokens) is not None


def starts(pattern: str, tokens: Tokens) -> int:
    """How many of the first tokens the pattern covers."""
    found = _compiled(pattern).match(_sorted_outline(tokens))
    return len(found[0].split()) if found else 0


def reworded(tokens: Tokens, wordings: Mapping[str, str], **known: Tokens) -> Tokens | None:
    """The tokens in the wording of the first pattern that they match. Each pattern spells out its first word."""
    first = tokens[0].word if tokens else ""
    for pattern, wording in wordings.items():
        if first and first in pattern and (slots := match(pattern, tokens)) is not None:
            return worded(wording, **known, **slots)
    return None


def worded(wording: str, **slots: Tokens) -> Tokens:
    """Tokens for words that the sentence only implies, around those that it has."""
    tokens: list[Token] = []
    for piece in wording.split():
        if piece.startswith("{"):
            tokens += slots[piece[1:-1]]
        else:
            tokens.append(Token(piece, "word" if piece[0].isalpha() else "mark", piece, spaced=piece[0].isalpha()))
    return tuple(tokens)


@lru_cache(maxsize=512)
def _compiled(pattern: str) -> re.Pattern[str]:
    parts, kept = [], set[str]()
    is_looking_ahead = False
    for piece in _PIECE.findall(pattern):
        slot = piece.strip("{}")
        if piece in _MARKS:
            is_looking_ahead = piece.startswith("<") or (is_looking_ahead and piece != ">")
            parts.append(_MARKS[piece])
        elif piece == "...":
            parts.append(f"{_PLAIN}*?")
        elif slot == piece:
            parts.append(rf"(?:{_ALIKE.get(piece, re.escape(piece))})/\w* ")
        elif is_looking_ahead or slot in kept:
            parts.append(f"(?:{_SLOTS[slot.rstrip('2')]})")
        else:
            kept.add(slot)
            parts.append(f"(?P<{slot}>{_SLOTS[slot.rstrip('2')]})")
    return re.compile("".join(parts))


@lru_cache(maxsize=4096)
def _sorted_outline(tokens: Tokens) -> str:
    return "".join(map(_sorted, tokens))


def _sorted(token: Token) -> str:
    if token.literal:
        return f"§/{_LITERAL_SORTS.get(token.shape, '')}{'q' * token.quoted} "
    return "^/ " if token.capital else _with_sorts(token.word)


@lru_cache(maxsize=4096)
def _with_sorts(word: str) -> str:
    return f"{word}/{''.join(letter for letter, nouns in _SORTS.items() if among(word, nouns))} "
