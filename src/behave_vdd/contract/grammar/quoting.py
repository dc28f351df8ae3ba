"""Puts the quotes that an author left out, so that no later rule takes the words of a name for grammar."""

import re
from functools import lru_cache

from behave_vdd.contract.grammar.patterns import starts, worded
from behave_vdd.contract.grammar.subjects import verb_at
from behave_vdd.language.function_words import DETERMINERS
from behave_vdd.language.nouns import FIELDS, THINGS, among
from behave_vdd.language.scanning import Token, Tokens, shape_of, spell
from behave_vdd.language.verbs import PURPOSES
from behave_vdd.language.words import listed, singular

_BEFORE_A_NAME = "((called|named|titled|entitled|headed) [:]|the (title|subject|summary|headline) [:] <{name}>)"
_BEFORE_A_TEXT = (
    "((saying|stating|explaining|noting|to say|(that|which|it) (says|explains|states)) [that|:]"
    "|(comment|comments|reply|replies|answer|answers|report|reports|explain|explains) that <! {kind}>"
    "|a (note|comment|message|reply|remark) that <the|it|i|we|this|my|there>|the "
    "(description|message|text|comment|body) [:] <{name}>)"
)
_BEFORE_A_CHORE = "(task|todo|to-do|reminder) (to|:)"
_OPENERS = listed("""called, named, titled, entitled, headed, the, saying, stating, explaining, noting, to, that, which,
    it, comment, comments, reply, replies, answer, answers, report, reports, explain, explains, task, todo, to-do,
    reminder, a""")
# What can follow a text and be no part of it.
_AFTER_A_TEXT = (
    "([,] (with|and|using) [a|the|my|its] ({field} [of|set to|as|is|:] {name}|{word} (priority|severity))"
    "|[,] (in|on|to|under|for) [the|my] ({kind} {text}|{text})|, (with|and|then|assigned|tagged|due)|and then)"
)
_AFTER_A_NAME = (
    "(,|:|saying|containing|because|so that|(that|which) (says|reads|has|contains|is)|whose|(assigned|due) (to|on|by)"
    "|due {value}|tagged|(with|and) [a|the|my|its] ({field}|{text})|(in|on|to|under|for) (the|my) {kind}"
    "|(in|on|to|under|for|at|from|with|by) [the|my] ({name}|{kind} {name})|with (the following|this|these)|as a)"
)
_LINKED_FIELD = (
    "((assigned|reported|paid|posted|sent|due|created|valid|published) (to|by|on|from|until|at)"
    "|(date|number|place|time|year|country|type|method|point) of <! the|my|a|it|this|that> {word} [per {word}]"
    "|{word} per {word}|next {word} [{field}]|(first|last) {word} (date|time))"
)
_APPOSITION = "(,|:) {name} <! 's|:|is>"


@lru_cache(maxsize=4096)
def with_quotes(tokens: Tokens) -> Tokens:
    tokens, at = _with_the_way_to_recovery_unquoted(tokens), 0
    while at < len(tokens):
        tokens = _with_a_quoted_field(tokens, at) if tokens[at].word == "the" else tokens
        tokens = _with_a_quote_after(tokens, at) if tokens[at].word in _OPENERS else tokens
        if _awaits_a_name(tokens, at) and starts(_APPOSITION, tokens[at + 1 :]) and not _is_a_list(tokens, at):
            tokens = tokens[: at + 1] + tokens[at + 2 :]  # a new task, "Water plants", for Kim
        at += 1
    return tokens


def _with_the_way_to_recovery_unquoted(tokens: Tokens) -> Tokens:
    """In `use the "Forgot password?" link to …`, the link's name is what tells a recovery from a change."""
    for at, token in enumerate(tokens[2:], 2):
        is_used = tokens[at - 2].word in ("use", "uses") and token.quoted
        if is_used and re.search(r"(?:forg[eo]t|lost).* password", token.text, re.IGNORECASE):
            return tokens[:at] + worded("forgotten password") + tokens[at + 1 :]
    return tokens


def _with_a_quoted_field(tokens: Tokens, at: int) -> Tokens:
    """A field's name may hold linking words: `the date of birth of the user "Kim"`, `with the assigned to "Kim"`."""
    before, ahead = tokens[at - 1].word if at else "", tokens[at + 1 :]
    if before in ("with", "and", ","):
        length = starts(f"{_LINKED_FIELD} <{{value}}>", ahead)
    else:
        length = (
            starts(f"{_LINKED_FIELD} <(of|on|for|in) (the|my|{{kind}}|{{text}})|to {{value}}>", ahead)
            if before in ("change", "changes", "set", "sets", "update", "updates")
            else 0
        )
    if not length:
        return tokens
    return (*tokens[: at + 1], Token(spell(ahead[:length]), "text", quoted=True), *ahead[length:])


def _with_a_quote_after(tokens: Tokens, at: int) -> Tokens:
    ahead = tokens[at:]
    if length := starts(_BEFORE_A_TEXT, ahead):
        is_name, lead = False, tuple(token for token in ahead[:length] if token is ahead[0] or token.word != "that")
    elif length := starts(_BEFORE_A_NAME, ahead):
        is_name, lead = True, ahead[:length]
    elif (length := starts(_BEFORE_A_CHORE, ahead)) and _is_a_chore(tokens, at):
        is_name, lead = True, ahead[:1]
    else:
        return tokens
    words = ahead[length:]
    end = next((end for end in range(1, len(words)) if _ends_here(words[end:], is_name)), len(words))
    if not words or any(token.quoted for token in words[:end]) or _only_points(words[:end]):
        return tokens
    if is_name and starts("(in|at|for|with|from|by|on) {name}", words[end:]) and not words[end + 1].literal:
        return tokens  # "Lunch in Paris" may be one name, or a name and a place
    text = spell(words[:end])
    return tokens[:at] + lead + (Token(text, shape_of(text) or "text", quoted=True),) + words[end:]


def _ends_here(ahead: Tokens, is_name: bool) -> bool:
    if starts(_AFTER_A_TEXT, ahead) or (is_name and starts(_AFTER_A_NAME, ahead)):
        return True
    is_a_joint = ahead[0].word in ("and", "then") or (
        ahead[0].word == "," and ahead[1:2] and ahead[1].word.endswith("ing")
    )
    length = verb_at(ahead[1:])[1] if is_a_joint else 0
    return bool(length) and (len(ahead) == length + 1 or bool(starts("(it|the|a|its|my|{name})", ahead[length + 1 :])))


def _only_points(words: Tokens) -> bool:
    """The words lead to a doc string, or to something other than a text."""
    return bool(
        starts(
            "(the following|this|these|as follows|for|about|to|how|what|why|where|when|something|anything|whatever"
            "|after)",
            words,
        )
    )


def _is_a_chore(tokens: Tokens, at: int) -> bool:
    after = tokens[at + 2 :]
    is_new = any(token.word in ("a", "new") for token in tokens[max(0, at - 2) : at])
    return is_new and bool(after) and bool(verb_at(after)[0] or after[0].word in PURPOSES or tokens[at + 1].word == ":")


def _awaits_a_name(tokens: Tokens, at: int) -> bool:
    """The token ends a noun phrase that has no name yet."""
    if at + 2 >= len(tokens) or tokens[at + 1].word not in (",", ":") or not among(tokens[at].word, THINGS | FIELDS):
        return False
    for token in reversed(tokens[max(0, at - 4) : at]):
        if token.named:
            return False
        if token.word in DETERMINERS | {"'s", "two", "three", "four", "new"}:
            return token.word != "the" or tokens[at + 1].word == ","
    return False


def _is_a_list(tokens: Tokens, at: int) -> bool:
    """In `a user: "Kim" as the name`, what follows the mark is a value with its own field."""
    is_plural = singular(tokens[at].word) != tokens[at].word
    return not is_plural and bool(starts("(,|:) {name} (as|for) (the|its|my) {field}", tokens[at + 1 :]))
